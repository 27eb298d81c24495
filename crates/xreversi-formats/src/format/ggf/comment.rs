//! Our private properties inside GGF's comment: `XReversi:1|EV=Open|XRH=white:5`.
//!
//! The number is the version, which the other formats have as the first of the properties. Every
//! later release must read what this one writes.

use percent_encoding::{percent_decode_str, percent_encode_byte};

use crate::error::{Fault, malformed};
use crate::format::private;
use crate::text::quoted;

const SIGNATURE: &str = "XReversi";
/// What would end the item, the comment or the game, since GGF has no escapes of its own.
const RESERVED: &[u8] = b"%|[];";

pub(super) struct Comment(Vec<(String, String)>);

impl Comment {
    /// `None` for anyone else's comment.
    pub(super) fn read(text: &str) -> Result<Option<Self>, Fault> {
        let text = text.replace('\n', " ");
        let Some((head, items)) = text.split_once('|') else { return Ok(None) };
        let ours =
            head.trim().split_once(':').filter(|(name, _)| name.eq_ignore_ascii_case(SIGNATURE));
        let Some(version) = ours.and_then(|(_, version)| version.parse().ok()) else {
            return Ok(None);
        };
        private::check_version(version)?;
        let read_item = |item: &str| {
            let damaged = || malformed!("{} in CO is not like NAME=value", quoted(item));
            let (name, value) = item.split_once('=').ok_or_else(damaged)?;
            let value = percent_decode_str(value).decode_utf8().map_err(|_| damaged())?;
            Ok((name.trim().to_ascii_uppercase(), value.into()))
        };
        items.split('|').map(read_item).collect::<Result<_, _>>().map(|items| Some(Self(items)))
    }

    pub(super) fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(item, _)| item == name).map(|(_, value)| value.clone())
    }

    pub(super) fn write(version: u32, items: &[(&str, String)]) -> String {
        let mut out = format!("{SIGNATURE}:{version}");
        for (name, value) in items {
            out.extend(["|", name, "="]);
            for c in value.chars() {
                match u8::try_from(c) {
                    Ok(byte) if RESERVED.contains(&byte) => out.push_str(percent_encode_byte(byte)),
                    _ => out.push(c),
                }
            }
        }
        out
    }
}
