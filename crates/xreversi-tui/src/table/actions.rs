//! What a person can do, and when.

use xreversi_core::{BoardSize, Color, Handicap, Square};
use xreversi_formats::Record;

use super::jobs::Task;
use super::replay::SPEEDS;
use super::seats::kind_of;
use super::{Question, Table};
use crate::settings::{OpeningKind, Palette, Who};
use crate::store::is_in_progress;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Place(Square),
    Answer(usize),
    Hint,
    Undo,
    Redo,
    /// Cuts the computer's thinking short.
    MoveNow,
    /// Stops the computer or the replay, or lets it go on.
    Pause,

    NewGame,
    Size(BoardSize),
    Opening(OpeningKind),
    Load {
        record: Box<Record>,
        has_more: bool,
    },
    Handicap(Option<Handicap>),
    Person(Color),
    Computer(Color),
    SwapSides,
    Level(Who),
    Palette(Palette),
    WatchItThink,
    InstantReplay,

    Replay,
    /// The position after this many moves.
    Show(usize),
    Step(isize),
    Speed(isize),
    Mistake {
        is_later: bool,
    },
    PlayOn,
    LeaveReplay,
}

impl Table {
    pub(crate) fn is_enabled(&self, action: &Action) -> bool {
        let (game, replay) = (self.game(), self.replay.as_ref());
        let within = |from: usize, by: isize, end: usize| {
            from.checked_add_signed(by).is_some_and(|to| to <= end)
        };
        match *action {
            Action::Answer(answer) => {
                self.asking().is_some_and(|asking| answer < asking.answers.len())
            }
            _ if !self.questions.is_empty() => false,
            Action::Hint => self.awaits_person(),
            Action::Undo => self.undo_point().is_some(),
            Action::Redo => !game.undone().is_empty(),
            Action::MoveNow => self.thought.is_some(),
            Action::Pause => replay.is_some() || game.to_move().is_some() && !self.awaits_person(),
            Action::Level(_) => self.settings.players != [Who::Person; 2],
            Action::Replay | Action::Show(_) => game.placements() > 0,
            Action::Step(by) => {
                replay.is_some_and(|replay| within(replay.moves, by, game.moves().len()))
            }
            Action::Speed(by) => {
                replay.is_some_and(|replay| within(replay.speed, by, SPEEDS.len() - 1))
            }
            Action::Mistake { is_later } => self.mistake(is_later).is_some(),
            Action::PlayOn => replay.is_some() && !self.shown().position.is_over(),
            Action::LeaveReplay => replay.is_some() || self.replay_at.is_some(),
            _ => true,
        }
    }

    /// Whether it is the present choice.
    pub(crate) fn is_chosen(&self, action: &Action) -> bool {
        let (game, settings) = (self.game(), &self.settings);
        match *action {
            Action::Size(size) => game.size() == size,
            Action::Opening(kind) => game.opening().map_or(settings.opening, kind_of) == kind,
            Action::Handicap(handicap) => game.handicap() == handicap,
            Action::Person(color) => self.who(color) == Who::Person,
            Action::Computer(color) => self.who(color) != Who::Person,
            Action::Level(who) => settings.players.contains(&who),
            Action::Palette(palette) => settings.palette == palette,
            Action::WatchItThink => settings.watch_it_think,
            Action::InstantReplay => settings.instant_replay,
            _ => false,
        }
    }

    /// Does nothing if it is not enabled, and asks first if it would end a game in progress.
    pub(crate) fn act(&mut self, action: Action) {
        let abandons = matches!(
            action,
            Action::NewGame | Action::Size(_) | Action::Opening(_) | Action::Load { .. }
        );
        if !self.is_enabled(&action) {
        } else if abandons && is_in_progress(&self.record) {
            self.questions.push_back(Question::Abandon(action));
        } else {
            self.perform(action);
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        let shown = self.shown().moves;
        match action {
            Action::Place(square) => self.place(square),
            Action::Answer(answer) => self.answer(answer),
            Action::Hint => {
                self.say("Looking for a hint...");
                self.commission(Task::Hint);
            }
            Action::Undo => {
                self.go_back_to(self.undo_point().unwrap_or(shown));
                self.is_paused = !self.has_person();
            }
            Action::Redo => self.redo(),
            Action::MoveNow => {
                self.stop.stop();
                self.thought.iter_mut().for_each(|thought| thought.is_hurried = true);
            }
            Action::Pause => self.pause(),

            Action::NewGame => self.new_game(),
            Action::Size(size) => {
                self.choose(|settings| settings.size = size);
                self.new_game();
            }
            Action::Opening(kind) => {
                self.choose(|settings| settings.opening = kind);
                self.new_game();
            }
            Action::Load { record, has_more } => {
                self.load(*record, [None; 2]);
                self.say(if has_more { "This is the first game of several. `xreversi play FILE --index N` opens another." } else { "" });
            }
            Action::Handicap(handicap) => self.set_handicap(handicap),
            Action::Person(color) => self.reseat(color, Who::Person),
            Action::Computer(color) if self.who(color) != Who::Person => {}
            Action::Computer(color) => self.reseat(color, self.settings.level),
            Action::SwapSides => self.swap_sides(),
            Action::Level(level) => {
                self.choose(|settings| settings.level = level);
                for color in Color::ALL {
                    if self.who(color) != Who::Person {
                        self.reseat(color, level);
                    }
                }
            }
            Action::Palette(palette) => {
                self.choose(|settings| settings.palette = palette);
                self.message.clear();
            }
            Action::WatchItThink => {
                let is_on = !self.settings.watch_it_think;
                self.choose(|settings| settings.watch_it_think = is_on);
            }
            Action::InstantReplay => {
                let is_on = !self.settings.instant_replay;
                self.choose(|settings| settings.instant_replay = is_on);
            }

            Action::Replay => self.start_replay(0, true),
            Action::Show(moves) => self.show_move(moves),
            Action::Step(by) => self.show_move(shown.saturating_add_signed(by)),
            Action::Speed(by) => self
                .replay
                .iter_mut()
                .for_each(|replay| replay.speed = replay.speed.saturating_add_signed(by)),
            Action::Mistake { is_later } => self.show_move(self.mistake(is_later).unwrap_or(shown)),
            Action::PlayOn => {
                self.go_back_to(shown);
                self.is_paused = false;
            }
            Action::LeaveReplay => self.forget_position(),
        }
    }

    fn pause(&mut self) {
        match &self.replay {
            Some(replay) if replay.is_playing() => self.set_playing(false),
            Some(replay) => {
                if replay.moves == self.game().moves().len() {
                    self.show_move(0);
                }
                self.set_playing(true);
            }
            None => {
                self.forget_position();
                self.is_paused = !self.is_paused;
            }
        }
    }

    fn set_handicap(&mut self, handicap: Option<Handicap>) {
        if let Err(error) = self.record.game.set_handicap(handicap) {
            return self
                .questions
                .push_back(Question::Notice("No such handicap", format!("Sorry: {error}.")));
        }
        let by_seat = handicap.map(|handicap| self.reseated(handicap));
        self.choose(|settings| settings.handicap = by_seat);
        self.record.result = None;
        self.review.clear();
        self.forget_position();
        self.save();
    }

    fn reseat(&mut self, color: Color, who: Who) {
        let seat = self.seat(color);
        self.choose(|settings| settings.players[seat] = who);
        self.forget_position();
        self.sign();
        self.save();
    }

    /// A handicap goes with its player.
    fn swap_sides(&mut self) {
        self.choose(|settings| settings.players.reverse());
        self.sign();
        let swapped = |given: Handicap| Handicap::must_win_by(!given.stronger(), given.margin());
        self.set_handicap(self.game().handicap().map(swapped));
    }
}
