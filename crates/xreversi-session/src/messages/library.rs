//! Kept games, and files of games.

use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::Collection;

use super::{Message, Vocabulary};
use crate::entry::Card;
use crate::library::admission::Admission;
use crate::play::seats::named_in_record;

/// A kept game as a line of a list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// Who had black and white.
    pub players: [Message; 2],
    /// The discs, who won, or how far the game has come.
    pub result: Message,
    /// The event and the opening, where it has them.
    pub about: Vec<Message>,
}

impl Listing {
    /// The listing of the game with this card.
    pub fn of(card: &Card, words: Vocabulary) -> Self {
        let name = |color: Color| card.players[color as usize].as_deref();
        let player =
            |color: Color| match [color, !color].map(|it| name(it).and_then(named_in_record)) {
                [Some(Participant::BuiltIn(spec)), _] => Vocabulary::opponent(&spec),
                [Some(_), Some(Participant::BuiltIn(_))] => message!("you"),
                [Some(_), _] => message!("player", number = color as usize + 1),
                [None, _] => name(color).map_or(words.color(color), Message::verbatim),
            };
        let result = match card.winner {
            _ if card.score.is_empty() => message!("after-move", number = card.placements),
            Some(winner) if !card.score.contains('-') => {
                message!("won", color = words.color(winner))
            }
            _ => Message::verbatim(&card.score),
        };
        let event = card.event.as_deref().map(Message::verbatim);
        let about = event.into_iter().chain(card.opening.as_deref().map(Vocabulary::opening));
        Self { players: Color::ALL.map(player), result, about: about.collect() }
    }
}

impl Message {
    /// What came of keeping or restoring some games.
    pub fn of_admission(admission: &Admission) -> Self {
        let Admission { entries, known, too_long, progress, unread_progress } = admission;
        let some = |id, count: usize| (count > 0).then(|| message!(id, count = count));
        message!("games-added", count = entries.len())
            .then(some("games-known", *known))
            .then(some("games-too-long", *too_long))
            .then(progress.as_ref().map(|_| message!("progress-restored")))
            .then(
                unread_progress
                    .as_ref()
                    .map(|it| message!("progress-unread", cause = it.to_string())),
            )
    }

    /// The title and the text of a notice, if a list has had to leave games out.
    pub fn of_damage(games: &Collection) -> Option<(Self, Self)> {
        let text = message!(
            "games-left-out",
            count = games.damaged(),
            first = games.first_damage()?.to_string()
        );
        Some((message!("damaged-games"), text))
    }

    /// What to say when the game on show turns out to be deleted.
    pub fn of_deletion() -> Self {
        message!("game-deleted")
    }
}
