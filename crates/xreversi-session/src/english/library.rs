//! Kept games in words: a line of the list, the words that find it, and the name of its file.

use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::{Record, printable};

use super::Vocabulary;
use crate::library::admission::Admission;
use crate::library::entry::{Card, TooLong};
use crate::play::seats::named_in_record;

/// A kept game as a line of a list. Its text is safe to print.
#[derive(Clone, Debug)]
pub struct Listing {
    pub players: [String; 2],
    /// The discs, who won, or how far the game has come.
    pub result: String,
    /// The event and the opening.
    pub about: String,
}

impl Listing {
    pub fn of(card: &Card, words: Vocabulary) -> Self {
        let names = titles(card.players.each_ref().map(Option::as_deref));
        let player = |color: Color| match &names[color as usize] {
            Some(name) => printable(name).into(),
            None => words.color(color).into(),
        };
        let result = match card.winner {
            _ if card.score.is_empty() => format!("move {}", card.placements),
            Some(winner) if !card.score.contains('-') => format!("{} won", words.color(winner)),
            _ => card.score.clone(),
        };
        let about: Vec<_> =
            card.event.iter().chain(&card.opening).map(|it| printable(it)).collect();
        Self { players: Color::ALL.map(player), result, about: about.join(", ") }
    }

    /// All that a search finds a game by. `won` and `lost` are said of a person who played the
    /// computer, and a colour's name is that of the winner.
    pub(crate) fn search_words(card: &Card, date: &str) -> String {
        let names = card.players.each_ref().map(Option::as_deref);
        let is_computer = |color: Color| {
            names[color as usize].and_then(named_in_record).is_some_and(|it| !it.is_person())
        };
        let result = match card.winner {
            None if card.score.is_empty() => "unfinished",
            None => "draw",
            Some(Color::Black) => "black blue",
            Some(Color::White) => "white yellow",
        };
        let is_lost = card.winner.is_some_and(|it| is_computer(it) && !is_computer(!it));
        let fate = card.winner.map(|_| if is_lost { "lost loss" } else { "won wins" });
        let score = Some(card.score.as_str()).filter(|score| score.contains('-'));
        let (titles, size) = (titles(names), card.size.to_string());
        let texts = [&titles[0], &titles[1], &card.event, &card.opening].map(Option::as_deref);
        let facts = [Some(date), Some(&size), Some(result), fate, score];
        let words = names.into_iter().chain(texts).chain(facts).flatten();
        words.chain(card.is_annotated.then_some("annotated")).collect::<Vec<_>>().join("\n")
    }
}

/// The players of a record as the panel calls them.
fn titles(names: [Option<&str>; 2]) -> [Option<String>; 2] {
    let ours = names.map(|name| name.and_then(named_in_record));
    [0, 1].map(|side| match (&ours[side], &ours[1 - side]) {
        (Some(Participant::BuiltIn(spec)), _) => Some(spec.title()),
        (Some(_), Some(Participant::BuiltIn(_))) => Some("You".into()),
        (Some(_), _) => Some(format!("Player {}", side + 1)),
        (None, _) => names[side].map(String::from),
    })
}

/// A name for the file of one game, without its extension, as in `Ann-v-Level-3-2026-12-30`.
pub fn file_name(record: &Record, today: &str) -> String {
    // Any system allows letters, digits and hyphens, and no shell gives them a meaning.
    let plain = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Some(words.collect::<Vec<_>>().join("-").chars().take(24).collect::<String>())
            .filter(|text| !text.is_empty())
    };
    let [black, white] = titles(Color::ALL.map(|color| record.player(color)))
        .map(|name| name.as_deref().and_then(plain));
    let date = record.date.as_deref().and_then(plain).unwrap_or(today.into());
    match (black, white) {
        (None, None) => format!("game-{date}"),
        (black, white) => {
            format!(
                "{}-v-{}-{date}",
                black.unwrap_or("Black".into()),
                white.unwrap_or("White".into())
            )
        }
    }
}

/// What came of keeping or restoring some games.
pub fn admission_in_words(admission: &Admission) -> String {
    let games = |count| if count == 1 { "1 game".into() } else { format!("{count} games") };
    let mut text = format!("{} added to My games.", games(admission.entries.len()));
    if admission.known > 0 {
        text += &format!(" {} there already.", games(admission.known));
    }
    if admission.too_long > 0 {
        text += &format!(" {} left out: {TooLong}.", games(admission.too_long));
    }
    text
}

/// What to say when the game on show turns out to be deleted.
pub const GAME_DELETED: &str = "That game is deleted. My games can bring it back.";
