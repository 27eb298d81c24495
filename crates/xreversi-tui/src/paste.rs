//! Telling a paste from typing, where the terminal sends both as keys.

use std::io;
use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};

/// Nobody types two keys within this, and no held key repeats within it.
const BETWEEN_KEYS: Duration = Duration::from_millis(5);
/// A long paste comes in pieces, with up to this between them.
const BETWEEN_PIECES: Duration = Duration::from_millis(100);
/// The longest name of a move, as in `k12`.
const LONGEST_MOVE: usize = 3;

/// `first` and the keys that follow it faster than anyone types, as one [`Event::Paste`] if they
/// are one, and otherwise as they came. `within` gives the next event, if it comes in that time.
pub(crate) fn gather(
    first: Event,
    mut within: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let (mut events, mut text, mut is_paste) = (Vec::new(), String::new(), false);
    let mut next = Some(first);
    while let Some(event) = next.take_if(|event| is_in_burst(event, &text)) {
        text.extend(event.as_key_press_event().and_then(character));
        is_paste = is_paste || is_more_than_typing(&text);
        if !is_paste {
            events.push(event);
        }
        next = within(if is_paste { BETWEEN_PIECES } else { BETWEEN_KEYS })?;
    }
    if is_paste {
        events = vec![Event::Paste(text)];
    }
    events.extend(next);
    Ok(events)
}

/// Once there is `text`, neither the release of a key nor a nudge of the mouse ends it.
fn is_in_burst(event: &Event, text: &str) -> bool {
    match event {
        Event::Key(key) if key.is_press() => character(*key).is_some(),
        Event::Key(_) => !text.is_empty(),
        Event::Mouse(mouse) => mouse.kind == MouseEventKind::Moved && !text.is_empty(),
        _ => false,
    }
}

fn character(key: KeyEvent) -> Option<char> {
    // Both at once is AltGr, which types ordinary characters.
    let is_shortcut =
        key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(c) if !is_shortcut => Some(c),
        // A line feed comes as Ctrl and Return.
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

/// Keys also pile up while we are busy, but then they are one move, or one key held down.
fn is_more_than_typing(text: &str) -> bool {
    let text = text.trim();
    text.chars().nth(LONGEST_MOVE).is_some() && text.chars().any(|c| !text.starts_with(c))
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use ratatui::crossterm::event::KeyEventKind;

    use super::*;

    /// As a Windows console gives them: each key is pressed and released.
    fn keys(text: &str) -> Vec<Event> {
        let key = |c| match c {
            '\r' => (KeyCode::Enter, KeyModifiers::NONE),
            '\n' => (KeyCode::Enter, KeyModifiers::CONTROL),
            '\x11' => (KeyCode::Char('q'), KeyModifiers::CONTROL),
            '[' | ']' => (KeyCode::Char(c), KeyModifiers::CONTROL | KeyModifiers::ALT),
            _ => (KeyCode::Char(c), KeyModifiers::NONE),
        };
        let strokes = |(code, modifiers)| {
            [KeyEventKind::Press, KeyEventKind::Release]
                .map(|kind| Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
        };
        text.chars().map(key).flat_map(strokes).collect()
    }

    /// What the game is given, if the keys of each piece come together, `gap` ms after the last.
    fn received(pieces: &[&str], gap: u64) -> Vec<Event> {
        let timed = |piece: &&str| {
            (0..).zip(keys(piece)).map(|(n, key)| (if n == 0 { gap } else { 0 }, key))
        };
        let (mut coming, mut all): (VecDeque<_>, _) =
            (pieces.iter().flat_map(timed).collect(), Vec::new());
        while let Some((_, first)) = coming.pop_front() {
            let within = |time| {
                let is_due =
                    coming.front().is_some_and(|next| Duration::from_millis(next.0) <= time);
                Ok(is_due.then(|| coming.pop_front().unwrap().1))
            };
            all.extend(gather(first, within).unwrap());
        }
        all
    }

    #[test]
    fn a_burst_of_keys_is_a_paste() {
        let paste = |text: &str| vec![Event::Paste(text.into())];
        assert_eq!(received(&["f5d6"], 0), paste("f5d6"));
        assert_eq!(received(&["1. f5 d6\r", "2. c3\n"], 50), paste("1. f5 d6\n2. c3\n"));
        assert_eq!(received(&["(;GM[2])\x11"], 0), [paste("(;GM[2])"), keys("\x11")].concat());
    }

    #[test]
    fn typing_stays_keys() {
        for pieces in [&["f", "5", "\r", "d", "6", "\r"][..], &["k12\r"], &["56"], &["<<<<<<"]] {
            assert_eq!(received(pieces, 30), keys(&pieces.concat()));
        }
    }
}
