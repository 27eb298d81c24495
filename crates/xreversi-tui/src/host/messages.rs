//! Putting the session's events and refusals into words.

use xreversi_ai::Choice;
use xreversi_core::{Color, Election, IllegalReason, Move, Seat, Toss};
use xreversi_formats::printable;
use xreversi_session::{Action, Attempt, Event, Mode, Participant, Refusal};

use super::Host;
use super::dialogs::Notice;

impl Host {
    /// The latest news, for the status line.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn say(&mut self, message: impl Into<String>) {
        self.message = message.into();
    }

    /// Whoever played this colour: in a game from elsewhere, whom its record names, if anyone.
    pub(crate) fn name(&self, color: Color) -> String {
        let session = &self.session;
        let is_played = session.mode() == Mode::Game && session.game().to_move().is_some();
        match session.recorded_name(color) {
            Some(name) => printable(name).into(),
            None if session.record().player(color).is_none() && !is_played => String::new(),
            None => self.name_of_seat(self.session.seat(color)),
        }
    }

    pub(super) fn name_of_seat(&self, seat: Seat) -> String {
        let players = &self.session.settings().players;
        match &players[seat as usize] {
            Participant::Person if players[!seat as usize].is_person() => {
                format!("Player {}", seat as usize + 1)
            }
            Participant::Person => "You".into(),
            Participant::BuiltIn(spec) => spec.title(),
            guest => printable(&guest.name()).into(),
        }
    }

    pub(super) fn tell_event(&mut self, event: Event) {
        let words = self.vocabulary();
        match event {
            Event::Changed => self.say(""),
            Event::Played(color, square) => {
                self.say(format!("{} played {}.", words.color(color), words.square(square)));
            }
            Event::Tossed(toss) => {
                self.say(self.story_of(toss));
                if self.session.has_person() {
                    self.notify(Notice::Text("The toss", self.message.clone()));
                }
            }
            Event::HandicapDropped(error) => {
                self.notify(Notice::Text("No handicap", format!("This game has none: {error}.")));
            }
            Event::Loaded => self.tell_of_annotations(),
            Event::Tried(attempt) => self.say(self.attempt_in_words(attempt)),
            Event::OutOfTime(color) => {
                let text = format!(
                    "{} has lost on time. Any more moves are kept as a variation.",
                    words.color(color)
                );
                self.notify(Notice::Text("Time is up", text));
            }
            Event::Hint(choice) => self.say(self.hint_in_words(&choice)),
            Event::PlayerFailed(color, cause) => {
                let text = format!("{}: {cause}.", self.name(color));
                self.notify(Notice::Text("The computer cannot move", text));
            }
            Event::Replayed => self.say(self.comment()),
            // A pass stays on show for longer than a message, so it is drawn from the state.
            _ => {}
        }
    }

    pub(super) fn tell_refusal(&mut self, action: &Action, refusal: Refusal) {
        let words = self.vocabulary();
        let name = if let Action::Play(m) = *action { words.name_of(m) } else { String::new() };
        self.message = match refusal {
            Refusal::Illegal(error) => match error.reason() {
                IllegalReason::GameOver => "The game is over.".into(),
                IllegalReason::OffBoard => format!("There is no {name} on this board."),
                IllegalReason::Occupied => format!("{name} is taken."),
                IllegalReason::OpeningUnfinished => {
                    "The four centre squares are filled first.".into()
                }
                _ => format!("{name} would flip nothing."),
            },
            Refusal::CommentTooLong => format!("Sorry: {refusal}."),
            Refusal::ComputersTurn => {
                format!("It is {}'s turn.", words.color(self.session.game().position().to_move()))
            }
            Refusal::Handicap(error) => {
                return self.notify(Notice::Text("No such handicap", format!("Sorry: {error}.")));
            }
            _ => return,
        };
    }

    pub(super) fn tell_of_annotations(&mut self) {
        if self.session.record().is_annotated() {
            self.say("This game has variations or comments, which Study shows.");
        }
    }

    fn attempt_in_words(&self, attempt: Attempt) -> String {
        let (m, loss) = (self.vocabulary().name_of(attempt.m), attempt.loss);
        match (attempt.is_right, attempt.is_exact) {
            (true, _) if loss == 0.0 => format!("{m} is right: it loses nothing."),
            (true, _) => format!("{m} is good enough: it loses about {loss:.1} of a disc."),
            (false, true) => format!("{m} loses {loss} discs. Try again."),
            (false, false) => format!("{m} loses about {loss:.1} discs. Try again."),
        }
    }

    fn story_of(&self, toss: Toss) -> String {
        let (words, winner) = (self.vocabulary(), self.name_of_seat(toss.winner()));
        let place = if toss.election() == Election::First { "first" } else { "second" };
        let color = words.color(toss.color_of(toss.winner()));
        let story = format!("{winner} won the toss and chose to go {place}, as {color}.");
        let placements = self.session.game().moves().iter().map(|&m| words.name_of(m));
        match placements.collect::<Vec<_>>().join(" ") {
            none if none.is_empty() => story,
            placements => format!("{story} The placements were {placements}."),
        }
    }

    fn hint_in_words(&self, choice: &Choice) -> String {
        // Adding zero turns -0 into 0.
        let lead = choice.score().unwrap_or(0.0).round() + 0.0;
        let how = if choice.is_exact() { "with best play it ends" } else { "it should end near" };
        format!("Hint: {}; {how} {lead:+}.", self.vocabulary().name_of(choice.best_move()))
    }

    /// What the review makes of the move that a replay or a study shows.
    fn comment(&self) -> String {
        let (words, shown) = (self.vocabulary(), self.session.shown());
        let mover = words.color(!shown.position.to_move());
        match self.session.reviewed_moves().take(shown.moves).last() {
            None => "The start of the game.".into(),
            Some((Move::Pass, _)) => format!("{mover} had no move and passed."),
            Some((m, Some(review))) if review.is_mistake() => {
                let [played, better] = [m, review.best().best_move()].map(|m| words.name_of(m));
                let what =
                    if review.is_turning_point() { "which turned the game" } else { "a mistake" };
                let loss = review.loss();
                format!("{mover} played {played}, {what}: {better} was {loss:.0} discs better.")
            }
            Some((m, _)) => format!("{mover} played {}.", words.name_of(m)),
        }
    }
}
