//! Fetches a forecast, and rewrites it for a model: codes become words, and each field's name includes its unit.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::location::Location;
use super::service::Service;

/// Each pair is an Open-Meteo variable and our name for it, which assumes Open-Meteo's default units.
type Variables = [(&'static str, &'static str)];

const CURRENT: &Variables = &[
    ("weather_code", "conditions"),
    ("temperature_2m", "temperature_c"),
    ("apparent_temperature", "feels_like_c"),
    ("relative_humidity_2m", "humidity_percent"),
    ("precipitation", "precipitation_mm"),
    ("wind_speed_10m", "wind_kmh"),
];
const DAILY: &Variables = &[
    ("weather_code", "conditions"),
    ("temperature_2m_min", "low_c"),
    ("temperature_2m_max", "high_c"),
    ("precipitation_sum", "precipitation_mm"),
    ("precipitation_probability_max", "precipitation_chance_percent"),
    ("wind_speed_10m_max", "max_wind_kmh"),
];

#[derive(Deserialize)]
pub struct Forecast {
    pub timezone: String,
    current: Value,
    /// This has one list for each variable, with one item for each day.
    daily: Value,
}

pub async fn at(service: &Service, place: &Location) -> Result<Forecast, String> {
    let [current, daily] = [CURRENT, DAILY].map(|all| all.iter().map(|it| it.0).collect::<Vec<_>>().join(","));
    let [latitude, longitude] = [place.latitude, place.longitude].map(|it| it.to_string());
    service
        .get(&[
            ("latitude", &latitude),
            ("longitude", &longitude),
            ("current", &current),
            ("daily", &daily),
            ("timezone", "auto"),
        ])
        .await
}

impl Forecast {
    pub fn now(&self) -> Value {
        reading("local_time", CURRENT, |variable| &self.current[variable])
    }

    pub fn days(&self) -> Vec<Value> {
        let count = self.daily["time"].as_array().map_or(0, Vec::len);
        (0..count).map(|day| reading("date", DAILY, |variable| &self.daily[variable][day])).collect()
    }
}

/// Builds the weather for one time or day. A value that the service gives as `null` is left out.
fn reading<'a>(time: &str, variables: &Variables, value_of: impl Fn(&str) -> &'a Value) -> Value {
    let known = [("time", time)].into_iter().chain(variables.iter().copied()).filter_map(|(variable, name)| {
        let value = Some(value_of(variable)).filter(|it| !it.is_null())?;
        Some((name.to_owned(), if variable == "weather_code" { conditions(value).into() } else { value.clone() }))
    });
    known.collect::<Map<_, _>>().into()
}

/// Translates the WMO weather codes that Open-Meteo uses into words.
fn conditions(code: &Value) -> String {
    let words = match code.as_u64() {
        Some(0) => "clear sky",
        Some(1) => "mainly clear",
        Some(2) => "partly cloudy",
        Some(3) => "overcast",
        Some(45) => "fog",
        Some(48) => "freezing fog",
        Some(51) => "light drizzle",
        Some(53) => "drizzle",
        Some(55) => "dense drizzle",
        Some(56 | 57) => "freezing drizzle",
        Some(61) => "light rain",
        Some(63) => "rain",
        Some(65) => "heavy rain",
        Some(66 | 67) => "freezing rain",
        Some(71) => "light snow",
        Some(73) => "snow",
        Some(75) => "heavy snow",
        Some(77) => "snow grains",
        Some(80) => "light showers",
        Some(81) => "showers",
        Some(82) => "violent showers",
        Some(85) => "light snow showers",
        Some(86) => "heavy snow showers",
        Some(95) => "thunderstorm",
        Some(96 | 99) => "thunderstorm with hail",
        _ => return format!("WMO code {code}"),
    };
    words.into()
}
