//! The players and the state of play.

use xreversi_ai::Participant;
use xreversi_core::{Color, Seat};

use super::{Message, Vocabulary};
use crate::action::Question;
use crate::play::seats::named_in_record;
use crate::session::Session;
use crate::session::view::Mode;

/// Puts a session into words.
#[derive(Clone, Copy, Debug)]
pub struct Narrator<'a> {
    /// What it tells of.
    pub session: &'a Session,
    /// What it calls the sides and the squares.
    pub words: Vocabulary,
}

impl<'a> Narrator<'a> {
    /// A narrator with the vocabulary of the session's palette.
    pub fn new(session: &'a Session) -> Self {
        Self { session, words: Vocabulary::of(session.settings().palette) }
    }

    /// Whoever played this colour: in a finished game or one from elsewhere, whom its record names,
    /// if anyone.
    pub fn name(self, color: Color) -> Option<Message> {
        let session = self.session;
        let is_played = session.mode() == Mode::Game && !session.is_over();
        let recorded = |color| session.record().player(color);
        Some(match session.recorded_name(color).map(|name| (name, named_in_record(name))) {
            Some((_, Some(named))) => {
                let other = recorded(!color).map(named_in_record);
                self.title(color, &named, other.is_none_or(|it| it.is_none_or(|it| it.is_person())))
            }
            Some((name, None)) => Message::verbatim(&format!("{name:.100}")),
            None if recorded(color).is_none() && !is_played => return None,
            None => self.name_of_player(color),
        })
    }

    /// Whoever makes the next moves of this colour.
    pub fn name_of_player(self, color: Color) -> Message {
        let session = self.session;
        match (session.side_against_friend(), session.person_name(color)) {
            (Some(own), _) if own == color => message!("you"),
            (Some(_), _) => self.friend(),
            (None, Some(name)) => Message::verbatim(name),
            (None, None) => self.title(
                color,
                session.participant(color),
                session.participant(!color).is_person(),
            ),
        }
    }

    /// The other player of a game with a friend.
    pub fn friend(self) -> Message {
        let name = self.session.own_color().and_then(|own| self.session.record().player(!own));
        name.map_or(message!("friend"), |name| Message::verbatim(&format!("{name:.100}")))
    }

    fn title(self, color: Color, participant: &Participant, is_against_a_person: bool) -> Message {
        match participant {
            Participant::Person if is_against_a_person => {
                message!("player", number = self.session.seat(color) as usize + 1)
            }
            Participant::Person => message!("you"),
            Participant::BuiltIn(spec) => Vocabulary::opponent(spec),
            Participant::Guest(name) => Message::verbatim(name),
        }
    }

    pub(super) fn name_of_seat(self, seat: Seat) -> Message {
        let is_black = self.session.seat(Color::Black) == seat;
        self.name_of_player(if is_black { Color::Black } else { Color::White })
    }

    /// The result of the game in play, once it has one. To a person who had one side, it is "You won".
    pub fn result(self) -> Option<Message> {
        let (session, words, own) = (self.session, self.words, self.session.own_color());
        let outcome = session.game().outcome().map(|outcome| words.outcome(&outcome, own));
        outcome.or_else(|| session.recorded_result().map(|it| words.verdict(it, own)))
    }

    /// Whose turn it is, or the result, which stays on show during a replay.
    pub fn state(self) -> Message {
        let (session, position) = (self.session, self.session.game().position());
        let color = self.words.color(position.to_move());
        if let Some(mistake) = session.refuted() {
            return message!("refutation", square = self.words.name_of(mistake.played()));
        }
        match (session.replay(), self.result(), session.side_against_friend()) {
            (Some(_), None, _) => message!("replay"),
            (Some(_), Some(result), _) => message!("replay-of", result = result),
            (None, Some(result), _) => result,
            _ if session.is_dealing() => message!("dealing"),
            (.., Some(own)) if own == position.to_move() => message!("your-move"),
            (.., Some(_)) => message!("friends-move", friend = self.friend()),
            _ if session.is_paused() => message!("paused"),
            _ if session.thought().is_some() => message!("thinks", color = color),
            _ if position.in_opening() => message!("to-place", color = color),
            _ => message!("to-move", color = color),
        }
    }

    /// Whether a variation is being played, the main line's recorded result where the state does not
    /// give it, and the handicap.
    pub fn terms(self) -> Vec<Message> {
        let (session, words) = (self.session, self.words);
        let variation = session.plays_a_variation().then(|| message!("in-a-variation"));
        let is_stated = matches!(session.mode(), Mode::Game | Mode::Replay) && variation.is_none();
        let result = session.record().recorded_result().filter(|_| !is_stated);
        let result = result.filter(|_| !session.record().end().position().is_over());
        let result = result.map(|it| message!("recorded-result", result = words.verdict(it, None)));
        let handicap = session.game().handicap().map(|it| words.handicap(it));
        [variation, result, handicap].into_iter().flatten().collect()
    }

    /// Whether the position on show is on the main line, and its opening.
    pub fn place_in_record(self) -> Message {
        match (self.session.is_in_variation(), self.session.opening_name().map(Vocabulary::opening))
        {
            (true, Some(opening)) => message!("variation-of", opening = opening),
            (true, None) => message!("variation"),
            (false, opening) => opening.unwrap_or(message!("main-line")),
        }
    }

    /// Says that this side has had to pass.
    pub fn pass(self, color: Color) -> Message {
        message!("passed", color = self.words.color(color))
    }

    /// The title and the text of a question.
    pub fn question(self, question: Question) -> (Message, Message) {
        match question {
            Question::Elect(winner) => {
                let (winner, color) = (self.name_of_seat(winner), self.words.color(Color::Black));
                (message!("toss"), message!("election", winner = winner, color = color))
            }
            Question::Resign(color) => {
                (message!("ask-resign"), message!("resignation", color = self.words.color(color)))
            }
            Question::Diverged => (message!("ask-diverged"), message!("diverged")),
            Question::Resume => (message!("ask-resume"), self.last_game()),
            Question::Abandon if self.session.record().is_annotated() => {
                (message!("ask-leave"), message!("is-annotated"))
            }
            Question::Abandon => (message!("ask-leave"), message!("is-unfinished")),
        }
    }

    fn last_game(self) -> Message {
        let (session, game) = (self.session, self.session.game());
        let state = match game.placements() {
            _ if session.mode() == Mode::Editor => "editor",
            _ if session.record().is_annotated() => "annotated",
            _ if session.mode() == Mode::Study => "study",
            0 if game.undone().is_empty() => "set-up",
            0 => "undone",
            _ => "stopped",
        };
        message!(
            "last-game",
            size = game.size().to_string(),
            state = state,
            moves = game.placements()
        )
    }
}
