//! Transcripts, board strings and OBF. `xreversi-core` reads them, once OBF's scores are cut off.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use xreversi_core::{BoardSize, Move, Transcripts};

use crate::Record;
use crate::reader::Found;
use crate::source::Source;
use crate::text::decode;

pub(crate) struct Lines<R: Read> {
    games: Transcripts<WithoutScores<R>>,
    notes: Arc<Notes>,
}

/// What passes between the games and their lines, with `Transcripts` in the middle.
#[derive(Default)]
struct Notes {
    had_scores: AtomicBool,
    game_ended: AtomicBool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: Source<R>, size: BoardSize) -> Self {
        let notes = Arc::default();
        let lines = WithoutScores { source, notes: Arc::clone(&notes) };
        Self { games: Transcripts::new(lines, size), notes }
    }

    pub(crate) fn next(&mut self) -> Option<Found> {
        let game = self.games.next()?;
        self.notes.game_ended.store(true, Ordering::Relaxed);
        Some(match game {
            Ok(game) => {
                let had_annotations = self.notes.had_scores.load(Ordering::Relaxed);
                (None, Ok(Record { had_annotations, ..Record::new(game) }))
            }
            Err(error) => (Some(error.line() as u64), Err(error.into())),
        })
    }
}

struct WithoutScores<R> {
    source: Source<R>,
    notes: Arc<Notes>,
}

impl<R: Read> Iterator for WithoutScores<R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        // A game ends only at the first line of the next, so the count runs one line ahead.
        if self.notes.game_ended.swap(false, Ordering::Relaxed) || self.source.line() == 2 {
            self.source.begin_game();
        }
        self.source.peek()?;
        let bytes = self.source.rest_of_line();
        if self.source.has_failed() {
            return None;
        }
        let mut line = String::from_utf8(bytes)
            .unwrap_or_else(|error| decode(error.as_bytes(), None).into_owned());
        if let Some((position, items)) = line.split_once(';')
            && are_scores(items)
        {
            self.notes.had_scores.store(true, Ordering::Relaxed);
            line.truncate(position.len());
        }
        Some(line)
    }
}

/// Whether the text after a board is OBF's `A1:+10; +4; --:-127;`, rather than moves to play.
fn are_scores(items: &str) -> bool {
    let is_score = |item: &str| {
        let (m, score) = item.split_once(':').unwrap_or(("--", item));
        m.parse::<Move>().is_ok() && score.trim().parse::<f64>().is_ok()
    };
    let items = items.split(['%', '#']).next().unwrap_or(items);
    let mut items = items.split(';').map(str::trim).filter(|item| !item.is_empty()).peekable();
    items.peek().is_some() && items.all(is_score)
}
