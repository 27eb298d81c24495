//! All that the page shows, as plain data.

mod board;
mod learning;
mod moves;
mod offers;
mod practice;
mod side;
mod study;
mod summary;

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::{PlayerSpec, data};
use xreversi_core::{Color, Election, Handicap};
use xreversi_session::messages::{Language, Message, Narrator, Vocabulary};
use xreversi_session::{self as session, Action, ClockSetting, Palette, PlayAction, Question};

use board::Board;
use learning::Learning;
use moves::{Graph, MoveTree};
use offers::Offers;
use practice::Practice;
use side::Side;
use study::Study;
use summary::Summary;

/// All that the page shows. It draws again only the fields that have changed.
#[derive(Debug, Serialize, Tsify)]
pub struct View {
    mode: Mode,
    palette: Palette,
    /// The language, or none if it is to be the browser's.
    language: Option<Language>,
    board: Board,
    /// The side of the next game's board.
    next_side: usize,
    sides: [Side; 2],
    /// Whose turn it is, or the result.
    state: Message,
    /// The latest news.
    message: Option<Message>,
    /// The handicap, and the like.
    terms: Vec<Message>,
    pass: Option<Pass>,
    dialog: Option<Dialog>,
    is_over: bool,
    is_paused: bool,
    is_replaying: bool,
    /// Whether the replay is of what a mistake leads to.
    is_refuting: bool,
    has_person: bool,
    /// The level above the one that the person has just beaten.
    next_level: Option<u32>,
    friend: Option<Friend>,
    handicap: Option<Handicap>,
    clock: Option<ClockSetting>,
    offers: Offers,
    moves: MoveTree,
    graph: Graph,
    summary: Option<Summary>,
    study: Option<Study>,
    practice: Option<Practice>,
    /// How many of the person's mistakes are due to be drilled.
    due: usize,
    /// It is worked out only while the page has a dialog open.
    learning: Option<Learning>,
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
struct Pass {
    text: Message,
    is_fresh: bool,
}

/// A game with a friend, until they have been sent its end.
#[derive(Debug, Serialize, Tsify)]
struct Friend {
    /// The end of the link to send, if there is one. It is always at hand, since a browser shares
    /// only in the moment of a tap.
    link: Option<String>,
    /// Whether the friend has yet to make a move.
    is_invitation: bool,
}

/// A question of the session's. If it has a safe way out, that is the last answer.
#[derive(Debug, Serialize, Tsify)]
struct Dialog {
    title: Message,
    text: Message,
    answers: [(Message, Action); 2],
    can_cancel: bool,
    /// Whether a yes puts another game in the place of this one.
    leaves_game: bool,
}

#[derive(Debug, Serialize, Tsify)]
struct Opponent {
    name: String,
    level: Option<u32>,
    title: Message,
    summary: Option<Message>,
}

impl View {
    pub(crate) fn of(narrator: Narrator, message: Option<Message>, has_dialog: bool) -> Self {
        let (session, game) = (narrator.session, narrator.session.game());
        let mode = match session.mode() {
            session::Mode::Replay => Mode::Replay,
            session::Mode::Study => Mode::Study,
            session::Mode::Editor => Mode::Editor,
            session::Mode::Drill => Mode::Drill,
            _ => Mode::Game,
        };
        let (weights, book) = data::files_for(game.size());
        let opponent = |spec: PlayerSpec| Opponent {
            name: spec.to_string(),
            level: spec.level(),
            title: Vocabulary::opponent(&spec),
            summary: Vocabulary::about_opponent(&spec),
        };
        let pass = |color| Pass { text: narrator.pass(color), is_fresh: session.is_pass_fresh() };
        let link = session.link_for_friend().map(|link| link.to_string());
        let is_with_friend = link.is_some() || session.side_against_friend().is_some();
        let own_moves = usize::from(session.own_color() == Some(Color::Black));
        let is_invitation = game.placements() - game.dealt() <= own_moves;
        Self {
            palette: session.settings().palette,
            language: session.settings().language,
            board: Board::of(session),
            next_side: session.settings().size.side(),
            sides: Color::ALL.map(|color| Side::of(narrator, color)),
            state: narrator.state(),
            message,
            terms: narrator.terms(),
            pass: session.passer().map(pass),
            dialog: session.question().map(|question| Dialog::of(narrator, question)),
            is_over: session.is_over(),
            is_paused: session.is_paused(),
            is_replaying: session.replay().is_some_and(|replay| replay.is_playing()),
            is_refuting: session.refuted().is_some(),
            has_person: session.has_person(),
            next_level: session.next_level().and_then(|spec| spec.level()),
            friend: is_with_friend.then_some(Friend { link, is_invitation }),
            handicap: session.chosen_handicap(),
            clock: session.settings().clock,
            offers: Offers::of(session),
            moves: MoveTree::of(session),
            graph: Graph::of(session),
            summary: Summary::of(narrator),
            study: session.study().map(|study| Study::of(narrator, study)),
            practice: Practice::of(narrator),
            due: session.due_today(),
            learning: has_dialog.then(|| Learning::of(session)),
            opponents: PlayerSpec::opponents().map(opponent).collect(),
            weights: weights.into(),
            book: book.map(Into::into),
            mode,
        }
    }
}

impl Dialog {
    fn of(narrator: Narrator, question: Question) -> Self {
        let (title, text) = narrator.question(question);
        let (yes, no) = (Action::Answer(true), Action::Answer(false));
        let elect = |election| Action::from(PlayAction::Elect(election));
        let answers = match question {
            Question::Elect(_) => {
                [("go-first", elect(Election::First)), ("go-second", elect(Election::Second))]
            }
            Question::Resign(_) => [("resign", yes), ("play-on", no)],
            Question::Diverged => [("take-link", yes), ("keep-mine", no)],
            _ => [("leave-it", yes), ("stay", no)],
        };
        Self {
            title,
            text,
            answers: answers.map(|(id, action)| (Message::new(id), action)),
            can_cancel: !matches!(question, Question::Elect(_)),
            leaves_game: question == Question::Abandon,
        }
    }
}
