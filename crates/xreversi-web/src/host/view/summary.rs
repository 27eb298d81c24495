//! What a review comes to.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{MoveReview, Phase};
use xreversi_core::Color;
use xreversi_session::messages::{Message, Narrator};

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Summary {
    /// The discs that each side lost in each phase.
    losses: [[f64; 3]; 2],
    /// The worst first.
    moments: Vec<Moment>,
}

#[derive(Debug, Serialize, Tsify)]
struct Moment {
    /// The moves before it, passes among them.
    before: usize,
    number: usize,
    name: String,
    color: Color,
    loss: f64,
    is_turning_point: bool,
    why: Message,
}

impl Summary {
    pub(super) fn of(narrator: Narrator) -> Option<Self> {
        let summary = narrator.session.summary()?;
        let moment = |(before, mistake): (usize, &MoveReview)| Moment {
            before,
            number: mistake.ply(),
            name: mistake.played().to_string(),
            color: mistake.color(),
            loss: mistake.loss(),
            is_turning_point: mistake.is_turning_point(),
            why: narrator.why(mistake),
        };
        Some(Self {
            losses: Color::ALL.map(|color| Phase::ALL.map(|phase| summary.loss(color, phase))),
            moments: narrator.session.key_moments().into_iter().map(moment).collect(),
        })
    }
}
