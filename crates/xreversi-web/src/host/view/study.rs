//! The panel of a study.

use serde::Serialize;
use tsify::Tsify;
use xreversi_ai::Choice;
use xreversi_session::messages::{Message, Narrator, rating_text};

/// The moves of a best line that are listed.
const LONGEST_LINE: usize = 16;
/// In characters. A file's comment may have millions, which would stall the page.
const LONGEST_COMMENT: usize = 10_000;

/// At most this many characters, with an ellipsis if there are more.
pub(super) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Study {
    /// The opening, and whether this is a variation.
    place: Message,
    comment: String,
    /// The most characters that may be typed. None if the comment is cut, and so must not be saved.
    comment_limit: Option<usize>,
    /// The result, if the position on show is the end.
    outcome: Option<Message>,
    values: Vec<ScoredMove>,
    book: Vec<ScoredMove>,
    /// The position on show, to look for in a file of games.
    position: String,
}

#[derive(Debug, Serialize, Tsify)]
struct ScoredMove {
    name: String,
    score: String,
    /// The depth of the search, or none if the score is exact.
    depth: Option<u32>,
    replies: String,
}

impl Study {
    pub(super) fn of(narrator: Narrator, study: &xreversi_session::Study) -> Self {
        let (session, position) = (narrator.session, narrator.session.shown().position);
        let outcome = session.line().outcome().filter(|_| position.is_over());
        let whole = session.comment().unwrap_or_default();
        let comment = shortened(&whole, LONGEST_COMMENT);
        Self {
            place: narrator.place_in_record(),
            comment_limit: (comment == whole).then_some(LONGEST_COMMENT),
            comment,
            outcome: outcome.map(|outcome| narrator.words.outcome(&outcome, None)),
            values: study.values().iter().map(ScoredMove::of).collect(),
            book: session.book_moves().iter().map(ScoredMove::of).collect(),
            position: position.to_string(),
        }
    }
}

impl ScoredMove {
    fn of(choice: &Choice) -> Self {
        let replies = choice.line().iter().take(LONGEST_LINE).skip(1).map(ToString::to_string);
        Self {
            name: choice.best_move().to_string(),
            score: rating_text(choice, 7).unwrap_or_default().trim_start_matches('=').into(),
            depth: (!choice.is_exact()).then(|| choice.depth()),
            replies: replies.collect::<Vec<_>>().join(" "),
        }
    }
}
