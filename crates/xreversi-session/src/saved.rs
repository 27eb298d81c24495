//! A game as it is stored between two runs, and the rule for going on with it.

use serde::{Deserialize, Serialize};
use xreversi_core::{Move, Position, Seat};
use xreversi_formats::Record;

use crate::progress::Progress;
use crate::stamp::Stamp;
use crate::versioned::is_default;

/// The property of the record that holds the [`State`], as JSON.
const PROPERTY: &str = "XRS";
/// The format of the [`State`].
const VERSION: u32 = 1;

/// A record, and where a session had got to with it: who has the seats, a toss that waits for its
/// election, a pause, the editor's position and the place in a study.
///
/// It is stored as SGF, which any reader of records opens. Make one again from that record.
///
/// ```
/// use xreversi_formats::Record;
/// use xreversi_session::{Effect, PracticeAction, SavedGame, Session, Setup};
///
/// let mut session = Session::new(Setup::new(7));
/// session.act(PracticeAction::Edit)?;
/// let Some(Effect::SaveGame(saved)) = session.take_effects().pop() else { panic!() };
///
/// let again = SavedGame::from(saved.to_sgf().parse::<Record>()?);
/// assert!(again.is_worth_resuming());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub(crate) record: Record,
    /// `None` for a record that no session of ours saved, or one of release 0.1.
    pub(crate) state: Option<State>,
    /// Its place in a library, if it was read from one.
    pub(crate) stamp: Option<Stamp>,
}

/// Every later release must read what this one writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct State {
    pub(crate) version: u32,
    /// Who has black and white, by name.
    pub(crate) players: [String; 2],
    /// For each colour, whether the record's name follows its seat.
    pub(crate) names_follow: [bool; 2],
    /// The most discs that the game has had placed. Only a move beyond them earns an increment.
    pub(crate) furthest: usize,
    /// For each colour, the lowest level that has moved for it. Any other player counts as 0.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) weakest: [u32; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) paused: bool,
    /// Whether play goes on past the recorded result at the cursor.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) plays_on: bool,
    /// The seat that has won the toss, and has yet to elect.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) electing: Option<Seat>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) editor: Option<Position>,
    /// A position that was left in the editor.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) draft: Option<Position>,
    /// The line that is being studied, and how many of its moves are on the board.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) study: Option<(Vec<Move>, usize)>,
}

impl State {
    pub(crate) fn new() -> Self {
        Self { version: VERSION, ..Self::default() }
    }
}

/// Whether to replace a record would lose something: it has variations or comments, or a game was
/// begun or set up and has no result yet.
pub fn is_worth_keeping(record: &Record) -> bool {
    let game = record.game();
    let has_moves = game.placements() > game.dealt() || !game.undone().is_empty();
    record.is_annotated() || record.result().is_none() && (has_moves || game.opening().is_none())
}

impl SavedGame {
    /// The game itself.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The text to store.
    pub fn to_sgf(&self) -> String {
        self.with_state().to_sgf()
    }

    /// Whether a [`Keeper`](crate::Keeper) wrote it, as none did before release 0.2.
    pub fn is_from_keeper(&self) -> bool {
        self.stamp.is_some()
    }

    pub(crate) fn with_state(&self) -> Record {
        let state = self.state.as_ref().and_then(|state| serde_json::to_string(state).ok());
        let mut record = self.record.clone();
        record.set_property(PROPERTY, state.as_deref());
        record
    }

    /// Whether a new game in its place would lose anything: a record that is
    /// [worth keeping](is_worth_keeping), a toss, or the place that someone had got to.
    pub fn is_worth_resuming(&self) -> bool {
        let record = &self.record;
        let is_busy =
            |it: &State| it.electing.is_some() || it.editor.is_some() || it.study.is_some();
        is_worth_keeping(record)
            || record.cursor().id() != record.end().id()
            || record.toss.is_some() && record.result().is_none()
            || self.state.as_ref().is_some_and(|state| state.plays_on || is_busy(state))
    }
}

/// Takes the session's state out of the record. A state that cannot be read costs only itself.
impl From<Record> for SavedGame {
    fn from(mut record: Record) -> Self {
        let state = record.property(PROPERTY).and_then(|json| serde_json::from_str(json).ok());
        record.set_property(PROPERTY, None);
        Progress::take_from(&mut record);
        let stamp = Stamp::take_from(&mut record);
        Self { record, stamp, state: state.filter(|state: &State| state.version == VERSION) }
    }
}
