//! Where the game in play has come from.

use crate::saved::SavedGame;
use crate::stamp::{Stamp, fingerprint};

/// Where a game has come from, which decides when it is kept. Only a [`Keeper`](crate::Keeper)
/// looks inside.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrival {
    pub(crate) stamp: Stamp,
    pub(crate) kind: ArrivalKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ArrivalKind {
    /// A new game, which is kept once something has happened in it.
    New,
    /// A game that the person has opened, which is kept at once.
    Opened,
    /// One of a file's games, which is kept only once it is changed.
    Consulted,
    /// The game of an earlier run.
    Resumed,
}

impl Arrival {
    pub(crate) fn of_new_game() -> Self {
        Self { stamp: Stamp::new(None, 0), kind: ArrivalKind::New }
    }

    /// The arrival of a new game that is kept at once, under this id.
    pub(crate) fn with_id(id: String) -> Self {
        Self { stamp: Stamp::new(Some(id), 0), kind: ArrivalKind::New }
    }

    pub(crate) fn of(saved: &SavedGame, kind: ArrivalKind) -> Self {
        let mut stamp = saved.stamp.clone().unwrap_or_else(|| Stamp::new(None, 0));
        if kind != ArrivalKind::Resumed {
            stamp = Stamp::new(stamp.id, stamp.time);
        }
        if stamp.base.is_none() && (stamp.id.is_some() || kind == ArrivalKind::Consulted) {
            stamp.base = Some(fingerprint(&saved.record));
        }
        Self { stamp, kind }
    }
}
