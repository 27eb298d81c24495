//! The cards of My games, remembered so that a list need not replay every game.
//!
//! Each line has a hash of a game's text and of this release, and the game's card as JSON. A file
//! that is missing, damaged or out of date costs only time.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use xreversi_session::{Card, Entry};

const NAME: &str = ".cards";

#[derive(Default)]
pub(super) struct CardCache(HashMap<u64, Card>);

fn key(sgf: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((env!("CARGO_PKG_VERSION"), sgf))
}

impl CardCache {
    pub(super) fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(NAME)).unwrap_or_default();
        Self(text.lines().flat_map(serde_json::from_str).collect())
    }

    pub(super) fn write<'a>(folder: &Path, entries: impl Iterator<Item = &'a Entry>) {
        let lines = entries.flat_map(|it| serde_json::to_string(&(key(&it.sgf), &it.card)));
        let _ = fs::write(folder.join(NAME), lines.collect::<Vec<_>>().join("\n"));
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn take(&mut self, sgf: &str) -> Option<Card> {
        self.0.remove(&key(sgf))
    }
}
