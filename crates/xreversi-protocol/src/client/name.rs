//! Another program's name as a player, for the front ends. This is not public API.

use crate::protocol::Protocol;

/// The parts of `gtp:COMMAND` or `nboard:depth=12:COMMAND`.
#[derive(Clone, Copy, Debug)]
pub struct EngineName<'a> {
    /// What it speaks.
    pub protocol: Protocol,
    /// Those that are for it alone.
    pub limits: Option<&'a str>,
    /// What starts it.
    pub command: &'a str,
}

impl<'a> EngineName<'a> {
    /// `None` if the name does not start with a protocol.
    pub fn split(name: &'a str) -> Option<Self> {
        let (family, rest) = name.split_once(':')?;
        let protocol = match family.to_ascii_lowercase().as_str() {
            "gtp" => Protocol::Gtp,
            "nboard" => Protocol::Nboard,
            _ => return None,
        };
        let has_limits = ["depth=", "time="].iter().any(|name| rest.starts_with(name));
        Some(match rest.split_once(':').filter(|_| has_limits) {
            Some((limits, command)) => Self { protocol, limits: Some(limits), command },
            None => Self { protocol, limits: None, command: rest },
        })
    }
}
