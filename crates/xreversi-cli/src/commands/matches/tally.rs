//! The games of a match that count: those of the pairs that have ended.

use anyhow::Result;
use xreversi_ai::{MatchGame, Standing};
use xreversi_formats::Record;

use crate::sink::Sink;

/// The standing and the file, which always hold the same games.
pub struct Tally {
    standing: Standing,
    sink: Option<Sink>,
    /// The games of the pair that is under way.
    waiting: Vec<MatchGame>,
    /// Of the whole match. If it is odd, the last game is a pair by itself.
    games: u64,
}

impl Tally {
    pub fn new(games: u64, standing: Standing, sink: Option<Sink>) -> Self {
        Self { standing, sink, waiting: Vec::new(), games }
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The first pair replaces an old file, and each later one is added to it.
    pub fn add(&mut self, game: &MatchGame, record: impl Fn(&MatchGame) -> Record) -> Result<()> {
        self.waiting.push(game.clone());
        // A resumed match may begin with the second game of a pair.
        let played = self.standing.games() + self.waiting.len() as u64;
        if !played.is_multiple_of(2) && played < self.games {
            return Ok(());
        }
        if let Some(mut sink) = self.sink.take() {
            sink.write(self.waiting.iter().map(record))?;
            self.sink = Some(sink.commit()?);
        }
        for game in self.waiting.drain(..) {
            self.standing.add(&game);
        }
        Ok(())
    }
}
