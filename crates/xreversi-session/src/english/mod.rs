//! The words that our own front ends share. This is not public API.

#![allow(missing_docs)]

mod figures;
mod library;
mod news;
mod vocabulary;

use xreversi_ai::Participant;
use xreversi_core::{Color, Seat};
use xreversi_formats::printable;

pub use figures::{clock_face, rating};
pub use library::{GAME_DELETED, Listing, admission_in_words, file_name};
pub use news::News;
pub use vocabulary::Vocabulary;

use crate::play::seats::named_in_record;
use crate::practice::drill::Drill;
use crate::session::Session;
use crate::session::view::Mode;

/// Puts a session into words.
#[derive(Clone, Copy, Debug)]
pub struct English<'a> {
    pub session: &'a Session,
    pub words: Vocabulary,
}

impl English<'_> {
    /// Whoever played this colour: in a finished game or one from elsewhere, whom its record names,
    /// if anyone.
    pub fn name(self, color: Color) -> String {
        let session = self.session;
        let is_played = session.mode() == Mode::Game && !session.is_over();
        let recorded = |color| session.record().player(color);
        match session.recorded_name(color).map(|name| (name, named_in_record(name))) {
            Some((_, Some(named))) => {
                let other = recorded(!color).map(named_in_record);
                self.title(color, &named, other.is_none_or(|it| it.is_none_or(|it| it.is_person())))
            }
            Some((name, None)) => printable(name).into(),
            None if recorded(color).is_none() && !is_played => String::new(),
            None => self.name_of_player(color),
        }
    }

    /// Whoever makes the next moves of this colour.
    pub fn name_of_player(self, color: Color) -> String {
        let session = self.session;
        let unnamed = || {
            self.title(color, session.participant(color), session.participant(!color).is_person())
        };
        session.person_name(color).map_or_else(unnamed, |name| printable(name).into())
    }

    fn title(self, color: Color, participant: &Participant, is_against_a_person: bool) -> String {
        match participant {
            Participant::Person if is_against_a_person => {
                format!("Player {}", self.session.seat(color) as usize + 1)
            }
            Participant::Person => "You".into(),
            Participant::BuiltIn(spec) => spec.title(),
            Participant::Guest(name) => printable(name).into(),
        }
    }

    fn name_of_seat(self, seat: Seat) -> String {
        let is_black = self.session.seat(Color::Black) == seat;
        self.name_of_player(if is_black { Color::Black } else { Color::White })
    }

    /// Whose turn it is, or the result.
    pub fn state(self) -> String {
        let (session, words) = (self.session, self.words);
        let color = words.color(session.game().position().to_move());
        let outcome = session.game().outcome().map(|outcome| words.outcome(&outcome));
        let outcome = outcome.or_else(|| session.recorded_result().map(|it| words.verdict(it)));
        match (session.replay(), outcome) {
            (Some(_), None) => "Replay".into(),
            (Some(_), Some(outcome)) => format!("Replay. {outcome}"),
            (None, Some(outcome)) => outcome,
            _ if session.is_paused() => "Paused".into(),
            _ if session.thought().is_some() => format!("{color} thinks"),
            _ if session.game().position().in_opening() => format!("{color} to place"),
            _ => format!("{color} to move"),
        }
    }

    /// The main line's recorded result, where it did not end on the board and the state does not
    /// give it, and the handicap.
    pub fn terms(self) -> impl Iterator<Item = String> {
        let (session, words) = (self.session, self.words);
        let is_stated =
            matches!(session.mode(), Mode::Game | Mode::Replay) && !session.plays_a_variation();
        let result = session.record().recorded_result().filter(|_| !is_stated);
        let result = result.filter(|_| !session.record().end().position().is_over());
        let result = result.map(|result| format!("Result: {}", words.verdict(result)));
        result.into_iter().chain(self.session.game().handicap().map(|it| words.handicap(it)))
    }

    /// Whether the position on show is on the main line, and its opening.
    pub fn place_in_record(self) -> String {
        match (self.session.is_in_variation(), self.session.opening_name()) {
            (true, Some(name)) => format!("Variation: {name}"),
            (true, None) => "Variation".into(),
            (false, name) => name.unwrap_or("Main line").into(),
        }
    }

    pub fn pass(self, color: Color) -> String {
        format!("{} had no move and passed.", self.words.color(color))
    }

    /// What a person who resigns is asked.
    pub fn resignation(self, color: Color) -> String {
        format!("{} gives the game up. That cannot be taken back.", self.words.color(color))
    }

    /// What the winner of a toss is asked.
    pub fn election(self, winner: Seat) -> String {
        format!(
            "A disc is tossed. {} won, and may go first, as {}, or second. The first four \
                     moves fill the centre.",
            self.name_of_seat(winner),
            self.words.color(Color::Black),
        )
    }

    /// Who can move in the position that is being set up.
    pub fn editor(self) -> String {
        let (position, words) = (self.session.shown().position, self.words);
        match words.color(position.to_move()) {
            _ if position.is_over() => "Nobody can move here.".into(),
            color if position.must_pass() => format!("{color} is to move, and must pass."),
            color => format!("{color} is to move."),
        }
    }

    /// The title of a drill, its task, and how it is going.
    pub fn drill(self, drill: &Drill) -> [String; 3] {
        let (session, words) = (self.session, self.words);
        let position = session.shown().position;
        let title = match drill.progress() {
            Some((number @ 1.., all)) => format!("Mistake {number} of {all}"),
            Some(_) => "Your mistakes".into(),
            None if drill.is_preparing() => "Endgame".into(),
            None => format!("Endgame, {} empty", position.empty_squares().len()),
        };
        let color = words.color(position.to_move());
        let task = match (drill.progress(), drill.target()) {
            (Some(_), _) if drill.is_preparing() => "Reviewing the game...".into(),
            (None, _) if drill.is_preparing() => "Making one up...".into(),
            (Some((_, 0)), _) => "There are none in this game.".into(),
            (Some(_), _) if drill.is_done() => "That was the last.".into(),
            (None, _) if drill.is_done() => {
                let outcome = session.line().outcome().map(|outcome| words.outcome(&outcome));
                format!("Solved. {}.", outcome.unwrap_or_default())
            }
            _ if !drill.is_asking() => String::new(),
            (Some(_), _) => format!("{color} went wrong here. Find a better move."),
            (None, Some(lead)) => format!("{color} to move. Best play ends at {:+}.", lead + 0.0),
            (None, None) => format!("{color} to move."),
        };
        let misses = match drill.misses() {
            0 => String::new(),
            1 => "1 wrong try".into(),
            misses => format!("{misses} wrong tries"),
        };
        [title, task, misses]
    }
}
