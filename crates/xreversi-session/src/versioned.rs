//! Stored JSON that carries the number of its format.

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Why stored [`Settings`](crate::Settings) or [`Progress`](crate::Progress) were not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The text is in this later format, and is best left as it is.
    #[error("it is from a later XReversi (format {0})")]
    Later(u64),
    /// The text is damaged; holds the reason.
    #[error("{0}")]
    Damaged(String),
}

/// Reads a JSON object whose key `version` is `known`.
pub(crate) fn read_versioned<T: DeserializeOwned>(
    bytes: &[u8],
    known: u64,
    most_bytes: usize,
) -> Result<T, LoadError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Versioned {
        version: Option<u64>,
    }

    if bytes.len() > most_bytes {
        let cause = format!("it is longer than the limit of {} KiB", most_bytes >> 10);
        return Err(LoadError::Damaged(cause));
    }
    // The message may quote any amount of the file.
    let damaged =
        |error: serde_json::Error| LoadError::Damaged(format!("{:.200}", error.to_string()));
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let text = std::str::from_utf8(bytes).map_err(|it| LoadError::Damaged(it.to_string()))?;
    match serde_json::from_str::<Versioned>(text).map_err(damaged)?.version {
        Some(version) if version == known => serde_json::from_str(text).map_err(damaged),
        Some(later) if later > known => Err(LoadError::Later(later)),
        _ => Err(LoadError::Damaged("it has no version".into())),
    }
}

/// A field with its default is left out of the text.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
