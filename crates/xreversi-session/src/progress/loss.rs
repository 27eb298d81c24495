//! What a person's moves lost in one game.

use serde::{Deserialize, Serialize};
use xreversi_ai::{Phase, ReviewSummary};
use xreversi_core::{BoardSize, Color};

use crate::entry::Card;

/// What the person's moves lost in one of their games; see [`Session::losses`](crate::Session::losses).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameLoss {
    /// The id of the kept game.
    id: String,
    color: Color,
    time: u64,
    size: BoardSize,
    /// The loss in each phase, in tenths of a disc.
    losses: [u32; 3],
    moves: [u32; 3],
}

impl GameLoss {
    pub(super) fn new(card: &Card, color: Color, summary: ReviewSummary) -> Self {
        Self {
            id: card.id.clone(),
            color,
            time: card.time,
            size: card.size,
            losses: Phase::ALL.map(|phase| super::tenths(summary.loss(color, phase))),
            moves: Phase::ALL.map(|phase| summary.moves(color, phase) as u32),
        }
    }

    /// When the game was kept, in milliseconds since 1970.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// The game's board.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The discs lost by a move on average, over these games, in one phase or in all. It is `None`
    /// if there were no such moves.
    pub fn mean<'a>(
        games: impl IntoIterator<Item = &'a Self>,
        phase: Option<Phase>,
    ) -> Option<f64> {
        let (mut loss, mut moves) = (0.0, 0.0);
        for game in games {
            for at in (0..3).filter(|&at| phase.is_none_or(|phase| phase as usize == at)) {
                loss += f64::from(game.losses[at]) / 10.0;
                moves += f64::from(game.moves[at]);
            }
        }
        (moves > 0.0).then(|| loss / moves)
    }

    pub(super) fn key(&self) -> (&str, Color) {
        (&self.id, self.color)
    }

    /// Whether the numbers make sense, since they may come from anyone's backup.
    pub(super) fn is_sound(&self) -> bool {
        self.id.len() == 16
    }
}
