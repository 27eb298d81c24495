//! The game as a link holds it.

use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::Record;

/// Whoever opens it keeps their own opponent and has no clock running, so only a game between real
/// names goes with its names and its date.
pub(crate) fn link(mut record: Record) -> String {
    let is_ours =
        |name: &str| matches!(name.parse(), Ok(Participant::Person | Participant::BuiltIn(_)));
    if Color::ALL.into_iter().all(|color| record.player(color).is_some_and(is_ours)) {
        (record.black, record.white, record.date) = (None, None, None);
    }
    record.clocks = None;
    record.to_link()
}
