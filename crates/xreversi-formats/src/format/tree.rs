//! The `(;NAME[value]...)` syntax that SGF and GGF share.
//!
//! The SGF crates that exist parse a whole file at once. This reads one game at a time, and can
//! go on after a damaged one.

use std::borrow::Cow;
use std::io::Read;

use xreversi_core::Color;

use crate::error::{Fault, malformed};
use crate::limit::Limit;
use crate::source::Source;
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Sgf,
    /// GGF, which has no variations and no escapes.
    Ggf,
}

/// One value of a property. A property with several is repeated.
struct Property {
    node: u32,
    name: [u8; 4],
    value: std::ops::Range<u32>,
}

/// A game. Its nodes are numbered from 1 as they are written, so the main line comes first.
#[derive(Default)]
pub(crate) struct GameTree {
    properties: Vec<Property>,
    values: Vec<u8>,
    /// The parent of each node. The root's is 0.
    parents: Vec<u32>,
    /// How many of the nodes, and of the properties, are the main line's.
    main_line: (u32, usize),
}

/// A node as it is written.
pub(crate) struct SyntaxNode<'a> {
    pub(crate) number: u32,
    pub(crate) parent: u32,
    pub(crate) is_main: bool,
    properties: &'a [Property],
    tree: &'a GameTree,
}

impl SyntaxNode<'_> {
    pub(crate) fn properties(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.properties.iter().map(|property| (property.name(), self.tree.value(property)))
    }
}

impl GameTree {
    /// The node, the name and the value of each property of the main line.
    pub(crate) fn properties(&self) -> impl Iterator<Item = (u32, &str, Cow<'_, str>)> {
        self.main().iter().map(|property| (property.node, property.name(), self.value(property)))
    }

    /// Every node, each after its parent.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = SyntaxNode<'_>> {
        let mut rest = &self.properties[..];
        (1..).zip(&self.parents).map(move |(number, &parent)| {
            let properties;
            (properties, rest) = rest.split_at(rest.partition_point(|it| it.node <= number));
            SyntaxNode {
                number,
                parent,
                is_main: number <= self.main_line.0,
                properties,
                tree: self,
            }
        })
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.parents.len() > self.main_line.0 as usize
    }

    /// The first value of a property of the main line, on one line.
    pub(crate) fn text(&self, name: &str) -> Option<String> {
        let property = self.main().iter().find(|property| property.name() == name)?;
        Some(self.value(property).replace('\n', " "))
    }

    /// Whether the main line has a property with a value that is not among the `kept`.
    pub(crate) fn has_more_than(&self, kept: &[&[&str]]) -> bool {
        let is_kept =
            |property: &Property| kept.iter().any(|names| names.contains(&property.name()));
        self.main().iter().any(|property| !property.value.is_empty() && !is_kept(property))
    }

    fn main(&self) -> &[Property] {
        &self.properties[..self.main_line.1]
    }

    fn value(&self, property: &Property) -> Cow<'_, str> {
        let range = property.value.start as usize..property.value.end as usize;
        String::from_utf8_lossy(&self.values[range])
    }
}

impl Property {
    fn name(&self) -> &str {
        let len = self.name.iter().position(|&byte| byte == 0).unwrap_or(4);
        str::from_utf8(&self.name[..len]).unwrap_or_default()
    }
}

/// The next game and its first line. Text between games is skipped.
pub(crate) fn next<R: Read>(
    source: &mut Source<R>,
    syntax: Syntax,
) -> Option<(u64, Result<GameTree, Fault>)> {
    let mut lost_start = None;
    source.begin_game();
    while source.peek().is_some() && after_opening(source).is_none() {
        // A property out here belongs to a game that must not vanish without a word.
        if matches!(source.ahead(3), [b';' | b']', b'B' | b'W' | b'b' | b'w', b'[']) {
            lost_start.get_or_insert(source.line());
        }
        source.next();
    }
    if let Some(line) = lost_start {
        return Some((
            line,
            Err(malformed!("there are moves outside any game; is a \"(;\" missing?")),
        ));
    }
    let line = source.line();
    source.begin_game();
    source.next()?;
    let tree = read_tree(source, syntax);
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
    let (mut last, mut forks) = (0, vec![0]);
    let (mut letters, mut name) = (Vec::new(), None);
    while !forks.is_empty() {
        if is_at_root(source, syntax) {
            return Err(unfinished());
        }
        match source.next().ok_or_else(unfinished)? {
            letter if letter.is_ascii_alphanumeric() => letters.push(letter),
            blank if blank.is_ascii_whitespace() => {}
            b'[' => {
                if !letters.is_empty() {
                    name = Some(short_name(&letters));
                    letters.clear();
                }
                let name = name
                    .ok_or_else(|| malformed!("a value on line {} has no name", source.line()))?;
                let start = tree.values.len();
                read_value(source, syntax, &mut tree.values).ok_or_else(unfinished)?;
                let (node, end) = (tree.parents.len() as u32, tree.values.len() as u32);
                tree.properties.push(Property { node, name, value: start as u32..end });
            }
            b';' if letters.is_empty() => {
                tree.parents.push(last);
                (last, name) = (tree.parents.len() as u32, None);
            }
            b'(' if letters.is_empty() => {
                Limit::Nesting.check(forks.len())?;
                forks.push(last);
            }
            b')' if letters.is_empty() => {
                main_line.get_or_insert((tree.parents.len() as u32, tree.properties.len()));
                last = forks.pop().unwrap_or_default();
            }
            other => {
                letters.push(other);
                source.take_while(|byte| byte & 0xc0 == 0x80, |byte| letters.push(byte));
                let stray = quoted(&String::from_utf8_lossy(&letters));
                return Err(malformed!("{stray} on line {} is not a property", source.line()));
            }
        }
    }
    Ok(GameTree { main_line: main_line.unwrap_or_default(), ..tree })
}

/// Old files spell names out, as in `PlayerBlack`, and only the capitals count. A name with none
/// has just been put in lower case. No name that we know has four letters.
fn short_name(letters: &[u8]) -> [u8; 4] {
    let has_capitals = letters.iter().any(u8::is_ascii_uppercase);
    let counted = letters.iter().filter(|letter| !has_capitals || !letter.is_ascii_lowercase());
    let mut name = [0; 4];
    for (to, letter) in name.iter_mut().zip(counted) {
        *to = letter.to_ascii_uppercase();
    }
    name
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

/// The colour whose move a property of this name holds.
pub(super) fn color(name: &str) -> Option<Color> {
    match name {
        "B" => Some(Color::Black),
        "W" => Some(Color::White),
        _ => None,
    }
}

/// The name of the property that holds this colour's moves.
pub(super) fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}
