//! What a kept game says of its place in the library, and how two copies of a game are told apart.

use serde::{Deserialize, Serialize};
use xreversi_core::Move;
use xreversi_formats::Record;

/// The property of the record that holds the [`Stamp`], as JSON.
const PROPERTY: &str = "XRL";
/// The format of the [`Stamp`].
const VERSION: u32 = 1;

/// Every later release must read what this one writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stamp {
    version: u32,
    /// `None` in a window's own copy of a game that is not kept yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    /// When the game last changed, in milliseconds since 1970.
    pub(crate) time: u64,
    /// In a window's own copy: the fingerprint that the game had when it was last read or written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) base: Option<String>,
    /// In a window's own copy: the moves that the game already had, from some other window.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) borrowed: Vec<Move>,
}

impl Stamp {
    pub(crate) fn new(id: Option<String>, time: u64) -> Self {
        Self { version: VERSION, id, time, ..Self::default() }
    }

    pub(crate) fn of(record: &Record) -> Option<Self> {
        let stamp: Self = serde_json::from_str(record.property(PROPERTY)?).ok()?;
        // An id names a file, and may come from anyone's.
        Some(stamp).filter(|it| it.version == VERSION && it.id.as_deref().is_none_or(is_id))
    }

    /// Takes the stamp out of a record. One that cannot be read costs only itself.
    pub(crate) fn take_from(record: &mut Record) -> Option<Self> {
        let stamp = Self::of(record);
        record.set_property(PROPERTY, None);
        stamp
    }

    pub(crate) fn put_on(&self, record: &mut Record) {
        record.set_property(PROPERTY, serde_json::to_string(self).ok().as_deref());
    }
}

fn is_id(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// FNV-1a, as 16 hexadecimal digits. The standard library's hashes may change between releases.
pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = parts.into_iter().flat_map(str::bytes).fold(0xcbf2_9ce4_8422_2325, step);
    format!("{hash:016x}")
}

/// The digest of a game, without what changes when it is only looked at: its clocks, its cursor, a
/// forced pass at its end, and the release that wrote it.
pub(crate) fn fingerprint(record: &Record) -> String {
    let mut record = record.clone();
    if record.end().position().must_pass() && record.recorded_result().is_none() {
        let mut game = record.game();
        if game.redo().is_some() || game.play(Move::Pass).is_ok() {
            record.set_game(&game);
        }
    }
    record.clocks = None;
    record.set_cursor(record.end().id());
    let sgf = record.to_sgf();
    let (head, rest) = sgf.split_once("AP[").unwrap_or(("", &sgf));
    digest([head, rest.split_once(']').map_or(rest, |(_release, rest)| rest)])
}
