use countersign_builtins::{BuiltInSettings, get_weather};
use countersign_tools::Tool;
use serde_json::{Value, json};
use wiremock::matchers::{path, query_param};
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::run::{assert_fails, run};

/// Starts a mock Open-Meteo with two places. The forecast for Texas works, and the one for France hits the rate limit.
async fn open_meteo() -> (MockServer, Tool) {
    let server = MockServer::start().await;
    let search = |request: &Request| {
        let france = json!({"name": "Paris", "latitude": 48.85, "longitude": 2.35, "admin1": "Île-de-France", "country": "France", "country_code": "FR"});
        let texas = json!({"name": "Paris", "latitude": 33.66, "longitude": -95.56, "admin1": "Texas", "country": "United States", "country_code": "US"});
        let (_, name) = request.url.query_pairs().find(|(key, _)| key == "name").unwrap();
        ResponseTemplate::new(200).set_body_json(match &*name {
            "Paris" => json!({"results": [france, texas]}),
            "Paris, Texas" => json!({"results": [texas]}),
            _ => json!({"generationtime_ms": 0.5}),
        })
    };
    Mock::given(path("/v1/search")).respond_with(search).mount(&server).await;
    let forecast = json!({
        "timezone": "America/Chicago",
        "current": {"time": "2026-05-04T09:15", "interval": 900, "weather_code": 2, "temperature_2m": 21.4, "wind_speed_10m": 7.9},
        "daily": {"time": ["2026-05-04", "2026-05-05"], "weather_code": [95, 4], "temperature_2m_max": [27.0, null]},
    });
    let in_texas =
        Mock::given(path("/v1/forecast")).and(query_param("latitude", "33.66")).and(query_param("longitude", "-95.56"));
    in_texas
        .and(query_param("timezone", "auto"))
        .respond_with(ResponseTemplate::new(200).set_body_json(forecast))
        .mount(&server)
        .await;
    let refusal = ResponseTemplate::new(429).set_body_json(json!({"error": true, "reason": "Daily limit exceeded."}));
    Mock::given(path("/v1/forecast")).respond_with(refusal).mount(&server).await;
    let [geocoding_url, forecast_url] = ["/v1/search", "/v1/forecast"].map(|it| Some(server.uri() + it));
    (server, get_weather(&BuiltInSettings { geocoding_url, forecast_url, ..Default::default() }))
}

#[tokio::test]
async fn the_report_names_the_place_that_was_taken() {
    let (_server, tool) = open_meteo().await;
    let expected = json!({
        "place": "Paris, Texas, United States", "other_matches": [], "timezone": "America/Chicago",
        "now": {"local_time": "2026-05-04T09:15", "conditions": "partly cloudy", "temperature_c": 21.4, "wind_kmh": 7.9},
        "days": [{"date": "2026-05-04", "conditions": "thunderstorm", "high_c": 27.0}, {"date": "2026-05-05", "conditions": "WMO code 4"}],
        "source": "Open-Meteo.com",
    });
    for location in ["Paris, Texas", " Paris, texas, US", "Paris, Texas, United States"] {
        assert_eq!(serde_json::from_str::<Value>(&run(&tool, location).await.unwrap()).unwrap(), expected);
    }
}

#[tokio::test]
async fn no_other_place_is_taken_in_silence() {
    let (_server, tool) = open_meteo().await;
    assert_fails(
        run(&tool, "Paris, Peru").await,
        "there are: Paris, Île-de-France, France; Paris, Texas, United States.",
    );
    assert_fails(run(&tool, "Atlantis").await, r#"No place matches "Atlantis""#);
}

#[tokio::test]
async fn the_reason_for_a_refusal_is_passed_on() {
    let (_server, tool) = open_meteo().await;
    assert_fails(run(&tool, "Paris").await, "429 Too Many Requests. Daily limit exceeded.");
}
