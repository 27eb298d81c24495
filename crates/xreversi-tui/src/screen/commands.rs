//! The menus and the buttons.

use xreversi_core::{BoardSize, Color, Handicap, Square};

use crate::settings::{OpeningKind, Palette, Who};
use crate::table::{Action, Table};

/// What a menu item, a button or a key does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Act(Action),
    Square(Square),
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

pub(super) fn menu(table: &Table, menu: usize) -> Vec<Item> {
    let voice = table.voice();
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
            item(if table.is_paused() { "Go on" } else { "Pause" }, "Space", Action::Pause),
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
                .map(|h| item(voice.handicap(h), "", Action::Handicap(Some(h))));
            let margins = Color::ALL.map(|color| {
                item(
                    format!("{} must win by...", voice.color(color)),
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
                let name = voice.color(color);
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
        "Level" => Who::computers().map(level).collect(),
        "View" => vec![
            item("Blue and yellow", "", Action::Palette(Palette::BlueAndYellow)),
            item("Black and white", "", Action::Palette(Palette::BlackAndWhite)),
            item("Watch it think", "", Action::WatchItThink),
            item("Replay when a game ends", "", Action::InstantReplay),
        ],
        _ => vec![item("Rules and keys", "F1", Command::Help)],
    }
}

fn level(who: Who) -> Item {
    let (name, note) = match who {
        Who::Level(level) => {
            let notes =
                [(1, "for a child"), (3, "beginner"), (5, "no look-ahead"), (10, "strongest")];
            (
                format!("Level {level}"),
                notes.iter().find(|note| note.0 == level).map_or("", |note| note.1),
            )
        }
        Who::Greedy => ("Greedy".into(), "most flips"),
        Who::Rated => ("Rated".into(), "rating arrays"),
        _ => ("Random".into(), "any move"),
    };
    item(name, note, Action::Level(who))
}

pub(super) fn is_chosen(table: &Table, command: &Command) -> bool {
    match command {
        Command::Act(action) => table.is_chosen(action),
        Command::Ask(Prompt::Margin(color)) => table
            .game()
            .handicap()
            .is_some_and(|handicap| handicap.stronger() == *color && handicap.margin() > 1),
        _ => false,
    }
}

pub(super) fn buttons(table: &Table) -> Vec<Item> {
    if let Some(replay) = table.replay() {
        return vec![
            item("", "←", Action::Step(-1)),
            item("", "→", Action::Step(1)),
            item(if replay.is_playing() { "Pause" } else { "Play " }, "Space", Action::Pause),
            item("", "-", Action::Speed(-1)),
            item("Speed", "+", Action::Speed(1)),
            item("Mistake", "↓", Action::Mistake { is_later: true }),
            item("Play on", "Return", Action::PlayOn),
            item("Done", "Esc", Action::LeaveReplay),
        ];
    }
    let first = match table.game().to_move() {
        None => item("Replay", "^R", Action::Replay),
        Some(_) if table.is_paused() => item("Go on", "Space", Action::Pause),
        Some(_) if !table.has_person() => item("Pause", "Space", Action::Pause),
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
