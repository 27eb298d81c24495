//! The `(;NAME[value]...)` syntax that SGF and GGF share: a game as it is written.

pub(crate) mod parse;

use std::ops::Range;

use percent_encoding::percent_decode_str;
use xreversi_core::Color;

use crate::text::printable;

/// Put before a name, this makes the property that follows it hold its values as they were, before
/// control characters were replaced. They are percent-encoded.
pub(super) const ORIGINAL: &str = "XRQ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Sgf,
    /// GGF, which has no escapes and no nodes. Each of its moves is taken to start one.
    Ggf,
}

/// A game. Its nodes are numbered from 0 as they are written, so the main line comes first.
#[derive(Default)]
pub(crate) struct GameTree {
    nodes: Vec<StoredNode>,
    properties: Vec<StoredProperty>,
    /// Ranges of `text`.
    values: Vec<Range<u32>>,
    text: String,
    /// How many of the nodes are the main line's.
    main_line: usize,
}

struct StoredNode {
    /// The root is its own.
    parent: u32,
    first_property: u32,
    opens_bracket: bool,
}

struct StoredProperty {
    name: Range<u32>,
    values: Range<u32>,
    is_original: bool,
}

/// A node as it is written.
#[derive(Clone, Copy)]
pub(super) struct SyntaxNode<'a> {
    pub(super) number: usize,
    pub(super) parent: usize,
    pub(super) is_main: bool,
    /// Whether a branch starts with it.
    pub(super) opens_bracket: bool,
    tree: &'a GameTree,
}

/// A property as it is written. It has at least one value.
#[derive(Clone, Copy)]
pub(super) struct SyntaxProperty<'a> {
    /// The property's place among all those of the game.
    pub(super) index: usize,
    pub(super) name: &'a str,
    tree: &'a GameTree,
}

impl<'a> SyntaxNode<'a> {
    pub(super) fn properties(self) -> impl Iterator<Item = SyntaxProperty<'a>> {
        let tree = self.tree;
        let first = |number: usize| {
            tree.nodes.get(number).map_or(tree.properties.len(), |it| it.first_property as usize)
        };
        (first(self.number)..first(self.number + 1)).map(move |index| SyntaxProperty {
            index,
            name: tree.slice(&tree.properties[index].name),
            tree,
        })
    }

    pub(super) fn find(self, name: &str) -> Option<SyntaxProperty<'a>> {
        self.properties().find(|property| property.name == name)
    }

    /// Itself and all the nodes that follow from it.
    pub(super) fn subtree(self) -> impl Iterator<Item = Self> {
        let below = self.tree.nodes_from(self.number + 1);
        [self].into_iter().chain(below.take_while(move |node| node.parent >= self.number))
    }

    /// The node that comes next in the same brackets.
    pub(super) fn next_in_sequence(self) -> Option<Self> {
        self.subtree().nth(1).filter(|next| !next.opens_bracket)
    }
}

impl<'a> SyntaxProperty<'a> {
    pub(super) fn values(self) -> impl Iterator<Item = &'a str> {
        let range = self.tree.properties[self.index].values.clone();
        range.map(move |at| self.tree.slice(&self.tree.values[at as usize]))
    }

    /// The property's value, unless it has several.
    pub(super) fn only_value(self) -> Option<&'a str> {
        let mut values = self.values();
        values.next().filter(|_| values.next().is_none())
    }

    /// Its first value, as a name: an editor may have wrapped the line.
    pub(super) fn text(self) -> String {
        let first = self.values().next().unwrap_or_default();
        if self.tree.properties[self.index].is_original {
            first.into()
        } else {
            first.replace('\n', " ")
        }
    }
}

impl GameTree {
    /// Every node, each after its parent.
    pub(super) fn nodes(&self) -> impl Iterator<Item = SyntaxNode<'_>> {
        self.nodes_from(0)
    }

    fn nodes_from(&self, first: usize) -> impl Iterator<Item = SyntaxNode<'_>> {
        (first..self.nodes.len()).map(|number| SyntaxNode {
            number,
            parent: self.nodes[number].parent as usize,
            is_main: number < self.main_line,
            opens_bracket: self.nodes[number].opens_bracket,
            tree: self,
        })
    }

    /// The properties of the main line, each with the number of its node.
    pub(super) fn main_properties(&self) -> impl Iterator<Item = (usize, SyntaxProperty<'_>)> {
        let nodes = self.nodes().take(self.main_line);
        nodes.flat_map(|node| node.properties().map(move |property| (node.number, property)))
    }

    /// The [text](SyntaxProperty::text) of the first such property of the main line.
    pub(super) fn text(&self, name: &str) -> Option<String> {
        self.main_properties().find(|(_, it)| it.name == name).map(|(_, property)| property.text())
    }

    /// The encoding that the game declares, unless all its text would be the same in any.
    pub(crate) fn needed_encoding(&self) -> Option<String> {
        (!self.text.is_ascii()).then(|| self.text("CA"))?
    }

    fn slice(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }

    fn store(&mut self, text: &str) -> Range<u32> {
        self.text.push_str(text);
        (self.text.len() - text.len()) as u32..self.text.len() as u32
    }

    fn start_node(&mut self, parent: usize, opens_bracket: bool) -> usize {
        // A node after a closing bracket is another branch, though it has no bracket.
        let opens_bracket = opens_bracket || parent + 1 != self.nodes.len();
        let first_property = self.properties.len() as u32;
        self.nodes.push(StoredNode { parent: parent as u32, first_property, opens_bracket });
        self.nodes.len() - 1
    }

    fn start_property(&mut self, name: &str) {
        self.restore_originals();
        let (name, first) = (self.store(name), self.values.len() as u32);
        self.properties.push(StoredProperty { name, values: first..first, is_original: false });
    }

    fn push_value(&mut self, value: &str) {
        let value = self.store(value);
        self.values.push(value);
        self.properties.last_mut().into_iter().for_each(|property| property.values.end += 1);
    }

    /// If the last property is an [`ORIGINAL`], gives its values to the one before. Those that
    /// another program has changed since stay as they are.
    fn restore_originals(&mut self) {
        let own = &self.properties[self.nodes.last().map_or(0, |it| it.first_property as usize)..];
        let [.., shown, last] = own else { return };
        if self.slice(&last.name).strip_prefix(ORIGINAL) != Some(self.slice(&shown.name)) {
            return;
        }
        for (to, from) in shown.values.clone().zip(last.values.clone()) {
            let encoded = self.slice(&self.values[from as usize]);
            let original = percent_decode_str(encoded).decode_utf8_lossy().into_owned();
            if printable(&original) == printable(self.slice(&self.values[to as usize])) {
                self.values[to as usize] = self.store(&original);
            }
        }
        self.properties.pop();
        self.properties.last_mut().into_iter().for_each(|property| property.is_original = true);
    }
}

/// The text of these nodes, which are all that follow from the first, without outer brackets.
/// `write` adds one node.
pub(super) fn branch_text<'a>(
    nodes: impl Iterator<Item = SyntaxNode<'a>>,
    mut write: impl FnMut(&mut String, SyntaxNode<'a>),
) -> String {
    let (mut text, mut open) = (String::new(), Vec::new());
    for (nth, node) in nodes.enumerate() {
        if nth > 0 && node.opens_bracket {
            while open.pop_if(|&mut first| first > node.parent).is_some() {
                text.push(')');
            }
            open.push(node.number);
            text.push('(');
        }
        write(&mut text, node);
    }
    text + &")".repeat(open.len())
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
pub(super) fn letter(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}
