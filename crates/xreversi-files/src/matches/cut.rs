//! Telling a game that a kill cut short from text that is someone else's, and must not be dropped.

use xreversi_core::{BoardSize, Color, Game, Opening};
use xreversi_formats::{Ending, Format, Reader, Verdict};

use super::heading::Heading;
use super::text_of;

/// Whether `text` is less than one game, and begins as the match's next would, up to where its
/// result makes a difference.
pub(super) fn is_ours(text: &[u8], heading: &Heading, first_color: Color, format: Format) -> bool {
    let found = without_release(text);
    let begins_so = |size| {
        let mut record = heading.over(Game::new(size, Opening::Modern), first_color);
        let [Some(one), Some(other)] = Color::ALL.map(|winner| {
            record.set_result(Some(Verdict::win(winner, Ending::Forfeit)));
            text_of(&record, format).map(|text| without_release(text.as_bytes()))
        }) else {
            return false;
        };
        let certain = one.iter().zip(&other).take_while(|(one, other)| one == other);
        certain.zip(&found).all(|((expected, _), found)| expected == found)
    };
    BoardSize::all().any(begins_so) && !Reader::new(text).skip(1).any(|game| game.is_ok())
}

/// An earlier release may have begun the match, and SGF names it.
fn without_release(text: &[u8]) -> Vec<u8> {
    const BEFORE: &[u8] = b"AP[XReversi:";
    let start = text.windows(BEFORE.len()).position(|it| it == BEFORE).map(|at| at + BEFORE.len());
    let (head, rest) = text.split_at(start.unwrap_or(text.len()));
    head.iter().chain(rest.iter().skip_while(|&&byte| byte != b']')).copied().collect()
}
