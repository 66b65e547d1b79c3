//! Looks up a place by its name.

use serde::Deserialize;

use super::service::Service;

const MAX_OTHERS: usize = 4;

#[derive(Deserialize)]
pub struct Location {
    name: String,
    pub latitude: f64,
    pub longitude: f64,
    admin1: Option<String>,
    admin2: Option<String>,
    country: Option<String>,
    country_code: Option<String>,
}

#[derive(Deserialize)]
struct Matches {
    /// The service omits this field when nothing matches.
    #[serde(default)]
    results: Vec<Location>,
}

impl Location {
    pub fn label(&self) -> String {
        let mut parts: Vec<_> =
            [Some(&self.name), self.admin1.as_ref(), self.country.as_ref()].into_iter().flatten().cloned().collect();
        parts.dedup();
        parts.join(", ")
    }

    fn lies_in(&self, area: &str) -> bool {
        let area = area.trim().to_lowercase();
        let areas = [&self.admin1, &self.admin2, &self.country, &self.country_code];
        area.is_empty() || areas.into_iter().flatten().any(|it| it.to_lowercase() == area)
    }
}

/// Returns the best match, and the labels of the next few.
pub async fn find(geocoding: &Service, location: &str) -> Result<(Location, Vec<String>), String> {
    let mut places = search(geocoding, location, "10").await?;
    // The service accepts only one region after a comma. Models often give two, as our own labels do, so we search for
    // the name alone and filter the results.
    if let Some((name, areas)) = location.split_once(',').filter(|_| places.is_empty()) {
        let elsewhere;
        (places, elsewhere) = search(geocoding, name.trim(), "100")
            .await?
            .into_iter()
            .partition(|place| areas.split(',').all(|it| place.lies_in(it)));
        if places.is_empty() && !elsewhere.is_empty() {
            return Err(format!(
                "No place matches {location:?}. Of that name there are: {}.",
                labels(&elsewhere).join("; ")
            ));
        }
    }
    if places.is_empty() {
        return Err(format!(
            "No place matches {location:?}. Try the name of a town nearby, with its country after a comma."
        ));
    }
    Ok((places.remove(0), labels(&places)))
}

async fn search(geocoding: &Service, name: &str, count: &str) -> Result<Vec<Location>, String> {
    Ok(geocoding.get::<Matches>(&[("name", name), ("count", count), ("language", "en")]).await?.results)
}

fn labels(places: &[Location]) -> Vec<String> {
    places.iter().take(MAX_OTHERS).map(Location::label).collect()
}
