//! The menus and the buttons.

use xreversi_ai::PlayerSpec;
use xreversi_core::{BoardSize, Color, Handicap, Square};
use xreversi_session::{Action, OpeningKind, Palette, Session};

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
    /// Closes a menu, a prompt or the help.
    Close,
    Nothing,
    Help,
    Quit,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

/// Something for the person to type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prompt {
    Save,
    Open,
    Paste,
    Margin(Color),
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
pub(super) const MENUS: [(&str, char); 9] = [
    ("Game", 'g'),
    ("Move", 'm'),
    ("Size", 's'),
    ("Opening", 'o'),
    ("Handicap", 'c'),
    ("Players", 'p'),
    ("Level", 'l'),
    ("View", 'v'),
    ("Help", 'h'),
];

pub(super) fn menu(host: &Host, menu: usize) -> Vec<Item> {
    let (session, words) = (host.session(), host.vocabulary());
    match MENUS[menu].0 {
        "Game" => vec![
            item("New game", "Ctrl-N", Action::NewGame),
            item("Open...", "Ctrl-O", Command::Ask(Prompt::Open)),
            item("Save as...", "Ctrl-S", Command::Ask(Prompt::Save)),
            item("Paste a game...", "Ctrl-V", Command::Ask(Prompt::Paste)),
            item("Replay and review", "Ctrl-R", Action::Replay),
            item("Quit", "Ctrl-Q", Command::Quit),
        ],
        "Move" => vec![
            item("Hint", "?", Action::Hint),
            item("Undo", "<", Action::Undo),
            item("Redo", ">", Action::Redo),
            item("Computer moves now", "!", Action::MoveNow),
            item(if session.is_paused() { "Go on" } else { "Pause" }, "Space", Action::Pause),
        ],
        "Size" => {
            let note = |size: BoardSize| {
                if [8, 10, 16, 20].contains(&size.side()) { "classic" } else { "" }
            };
            BoardSize::all()
                .map(|size| item(size.to_string(), note(size), Action::Size(size)))
                .collect()
        }
        "Opening" => vec![
            item("Modern", "centre filled", Action::Opening(OpeningKind::Modern)),
            item("1888", "toss, then fill it", Action::Opening(OpeningKind::Original)),
            item("1888, simulated", "all by chance", Action::Opening(OpeningKind::OriginalRandom)),
        ],
        "Handicap" => {
            let ties = Color::ALL
                .map(Handicap::wins_ties)
                .map(|h| item(words.handicap(h), "", Action::Handicap(Some(h))));
            let margins = Color::ALL.map(|color| {
                item(
                    format!("{} must win by...", words.color(color)),
                    "",
                    Command::Ask(Prompt::Margin(color)),
                )
            });
            [item("None", "", Action::Handicap(None))]
                .into_iter()
                .chain(ties)
                .chain(margins)
                .collect()
        }
        "Players" => {
            let side = |color| {
                let name = words.color(color);
                [
                    item(format!("{name}: a person"), "", Action::Person(color)),
                    item(format!("{name}: the computer"), "", Action::Computer(color)),
                ]
            };
            Color::ALL
                .into_iter()
                .flat_map(side)
                .chain([item("Swap sides", "", Action::SwapSides)])
                .collect()
        }
        "Level" => PlayerSpec::opponents()
            .map(|spec| item(spec.title(), spec.summary(), Action::Level(spec)))
            .collect(),
        "View" => vec![
            item("Blue and yellow", "", Action::Palette(Palette::BlueAndYellow)),
            item("Black and white", "", Action::Palette(Palette::BlackAndWhite)),
            item("Watch it think", "", Action::WatchItThink),
            item("Replay when a game ends", "", Action::InstantReplay),
        ],
        _ => vec![item("Rules and keys", "F1", Command::Help)],
    }
}

pub(super) fn is_chosen(session: &Session, command: &Command) -> bool {
    match command {
        Command::Act(action) => session.is_chosen(action),
        Command::Ask(Prompt::Margin(color)) => session
            .game()
            .handicap()
            .is_some_and(|handicap| handicap.stronger() == *color && handicap.margin() > 1),
        _ => false,
    }
}

pub(super) fn buttons(session: &Session) -> Vec<Item> {
    if let Some(replay) = session.replay() {
        return vec![
            item("", "←", Action::Step(-1)),
            item("", "→", Action::Step(1)),
            item(if replay.is_playing() { "Pause" } else { "Play " }, "Space", Action::Pause),
            item("", "-", Action::Speed(-1)),
            item("Speed", "+", Action::Speed(1)),
            item("Mistake", "↓", Action::NextMistake),
            item("Play on", "Return", Action::PlayOn),
            item("Done", "Esc", Action::LeaveReplay),
        ];
    }
    let first = match session.game().to_move() {
        None => item("Replay", "^R", Action::Replay),
        Some(_) if session.is_paused() => item("Go on", "Space", Action::Pause),
        Some(_) if !session.has_person() => item("Pause", "Space", Action::Pause),
        Some(_) => item("Hint", "?", Action::Hint),
    };
    vec![
        first,
        item("Undo", "<", Action::Undo),
        item("Redo", ">", Action::Redo),
        item("Hurry", "!", Action::MoveNow),
        item("New", "^N", Action::NewGame),
        item("Menu", "Tab", Command::Menu(0)),
        item("Help", "F1", Command::Help),
        item("Quit", "^Q", Command::Quit),
    ]
}
