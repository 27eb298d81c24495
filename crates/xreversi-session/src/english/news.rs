//! Events and refusals.

use xreversi_ai::Choice;
use xreversi_core::{Election, IllegalReason, Move, Toss};
use xreversi_formats::Collection;

use super::English;
use crate::action::{Action, Refusal};
use crate::effect::Event;
use crate::practice::drill::Attempt;
use crate::settings::Preference;
use crate::study::action::StudyAction;

/// What to tell the person.
#[derive(Debug)]
pub struct News {
    /// To stand in the status line, in place of the last.
    pub line: Option<String>,
    /// The title and the text of what they must not miss.
    pub notice: Option<(&'static str, String)>,
}

impl News {
    const NONE: Self = Self { line: None, notice: None };

    /// The games that a list has had to leave out, if any.
    pub fn of_damage(games: &Collection) -> Self {
        let text = match (games.damaged(), games.first_damage()) {
            (_, None) => return Self::NONE,
            (1, Some(first)) => format!("This is left out of the list: {first}."),
            (count, Some(first)) => {
                format!("{count} are left out of the list. The first is {first}.")
            }
        };
        Self::notice("Damaged games", text)
    }

    fn line(text: impl Into<String>) -> Self {
        Self { line: Some(text.into()), notice: None }
    }

    fn notice(title: &'static str, text: String) -> Self {
        Self { line: None, notice: Some((title, text)) }
    }
}

impl English<'_> {
    pub fn event(self, event: &Event) -> News {
        let words = self.words;
        match *event {
            Event::Changed => News::line(""),
            Event::Played(color, square) => {
                News::line(format!("{} played {}.", words.color(color), words.square(square)))
            }
            Event::Tossed(toss) => {
                let story = self.story_of(toss);
                let notice = self.session.has_person().then(|| ("The toss", story.clone()));
                News { line: Some(story), notice }
            }
            Event::HandicapDropped(ref error) => {
                News::notice("No handicap", format!("This game has none: {error}."))
            }
            Event::Loaded if self.session.record().is_annotated() => {
                News::line("This game has variations or comments, which Study shows.")
            }
            Event::Tried(attempt) => News::line(self.attempt_in_words(attempt)),
            Event::OutOfTime(color) => {
                News::notice("Time is up", format!("{} has lost on time.", words.color(color)))
            }
            Event::Resigned(color) => News::line(format!("{} resigned.", words.color(color))),
            Event::DraftReopened => News::line(
                "This is the position that you left. Undo gives the one that was on show.",
            ),
            Event::ForNextGame => News::line("That holds from the next game."),
            Event::Hint(ref choice) => News::line(self.hint_in_words(choice)),
            Event::PlayerFailed(color, ref cause) => News::notice(
                "The computer cannot move",
                format!("{}: {cause}.", self.name_of_player(color)),
            ),
            Event::Replayed => News::line(self.comment()),
            // A pass stays on show for longer than a message, so it is drawn from the state.
            Event::Passed(_) | Event::Loaded => News::NONE,
        }
    }

    /// What follows an action, beside its events.
    pub fn outcome_of(self, action: &Action, result: Result<(), Refusal>) -> News {
        match (result, action) {
            (Err(refusal), _) => self.refusal(action, refusal),
            (_, Action::Hint) if self.session.drill().is_none() => {
                News::line("Looking for a hint...")
            }
            (_, Action::Study(StudyAction::Delete)) => {
                News::line("The variation is deleted. Undo takes that back.")
            }
            (_, Action::Study(StudyAction::Promote)) => {
                News::line("This is now the main line. Undo takes that back.")
            }
            // It may name a side by its old colour.
            (_, Action::Prefer(Preference::Palette(_))) => News::line(""),
            _ => News::NONE,
        }
    }

    fn refusal(self, action: &Action, refusal: Refusal) -> News {
        let words = self.words;
        let name = if let Action::Play(m) = *action { words.name_of(m) } else { String::new() };
        News::line(match refusal {
            Refusal::Illegal(error) => match error.reason() {
                IllegalReason::GameOver => "The game is over.".into(),
                IllegalReason::OffBoard => format!("There is no {name} on this board."),
                IllegalReason::Occupied => format!("{name} is taken."),
                IllegalReason::OpeningUnfinished => {
                    "The four centre squares are filled first.".into()
                }
                _ => format!("{name} would flip nothing."),
            },
            Refusal::GameOver => "The game is over.".into(),
            Refusal::CommentTooLong | Refusal::NameTooLong => format!("Sorry: {refusal}."),
            Refusal::ComputersTurn => {
                format!("It is {}'s turn.", words.color(self.session.game().position().to_move()))
            }
            Refusal::Handicap(error) => {
                return News::notice("No such handicap", format!("Sorry: {error}."));
            }
            Refusal::Disabled => return News::NONE,
        })
    }

    fn attempt_in_words(self, attempt: Attempt) -> String {
        let (m, loss) = (self.words.name_of(attempt.played), attempt.loss);
        match (attempt.is_right, attempt.is_exact) {
            (true, _) if loss == 0.0 => format!("{m} is right: it loses nothing."),
            (true, _) => format!("{m} is good enough: it loses about {loss:.1} of a disc."),
            (false, true) => format!("{m} loses {loss} discs. Try again."),
            (false, false) => format!("{m} loses about {loss:.1} discs. Try again."),
        }
    }

    fn story_of(self, toss: Toss) -> String {
        let (words, winner) = (self.words, self.name_of_seat(toss.winner()));
        let place = if toss.election() == Election::First { "first" } else { "second" };
        let color = words.color(toss.color_of(toss.winner()));
        let story = format!("{winner} won the toss and chose to go {place}, as {color}.");
        let placements = self.session.game().moves().iter().map(|&m| words.name_of(m));
        match placements.collect::<Vec<_>>().join(" ") {
            none if none.is_empty() => story,
            placements => format!("{story} The placements were {placements}."),
        }
    }

    fn hint_in_words(self, choice: &Choice) -> String {
        // Adding zero turns -0 into 0.
        let lead = choice.score().unwrap_or(0.0).round() + 0.0;
        let how = if choice.is_exact() { "with best play it ends" } else { "it should end near" };
        format!("Hint: {}; {how} {lead:+}.", self.words.name_of(choice.best_move()))
    }

    /// What the review makes of the move that a replay or a study shows.
    fn comment(self) -> String {
        let (words, shown) = (self.words, self.session.shown());
        let mover = words.color(!shown.position.to_move());
        match self.session.reviewed_moves().take(shown.moves).last() {
            None => "The start of the game.".into(),
            Some((Move::Pass, _)) => self.pass(!shown.position.to_move()),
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
