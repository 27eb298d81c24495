//! Events and refusals.

use xreversi_core::{Election, IllegalReason, Toss};

use super::{Message, Narrator};
use crate::action::{Action, Refusal};
use crate::effect::Event;
use crate::play::action::PlayAction;
use crate::play::friend::Delivery;
use crate::settings::Preference;
use crate::study::action::StudyAction;

/// What to tell the person.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct News {
    /// Whether the status line is out of date, even if there is no other to put there.
    pub clears_line: bool,
    /// To stand in the status line, in place of the last.
    pub line: Option<Message>,
    /// The title and the text of what they must not miss.
    pub notice: Option<(Message, Message)>,
}

impl News {
    const CLEAR: Self = Self { clears_line: true, line: None, notice: None };

    fn line(text: Message) -> Self {
        Self { line: Some(text), ..Self::CLEAR }
    }

    fn notice(title: Message, text: Message) -> Self {
        Self { notice: Some((title, text)), ..Self::default() }
    }
}

impl Narrator<'_> {
    /// What to tell of an event.
    pub fn event(self, event: &Event) -> News {
        let words = self.words;
        match *event {
            Event::Changed => News::CLEAR,
            Event::Played(color, square) => News::line(message!(
                "played",
                color = words.color(color),
                square = words.square(square)
            )),
            Event::Tossed(toss) => {
                let story = self.story_of(toss);
                let notice = self.session.has_person().then(|| (message!("toss"), story.clone()));
                News { notice, ..News::line(story) }
            }
            Event::HandicapDropped(ref error) => News::notice(
                message!("no-handicap"),
                message!("handicap-dropped", cause = error.to_string()),
            ),
            Event::Loaded if self.session.record().is_annotated() => {
                News::line(message!("loaded-annotated"))
            }
            Event::Delivered(delivery) => self.delivery(delivery),
            Event::Tried(attempt) => News::line(self.attempt(attempt)),
            Event::OutOfTime(color) => News::notice(
                message!("time-is-up"),
                message!("lost-on-time", color = words.color(color)),
            ),
            Event::Resigned(color) => News::line(message!("resigned", color = words.color(color))),
            Event::DraftReopened => News::line(message!("draft-reopened")),
            Event::ForNextGame => News::line(message!("for-next-game")),
            Event::Hint(ref choice, contrast) => News::line(self.hint(choice, contrast)),
            Event::PlayerFailed(color, ref cause) => {
                let text =
                    message!("player-failed", name = self.name_of_player(color), cause = &**cause);
                News::notice(message!("computer-stuck"), text)
            }
            Event::Replayed => News::line(self.commentary()),
            // A pass stays on show for longer than a message, so it is drawn from the state.
            Event::Passed(_) | Event::Loaded => News::default(),
        }
    }

    /// What follows an action, beside its events.
    pub fn outcome_of(self, action: &Action, result: Result<(), Refusal>) -> News {
        match (result, action) {
            (Err(refusal), _) => self.refusal(action, refusal),
            (_, Action::Hint) if self.session.drill().is_none() => {
                News::line(message!("seeking-hint"))
            }
            (_, Action::Study(StudyAction::Delete)) => News::line(message!("variation-deleted")),
            (_, Action::Study(StudyAction::Promote)) => News::line(message!("variation-promoted")),
            (_, Action::Game(PlayAction::OpeningLines(_))) => {
                let lines = self.session.settings().opening_lines.iter();
                let count = lines.filter(|(size, _)| *size == self.session.game().size()).count();
                News::line(message!("lines-set", count = count))
            }
            // It may name a side by its old colour.
            (_, Action::Prefer(Preference::Palette(_))) => News::CLEAR,
            _ => News::default(),
        }
    }

    fn refusal(self, action: &Action, refusal: Refusal) -> News {
        let words = self.words;
        let square = if let Action::Play(m) = *action { words.name_of(m) } else { String::new() };
        let sorry = message!("sorry", cause = refusal.to_string());
        News::line(match refusal {
            Refusal::Illegal(error) => match error.reason() {
                IllegalReason::GameOver => message!("game-over"),
                IllegalReason::OffBoard => message!("off-board", square = square),
                IllegalReason::Occupied => message!("occupied", square = square),
                IllegalReason::OpeningUnfinished => message!("centre-first"),
                _ => message!("flips-nothing", square = square),
            },
            Refusal::GameOver => message!("game-over"),
            Refusal::CommentTooLong | Refusal::NameTooLong => sorry,
            Refusal::ComputersTurn => {
                message!(
                    "not-your-turn",
                    name = words.color(self.session.game().position().to_move())
                )
            }
            Refusal::FriendsTurn => message!("friends-turn", friend = self.friend()),
            Refusal::Handicap(_) => return News::notice(message!("no-such-handicap"), sorry),
            Refusal::TooMany(_) | Refusal::OpeningLine(..) | Refusal::EmptyPuzzle => {
                return News::notice(message!("nothing-changed"), sorry);
            }
            Refusal::Disabled => return News::default(),
        })
    }

    fn delivery(self, delivery: Delivery) -> News {
        let (session, friend) = (self.session, self.friend());
        let unchanged = |text| News::notice(message!("nothing-changed"), text);
        let last = session.shown().last.map(|square| self.words.square(square)).unwrap_or_default();
        match delivery {
            Delivery::Invitation => session.own_color().map_or(News::CLEAR, |own| {
                News::line(message!(
                    "link-invitation",
                    friend = friend,
                    color = self.words.color(own)
                ))
            }),
            Delivery::Move => News::line(message!("link-move", friend = friend, square = last)),
            Delivery::Resignation => News::line(message!("link-resignation", friend = friend)),
            Delivery::Repeated => News::line(message!("link-repeated")),
            Delivery::Old => unchanged(message!("link-old")),
            Delivery::Own => unchanged(message!("link-own", friend = friend)),
            Delivery::Incompatible => unchanged(message!("link-incompatible")),
            // The question says it.
            Delivery::Diverged => News::CLEAR,
        }
    }

    fn story_of(self, toss: Toss) -> Message {
        let (words, winner) = (self.words, self.name_of_seat(toss.winner()));
        let id = if toss.election() == Election::First { "went-first" } else { "went-second" };
        let story =
            message!(id, winner = winner, color = words.color(toss.color_of(toss.winner())));
        let placed: Vec<_> =
            self.session.game().moves().iter().map(|&m| words.name_of(m)).collect();
        story.then((!placed.is_empty()).then(|| message!("placements", squares = placed.join(" "))))
    }
}
