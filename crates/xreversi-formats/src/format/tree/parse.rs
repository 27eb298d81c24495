//! Splitting SGF or GGF into games, nodes and properties.
//!
//! The SGF crates that exist parse a whole file at once. This reads one game at a time, and can
//! go on after a damaged one.

use std::io::Read;

use super::{GameTree, Syntax, color};
use crate::error::{Fault, malformed};
use crate::format::between::Between;
use crate::limit::Limit;
use crate::source::Source;
use crate::text::quoted;

/// The next game and its first line. Text between games is skipped, unless it holds one.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    syntax: Syntax,
) -> Option<(u64, Result<GameTree, Fault>)> {
    let (mut lost_start, mut between) = (None, Between::default());
    source.is_game_open = true;
    source.begin_game();
    while source.peek().is_some() && after_opening(source).is_none() {
        // A property out here belongs to a game that must not vanish without a word.
        if matches!(source.ahead(3), [b';' | b']', b'B' | b'W' | b'b' | b'w', b'[']) {
            lost_start.get_or_insert(source.line());
        }
        // A server's archive has a count before each game, which is not worth keeping.
        source.has_skipped_text |=
            source.peek().is_some_and(|it| it.is_ascii_alphabetic() || !it.is_ascii());
        between.take(source);
    }
    if let Some(line) = lost_start {
        return Some((
            line,
            Err(malformed!("there are moves outside any game; is a \"(;\" missing?")),
        ));
    }
    if let Some((line, fault)) = between.stray_game() {
        return Some((line, Err(fault)));
    }
    let line = source.line();
    source.begin_game();
    source.next()?;
    let tree = read_tree(source, syntax);
    source.is_game_open = tree.is_err();
    while tree.is_err() && !may_be_at_root(source, syntax) && source.next().is_some() {}
    Some((line, tree))
}

/// What follows `(;`, if that is next.
fn after_opening<R: Read>(source: &mut Source<R>) -> Option<&[u8]> {
    if source.peek() != Some(b'(') {
        return None;
    }
    Some(source.ahead(64)[1..].trim_ascii_start().strip_prefix(b";")?.trim_ascii_start())
}

fn starts_with(text: &[u8], names: &[&str]) -> bool {
    let starts = |name: &&str| {
        text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    };
    names.iter().any(starts)
}

/// Whether a game, and not a variation, starts here. Only a root has these properties.
fn is_at_root<R: Read>(source: &mut Source<R>, syntax: Syntax) -> bool {
    let is_root = |first: &[u8]| starts_with(first, &["GM[", "FF[", "CA[", "AP[", "SZ[", "ST["]);
    after_opening(source).is_some_and(|first| syntax == Syntax::Ggf || is_root(first))
}

/// Where to go on after a damaged game. A variation taken for a game is only one more error, but
/// a game taken for a variation would be lost without a word.
fn may_be_at_root<R: Read>(source: &mut Source<R>, syntax: Syntax) -> bool {
    let is_root = |first: &[u8]| {
        first.first().is_some_and(u8::is_ascii_alphabetic) && !starts_with(first, &["B[", "W["])
    };
    after_opening(source).is_some_and(|first| syntax == Syntax::Ggf || is_root(first))
}

fn read_tree<R: Read>(source: &mut Source<R>, syntax: Syntax) -> Result<GameTree, Fault> {
    let unfinished = || malformed!("the game is cut short: it has no closing bracket");
    let (mut tree, mut main_line) = (GameTree::default(), None);
    // The node that the next one follows, and the same at each bracket that is open.
    let (mut last, mut forks, mut opens_bracket) = (0, vec![0], true);
    let (mut letters, mut value, mut has_name) = (String::new(), Vec::new(), false);
    while !forks.is_empty() {
        if is_at_root(source, syntax) {
            return Err(unfinished());
        }
        let mut start_node = |tree: &mut GameTree, opens_bracket: &mut bool| {
            tree.restore_originals();
            last = tree.start_node(last, std::mem::take(opens_bracket));
        };
        match source.next().ok_or_else(unfinished)? {
            letter if letter.is_ascii_alphanumeric() => letters.push(letter.into()),
            blank if blank.is_ascii_whitespace() => {}
            b'[' => {
                if !letters.is_empty() {
                    shorten(&mut letters);
                    if opens_bracket || syntax == Syntax::Ggf && color(&letters).is_some() {
                        start_node(&mut tree, &mut opens_bracket);
                    }
                    tree.start_property(&letters);
                    letters.clear();
                } else if !has_name {
                    return Err(malformed!("a value on line {} has no name", source.line()));
                }
                has_name = true;
                value.clear();
                read_value(source, syntax, &mut value).ok_or_else(unfinished)?;
                tree.push_value(&String::from_utf8_lossy(&value));
            }
            b';' if letters.is_empty() => {
                if syntax == Syntax::Sgf || tree.nodes.is_empty() {
                    start_node(&mut tree, &mut opens_bracket);
                }
                has_name = false;
            }
            b'(' if letters.is_empty() => {
                Limit::Nesting.check(forks.len())?;
                forks.push(last);
                opens_bracket = true;
            }
            b')' if letters.is_empty() => {
                main_line.get_or_insert(tree.nodes.len());
                (last, opens_bracket) = (forks.pop().unwrap_or_default(), false);
            }
            other => {
                let mut stray = [letters.as_bytes(), &[other]].concat();
                source.take_while(|byte| byte & 0xc0 == 0x80, |byte| stray.push(byte));
                let stray = quoted(&String::from_utf8_lossy(&stray));
                return Err(malformed!("{stray} on line {} is not a property", source.line()));
            }
        }
    }
    tree.restore_originals();
    Ok(GameTree { main_line: main_line.unwrap_or_default(), ..tree })
}

/// Old files spell names out, as in `PlayerBlack`, and only the capitals count. A name with none
/// has just been put in lower case.
fn shorten(name: &mut String) {
    if name.bytes().any(|letter| letter.is_ascii_uppercase()) {
        name.retain(|letter| !letter.is_ascii_lowercase());
    }
    name.make_ascii_uppercase();
}

/// Reads up to the closing bracket. `None` if there is none.
fn read_value<R: Read>(source: &mut Source<R>, syntax: Syntax, value: &mut Vec<u8>) -> Option<()> {
    loop {
        if syntax == Syntax::Ggf
            && after_opening(source).is_some_and(|first| starts_with(first, &["GM["]))
        {
            return None;
        }
        match source.next()? {
            b']' => return Some(()),
            b'\\' if syntax == Syntax::Sgf => {
                value.extend(Some(source.next()?).filter(|&byte| byte != b'\n'))
            }
            byte => value.push(byte),
        }
    }
}
