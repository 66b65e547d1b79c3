//! Provides the tool `get_weather`, which uses Open-Meteo.

mod forecast;
mod location;
mod service;

use std::sync::Arc;
use std::time::Duration;

use countersign_tools::Tool;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use self::service::Service;
use crate::BuiltInSettings;
use crate::limits::{with_timeout_above, within};

const TIME_LIMIT: Duration = Duration::from_secs(25);
const GEOCODING_URL: &str = "https://geocoding-api.open-meteo.com/v1/search";
const FORECAST_URL: &str = "https://api.open-meteo.com/v1/forecast";

#[derive(Deserialize, JsonSchema)]
struct Arguments {
    /// A town or postal code. Where it is ambiguous, add the region or country after a comma, as in "Paris, Texas".
    location: String,
}

/// Makes the `get_weather` tool, which is free. It sends the place's name to the geocoding service, and its coordinates
/// to the forecast service.
pub fn get_weather(settings: &BuiltInSettings) -> Tool {
    let geocoding = Service::new(settings.geocoding_url.as_deref().unwrap_or(GEOCODING_URL), "geocoding_url");
    let forecast = Service::new(settings.forecast_url.as_deref().unwrap_or(FORECAST_URL), "forecast_url");
    let services = Arc::new((geocoding, forecast));
    let description = "Get the current weather and a week's forecast for a place, in metric units. \
        The result names the place that was taken: tell the user which it was.";
    let tool = Tool::function("get_weather", description, move |Arguments { location }, _| {
        let services = services.clone();
        within(TIME_LIMIT, async move { report(&services.0, &services.1, &location).await })
    });
    with_timeout_above(TIME_LIMIT, tool).free()
}

async fn report(geocoding: &Service, forecasts: &Service, location: &str) -> Result<Value, String> {
    let (place, others) = location::find(geocoding, location.trim()).await?;
    let forecast = forecast::at(forecasts, &place).await?;
    Ok(json!({
        "place": place.label(),
        "other_matches": others,
        "timezone": forecast.timezone,
        "now": forecast.now(),
        "days": forecast.days(),
        "source": "Open-Meteo.com",
    }))
}
