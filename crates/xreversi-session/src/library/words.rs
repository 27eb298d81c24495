//! The words that find a kept game, and the name of its file. They are the same in every language.

use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::Record;

use crate::entry::Card;
use crate::play::seats::named_in_record;

/// All that a search finds a game by. `won` and `lost` are said of a person who played the
/// computer, and a colour's name is that of the winner.
pub(super) fn search_words(card: &Card, date: &str) -> String {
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

/// The players of a record as an English list calls them.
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
