//! The menus and the buttons.

use xreversi_ai::PlayerSpec;
use xreversi_core::{BoardSize, Color, Handicap, Square};
use xreversi_session::{
    Action, Mode, OpeningKind, Palette, PlayAction, PracticeAction, Preference, Session,
    StudyAction,
};

use super::game_list::ListCommand;
use super::study::Tab;
use crate::host::Host;

/// What a menu item, a button or a key does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Act(Action),
    Square(Square),
    /// The answer in this place of the dialog.
    Answer(usize),
    Menu(usize),
    Ask(Prompt),
    Submit,
    Tab(Tab),
    /// Opens the list of a file's games.
    List,
    MyGames,
    InList(ListCommand),
    /// Takes up the game in this place of My games.
    OpenKept(usize),
    ExploreMyGames,
    /// Closes a menu, a prompt or the help. A comment stays as it has been typed.
    Close,
    /// Closes a prompt, and drops what was typed.
    Cancel,
    Nothing,
    Help,
    Quit,
}

impl<A: Into<Action>> From<A> for Command {
    fn from(action: A) -> Self {
        Self::Act(action.into())
    }
}

/// Something for the person to type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prompt {
    Save,
    Backup,
    Open,
    Paste,
    Margin(Color),
    Name(Color),
    Clock,
    Comment,
    Endgame,
}

pub(super) struct Item {
    pub(super) label: String,
    pub(super) key: &'static str,
    pub(super) command: Command,
}

fn item(label: impl Into<String>, key: &'static str, command: impl Into<Command>) -> Item {
    Item { label: label.into(), key, command: command.into() }
}

/// Each title with the letter that opens it, with Alt.
pub(super) const MENUS: [(&str, char); 10] = [
    ("Game", 'g'),
    ("Move", 'm'),
    ("Size", 's'),
    ("Opening", 'o'),
    ("Handicap", 'c'),
    ("Players", 'p'),
    ("Level", 'l'),
    ("Study", 't'),
    ("View", 'v'),
    ("Help", 'h'),
];

pub(super) fn menu(host: &Host, menu: usize) -> Vec<Item> {
    let (session, words) = (host.session(), host.vocabulary());
    match MENUS[menu].0 {
        "Game" => vec![
            item("New game", "Ctrl-N", PlayAction::NewGame),
            item("My games...", "F4", Command::MyGames),
            item("Open...", "Ctrl-O", Command::Ask(Prompt::Open)),
            item("Save as...", "Ctrl-S", Command::Ask(Prompt::Save)),
            item("Paste a game...", "Ctrl-V", Command::Ask(Prompt::Paste)),
            item("Replay and review", "Ctrl-R", StudyAction::Replay),
            item("Clocks...", "", Command::Ask(Prompt::Clock)),
            item("Quit", "Ctrl-Q", Command::Quit),
        ],
        "Move" => vec![
            item("Hint", "?", Action::Hint),
            item("Undo", "<", Action::Undo),
            item("Redo", ">", Action::Redo),
            item("Computer moves now", "!", PlayAction::MoveNow),
            item(if session.is_paused() { "Go on" } else { "Pause" }, "Space", Action::Pause),
            item("Slower", "-", Action::Speed(-1)),
            item("Faster", "+", Action::Speed(1)),
            item("Resign...", "", PlayAction::Resign),
        ],
        "Study" => vec![
            match session.mode() {
                Mode::Study => item("Back to the game", "F2", Action::Leave),
                _ => item("Study this game", "F2", StudyAction::Study),
            },
            item("List the file's games", "Ctrl-L", Command::List),
            item("Explore my games", "", Command::ExploreMyGames),
            item("Comment...", "\"", Command::Ask(Prompt::Comment)),
            item("Promote this line", "+", StudyAction::Promote),
            item("Delete from this move", "Del", StudyAction::Delete),
            item("Summary and key moments", "F5", StudyAction::KeyMoments),
            item("Next mistake", "PgDn", Action::NextMistake),
            item("Play out why", "*", StudyAction::Refute),
            item("Play on from here", "Ctrl-G", Action::PlayOn),
            item("Set up a position", "Ctrl-E", PracticeAction::Edit),
            item("Drill my mistakes", "", PracticeAction::DrillMistakes),
            item("Drill an endgame...", "", Command::Ask(Prompt::Endgame)),
        ],
        "Size" => {
            let note = |size: BoardSize| {
                if [8, 10, 16, 20].contains(&size.side()) { "classic" } else { "" }
            };
            BoardSize::all()
                .map(|size| item(size.to_string(), note(size), PlayAction::Size(size)))
                .collect()
        }
        "Opening" => vec![
            item("Modern", "centre filled", PlayAction::Opening(OpeningKind::Modern)),
            item("1888", "toss, then fill it", PlayAction::Opening(OpeningKind::Original)),
            item(
                "1888, simulated",
                "all by chance",
                PlayAction::Opening(OpeningKind::OriginalRandom),
            ),
            item("XOT", "random and even", PlayAction::Opening(OpeningKind::Xot)),
            item("80 squares left", "from 10x10", PlayAction::Opening(OpeningKind::Late)),
        ],
        "Handicap" => {
            let ties = Color::ALL
                .map(Handicap::wins_ties)
                .map(|h| item(words.handicap(h).to_string(), "", PlayAction::Handicap(Some(h))));
            let margins = Color::ALL.map(|color| {
                item(
                    format!("{} must win by...", words.color(color)),
                    "",
                    Command::Ask(Prompt::Margin(color)),
                )
            });
            [item("None", "", PlayAction::Handicap(None))]
                .into_iter()
                .chain(ties)
                .chain(margins)
                .collect()
        }
        "Players" => {
            let side = |color| {
                let name = words.color(color);
                [
                    item(format!("{name}: a person"), "", PlayAction::Person(color)),
                    item(format!("{name}: the computer"), "", PlayAction::Computer(color)),
                ]
            };
            Color::ALL
                .into_iter()
                .flat_map(side)
                .chain([item("Swap sides", "", PlayAction::SwapSides)])
                .chain(Color::ALL.map(|color| {
                    item(
                        format!("{}'s name...", words.color(color)),
                        "",
                        Command::Ask(Prompt::Name(color)),
                    )
                }))
                .collect()
        }
        "Level" => PlayerSpec::opponents()
            .map(|spec| item(spec.title(), spec.summary(), PlayAction::Level(spec)))
            .collect(),
        "View" => vec![
            item("Blue and yellow", "", Preference::Palette(Palette::BlueAndYellow)),
            item("Black and white", "", Preference::Palette(Palette::BlackAndWhite)),
            item("Watch it think", "", Preference::WatchItThink),
            item("Replay when a game ends", "", Preference::InstantReplay),
        ],
        _ => vec![item("Rules and keys", "F1", Command::Help)],
    }
}

pub(super) fn is_chosen(session: &Session, command: &Command) -> bool {
    match command {
        Command::Act(action) => session.is_chosen(action),
        Command::Ask(Prompt::Clock) => session.settings().clock.is_some(),
        Command::Ask(Prompt::Margin(color)) => session
            .chosen_handicap()
            .is_some_and(|handicap| handicap.stronger() == *color && handicap.margin() > 1),
        _ => false,
    }
}

pub(super) fn buttons(session: &Session) -> Vec<Item> {
    let steps =
        [item("", "←", StudyAction::Step(-1)), item("", "→", StudyAction::Step(1))].into_iter();
    let done = item("Done", "Esc", Action::Leave);
    match session.mode() {
        Mode::Replay if session.refuted().is_some() => steps
            .chain([item("Again", "Space", Action::Pause), item("Back", "Esc", Action::Leave)])
            .collect(),
        Mode::Replay => {
            let is_playing = session.replay().is_some_and(|replay| replay.is_playing());
            let pause = item(if is_playing { "Pause" } else { "Play " }, "Space", Action::Pause);
            // The row has no room for both.
            let middle = match !is_playing && session.shown_mistake().is_some() {
                true => vec![item("Why", "*", StudyAction::Refute)],
                false => vec![item("", "-", Action::Speed(-1)), item("", "+", Action::Speed(1))],
            };
            let rest = [
                item("Mistake", "↓", Action::NextMistake),
                item("Study", "F2", StudyAction::Study),
                item("Play on", "Return", Action::PlayOn),
                done,
            ];
            steps.chain([pause]).chain(middle).chain(rest).collect()
        }
        Mode::Study => {
            let rest = [
                item("", "↑", StudyAction::Variation(-1)),
                item("", "↓", StudyAction::Variation(1)),
                item("Comment", "\"", Command::Ask(Prompt::Comment)),
                item("Promote", "+", StudyAction::Promote),
                item("Delete", "Del", StudyAction::Delete),
                item("Play on", "^G", Action::PlayOn),
                done,
            ];
            steps.chain(rest).collect()
        }
        Mode::Editor => vec![
            item("To move", "/", PracticeAction::Turn(!session.shown().position.to_move())),
            item("Clear", "Del", PracticeAction::ClearBoard),
            item("Start", "Home", PracticeAction::ResetBoard),
            item("Undo", "<", Action::Undo),
            item("Study", "F2", StudyAction::Study),
            item("Play", "^G", PracticeAction::FinishEditing),
            item("Close", "Esc", Action::Leave),
        ],
        Mode::Drill => {
            let other = match session.drill().and_then(|drill| drill.progress()) {
                Some(_) => item("Skip", "PgDn", Action::NextMistake),
                None => item("Another", "PgDn", Command::Ask(Prompt::Endgame)),
            };
            vec![item("Show the answer", "?", Action::Hint), other, done]
        }
        _ => game_buttons(session),
    }
}

fn game_buttons(session: &Session) -> Vec<Item> {
    let pause = item(if session.is_paused() { "Go on" } else { "Pause" }, "Space", Action::Pause);
    let [undo, redo] = [item("Undo", "<", Action::Undo), item("Redo", ">", Action::Redo)];
    let [hurry, help] =
        [item("Hurry", "!", PlayAction::MoveNow), item("Help", "F1", Command::Help)];
    let [new, menu] =
        [item("New", "^N", PlayAction::NewGame), item("Menu", "Tab", Command::Menu(0))];
    let quit = item("Quit", "^Q", Command::Quit);
    if session.is_over() {
        let [replay, study] =
            [item("Replay", "^R", StudyAction::Replay), item("Study", "F2", StudyAction::Study)];
        vec![replay, study, undo, new, menu, help, quit]
    } else if session.has_person() {
        let first = if session.is_paused() { pause } else { item("Hint", "?", Action::Hint) };
        vec![first, undo, redo, hurry, new, menu, help, quit]
    } else {
        let [slower, faster] =
            [item("", "-", Action::Speed(-1)), item("Speed", "+", Action::Speed(1))];
        vec![pause, slower, faster, undo, redo, new, menu, quit]
    }
}
