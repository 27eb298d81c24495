//! What the menus and buttons may offer, for their grey-outs and check marks.

use serde::Serialize;
use tsify::Tsify;
use xreversi_core::BoardSize;
use xreversi_session::{Action, OpeningKind, Palette, Session, endgame_lengths};

/// An action with an argument that the person gives is listed with one that stands for all.
#[derive(Debug, Serialize, Tsify)]
pub(super) struct Offers {
    enabled: Vec<Action>,
    chosen: Vec<Action>,
    sizes: Vec<usize>,
    /// The fewest and the most empty squares of an endgame drill.
    endgame_lengths: (usize, usize),
}

impl Offers {
    pub(super) fn of(session: &Session) -> Self {
        use Action::*;
        let endgame_lengths = endgame_lengths(session.game().size()).into_inner();
        let mut all = vec![Hint, Undo, Redo, MoveNow, Pause, NewGame, BalancedOpening, SwapSides];
        all.extend([WatchItThink, InstantReplay, Replay, NextMistake, PlayOn]);
        all.extend([Leave, Study, Promote, Delete, Edit, ClearBoard, ResetBoard, FinishEditing]);
        all.extend([Handicap(None), Clock(None), DrillMistakes, DrillEndgame(endgame_lengths.0)]);
        all.extend([-1, 1].into_iter().flat_map(|by| [Step(by), Speed(by), Variation(by)]));
        all.extend(BoardSize::all().map(Size));
        all.extend(OPENINGS.map(Opening));
        all.extend(PALETTES.map(Action::Palette));
        let those = |wanted: fn(&Session, &Action) -> bool| {
            all.iter().filter(|action| wanted(session, action)).cloned().collect()
        };
        Self {
            enabled: those(Session::is_enabled),
            chosen: those(Session::is_chosen),
            sizes: BoardSize::all().map(BoardSize::side).collect(),
            endgame_lengths,
        }
    }
}

const OPENINGS: [OpeningKind; 3] =
    [OpeningKind::Modern, OpeningKind::Original, OpeningKind::OriginalRandom];
const PALETTES: [Palette; 2] = [Palette::BlueAndYellow, Palette::BlackAndWhite];
