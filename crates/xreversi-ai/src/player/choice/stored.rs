//! The `serde` form of a [`Choice`].

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xreversi_core::Move;

use super::{Choice, Measure};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Choice")]
struct StoredChoice {
    line: Vec<Move>,
    score: Option<f64>,
    /// Releases before 0.2.0 stored none where the other fields implied it.
    measure: Option<Measure>,
    exact: bool,
    depth: u32,
    nodes: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    book: bool,
}

impl Serialize for Choice {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Self { line, score, measure, exact, depth, nodes, book } = self.clone();
        let measure = Some(measure);
        StoredChoice { line, score, measure, exact, depth, nodes, book }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredChoice { line, score, measure, exact, depth, nodes, book } =
            Deserialize::deserialize(deserializer)?;
        if line.is_empty() {
            return Err(D::Error::custom("a choice has no move"));
        }
        let implied = if exact || depth > 0 { Measure::Discs } else { Measure::Rating };
        Ok(Self { line, score, measure: measure.unwrap_or(implied), exact, depth, nodes, book })
    }
}
