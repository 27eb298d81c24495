//! Transcripts and board strings. `xreversi-core` reads them, once OBF's scores are cut off.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use xreversi_core::{BoardSize, Transcripts};

use crate::error::Fault;
use crate::format::obf;
use crate::record::Record;
use crate::record::omission::{self, Omission};
use crate::source::Source;
use crate::text::decode;

pub(crate) struct TranscriptReader<R: Read> {
    games: Transcripts<WithoutScores<R>>,
    flags: Arc<SharedFlags>,
}

/// What passes between the games and their lines, with `Transcripts` in the middle.
#[derive(Default)]
struct SharedFlags {
    had_scores: AtomicBool,
    game_ended: AtomicBool,
}

impl<R: Read> TranscriptReader<R> {
    pub(crate) fn new(source: Source<R>, size: BoardSize) -> Self {
        let flags = Arc::default();
        let lines = WithoutScores { source, flags: Arc::clone(&flags) };
        Self { games: Transcripts::new(lines, size), flags }
    }

    /// The next game, and the line of its fault if it has one.
    pub(crate) fn next(&mut self) -> Option<(Option<u64>, Result<Record, Fault>)> {
        let game = self.games.next()?;
        self.flags.game_ended.store(true, Ordering::Relaxed);
        Some(match game {
            Ok(game) => {
                let had_annotations = self.flags.had_scores.load(Ordering::Relaxed);
                (None, Ok(Record { had_annotations, ..Record::new(game) }))
            }
            Err(error) => (Some(error.line() as u64), Err(error.into())),
        })
    }
}

struct WithoutScores<R> {
    source: Source<R>,
    flags: Arc<SharedFlags>,
}

impl<R: Read> Iterator for WithoutScores<R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        // A game ends only at the first line of the next, so the count runs one line ahead.
        if self.flags.game_ended.swap(false, Ordering::Relaxed) || self.source.line() == 2 {
            self.source.begin_game();
        }
        self.source.peek()?;
        let bytes = self.source.rest_of_line();
        if self.source.has_failed() {
            return None;
        }
        let mut line = String::from_utf8(bytes)
            .unwrap_or_else(|error| decode(error.as_bytes(), None).into_owned());
        if let Some(position) = obf::strip_scores(&line) {
            self.flags.had_scores.store(true, Ordering::Relaxed);
            line.truncate(position.len());
        }
        Some(line)
    }
}

/// Writes a game on a line. `assumed_size` is the board that a reader of the lines so far would
/// take the next one to be on.
pub(crate) fn write(
    record: &Record,
    assumed_size: &mut BoardSize,
    omissions: &mut Vec<Omission>,
) -> String {
    omissions.extend(omission::beyond_the_moves(record));
    let game = &record.game;
    if game.moves().is_empty() {
        // An empty line would not count as a game.
        format!("{}\n", game.start())
    } else if std::mem::replace(assumed_size, game.size()) == game.size() {
        format!("{game}\n")
    } else {
        format!("// {}\n{game}\n", game.size())
    }
}
