//! File names as people type them.

use std::path::{Path, PathBuf};

/// The path that was typed, in which `~` is the home folder.
pub(super) fn expand(text: &str) -> PathBuf {
    match (Path::new(text).strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

pub(super) fn for_saving(text: &str) -> PathBuf {
    let path = expand(text);
    if path.extension().is_none() && !path.is_dir() { path.with_extension("sgf") } else { path }
}

/// Adds as much as all the names that begin so have in common.
pub(super) fn complete(text: &mut String) {
    let (folder, begun) = text.split_at(text.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let Ok(entries) = expand(folder).join(".").read_dir() else { return };
    let rests = entries.flatten().filter_map(|entry| {
        let rest = entry.file_name().to_str()?.strip_prefix(begun)?.to_owned();
        Some(if entry.path().is_dir() { rest + "/" } else { rest })
    });
    let shared = |a: String, b: String| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|pair| pair.0).collect()
    };
    let more = rests.reduce(shared).unwrap_or_default();
    *text += &more;
}
