//! What the menus and buttons may offer, for their grey-outs and check marks.

use serde::Serialize;
use tsify::Tsify;
use xreversi_core::BoardSize;
use xreversi_session::{Action, OpeningKind, Palette, Session, endgame_lengths};
use xreversi_session::{PlayAction, PracticeAction, Preference, StudyAction};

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
        use {Action::*, PlayAction::*, PracticeAction::*, StudyAction::*};
        let endgame_lengths = endgame_lengths(session.game().size()).into_inner();
        let mut all =
            vec![Hint, Undo, Redo, Pause, NextMistake, PlayOn, Leave, Speed(-1), Speed(1)];
        let play = [MoveNow, Resign, NewGame, SwapSides, Handicap(None), Clock(None)];
        all.extend(
            play.into_iter()
                .chain(BoardSize::all().map(Size))
                .chain(OPENINGS.map(Opening))
                .map(Game),
        );
        let study = [
            Replay,
            KeyMoments,
            Refute,
            StudyAction::Study,
            Promote,
            Delete,
            Step(-1),
            Step(1),
            Variation(-1),
            Variation(1),
        ];
        all.extend(study.map(Action::Study));
        let drills = [DrillMistakes, DrillEndgame(endgame_lengths.0)];
        all.extend(
            [Edit, ClearBoard, ResetBoard, FinishEditing].into_iter().chain(drills).map(Practice),
        );
        let switches = [
            Preference::WatchItThink,
            Preference::InstantReplay,
            Preference::ShadeStable,
            Preference::Sounds,
        ];
        all.extend(switches.into_iter().chain(PALETTES.map(Preference::Palette)).map(Prefer));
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

const OPENINGS: [OpeningKind; 5] = [
    OpeningKind::Modern,
    OpeningKind::Original,
    OpeningKind::OriginalRandom,
    OpeningKind::Xot,
    OpeningKind::Late,
];
const PALETTES: [Palette; 2] = [Palette::BlueAndYellow, Palette::BlackAndWhite];
