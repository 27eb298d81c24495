//! All that the page shows, as plain data.

mod board;
mod moves;
mod offers;
mod study;

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{PlayerSpec, data};
use xreversi_core::{Color, Election, Handicap};
use xreversi_formats::printable;
use xreversi_session::english::{English, clock_face};
use xreversi_session::{self as session, Action, ClockSetting, Palette, PlayAction, Question};

use board::Board;
use moves::{Graph, MoveTree};
use offers::Offers;
use study::Study;

/// All that the page shows. It draws again only the fields that have changed.
#[derive(Debug, Serialize, Tsify)]
pub struct View {
    mode: Mode,
    palette: Palette,
    board: Board,
    sides: [Side; 2],
    /// Whose turn it is, or the result.
    state: String,
    /// The latest news.
    message: String,
    /// The handicap, and the like.
    terms: Vec<String>,
    pass: Option<Pass>,
    dialog: Option<Dialog>,
    is_over: bool,
    is_paused: bool,
    is_replaying: bool,
    has_person: bool,
    is_endgame_drill: bool,
    handicap: Option<Handicap>,
    clock: Option<ClockSetting>,
    offers: Offers,
    moves: MoveTree,
    graph: Graph,
    study: Option<Study>,
    /// The title, the task and the progress of a drill or the editor.
    practice: Option<[String; 3]>,
    opponents: Vec<Opponent>,
    /// The paths of this board's weights and book.
    weights: String,
    book: Option<String>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Game,
    Replay,
    Study,
    Editor,
    Drill,
}

#[derive(Debug, Serialize, Tsify)]
struct Side {
    color: Color,
    /// The colour's name in the palette.
    title: String,
    name: String,
    /// Whether the name is from a record, and not that of the player.
    is_recorded: bool,
    /// The name that the person who has this side has given.
    own_name: Option<String>,
    /// 1 or 2, as the toss and the result call a person who has no name.
    seat: usize,
    /// The opponent that has this side, unless a person does.
    player: Option<String>,
    discs: u32,
    is_to_move: bool,
    is_thinking: bool,
    clock: Option<ClockFace>,
}

#[derive(Debug, Serialize, Tsify)]
struct ClockFace {
    text: String,
    is_running: bool,
    is_low: bool,
}

#[derive(Debug, Serialize, Tsify)]
struct Pass {
    text: String,
    is_fresh: bool,
}

/// A question of the session's. If it has a safe way out, that is the last answer.
#[derive(Debug, Serialize, Tsify)]
struct Dialog {
    title: String,
    text: String,
    answers: [(String, Action); 2],
    can_cancel: bool,
    /// Whether a yes puts another game in the place of this one.
    leaves_game: bool,
}

#[derive(Debug, Serialize, Tsify)]
struct Opponent {
    name: String,
    title: String,
    summary: String,
}

impl View {
    pub(crate) fn of(english: English, message: &str) -> Self {
        let (session, game) = (english.session, english.session.game());
        let mode = match session.mode() {
            session::Mode::Replay => Mode::Replay,
            session::Mode::Study => Mode::Study,
            session::Mode::Editor => Mode::Editor,
            session::Mode::Drill => Mode::Drill,
            _ => Mode::Game,
        };
        let editor = || ["Set up a position".into(), english.editor(), String::new()];
        let drill = session.drill().map(|drill| english.drill(drill));
        let variation = session.plays_a_variation().then(|| "In a variation".into());
        let (weights, book) = data::files_for(game.size());
        let opponent = |spec: PlayerSpec| Opponent {
            name: spec.to_string(),
            title: spec.title(),
            summary: spec.summary().into(),
        };
        let pass = |color| Pass { text: english.pass(color), is_fresh: session.is_pass_fresh() };
        Self {
            palette: session.settings().palette,
            board: Board::of(session),
            sides: Color::ALL.map(|color| Side::of(english, color)),
            state: english.state(),
            message: message.into(),
            terms: variation.into_iter().chain(english.terms()).collect(),
            pass: session.passer().map(pass),
            dialog: session.question().map(|question| Dialog::of(english, question)),
            is_over: session.is_over(),
            is_paused: session.is_paused(),
            is_replaying: session.replay().is_some_and(|replay| replay.is_playing()),
            has_person: session.has_person(),
            is_endgame_drill: session.drill().is_some_and(|drill| drill.progress().is_none()),
            handicap: session.chosen_handicap(),
            clock: session.settings().clock,
            offers: Offers::of(session),
            moves: MoveTree::of(session),
            graph: Graph::of(session),
            study: session.study().map(|study| Study::of(english, study)),
            practice: drill.or_else(|| matches!(mode, Mode::Editor).then(editor)),
            opponents: PlayerSpec::opponents().map(opponent).collect(),
            weights: weights.into(),
            book: book.map(Into::into),
            mode,
        }
    }
}

impl Side {
    fn of(english: English, color: Color) -> Self {
        let session = english.session;
        let (position, player) = (session.shown().position, session.participant(color));
        let has_a_turn = match session.mode() {
            session::Mode::Game => !session.is_over(),
            mode => !position.is_over() || mode == session::Mode::Editor,
        };
        let is_to_move = has_a_turn && position.to_move() == color;
        Self {
            color,
            title: english.words.color(color).into(),
            name: format!("{:.80}", english.name(color)),
            is_recorded: session.recorded_name(color).is_some(),
            own_name: session.person_name(color).map(|name| printable(name).into()),
            seat: session.seat(color) as usize + 1,
            player: (!player.is_person()).then(|| player.to_string()),
            discs: position.count(color),
            is_to_move,
            is_thinking: is_to_move && session.thought().is_some(),
            clock: session.time_left(color).map(|left| ClockFace {
                text: clock_face(left),
                is_running: session.running_clock() == Some(color),
                is_low: left.as_secs() < 10,
            }),
        }
    }
}

impl Dialog {
    fn of(english: English, question: Question) -> Self {
        match question {
            Question::Elect(winner) => Self {
                title: "The toss".into(),
                text: english.election(winner),
                answers: [
                    ("Go first".into(), PlayAction::Elect(Election::First).into()),
                    ("Go second".into(), PlayAction::Elect(Election::Second).into()),
                ],
                can_cancel: false,
                leaves_game: false,
            },
            Question::Resign(color) => Self {
                title: "Resign?".into(),
                text: english.resignation(color),
                answers: [
                    ("Resign".into(), Action::Answer(true)),
                    ("Play on".into(), Action::Answer(false)),
                ],
                can_cancel: true,
                leaves_game: false,
            },
            _ => Self {
                title: "Leave this game?".into(),
                text: match english.session.record().is_annotated() {
                    true => "It has variations or comments.".into(),
                    false => "It is not finished.".into(),
                },
                answers: [
                    ("Leave it".into(), Action::Answer(true)),
                    ("Stay".into(), Action::Answer(false)),
                ],
                can_cancel: true,
                leaves_game: true,
            },
        }
    }
}
