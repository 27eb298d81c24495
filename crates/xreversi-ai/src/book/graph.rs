//! A book while it grows: its positions, linked by the moves between them.

use std::collections::{HashMap, HashSet};

use xreversi_core::{BoardSize, Move, Position};

use super::Book;
use super::entry::{self, Entry, SCALE, Scored};
use super::error::{BookError, Fault, MAX_BYTES};

/// What a line's every move adds to its cost, beside what the move loses. The less it is, the
/// deeper and narrower a book grows.
const PLY_COST: u32 = SCALE as u32 / 2;

#[derive(Clone, Debug)]
pub(super) struct Graph {
    size: BoardSize,
    nodes: Vec<Node>,
    /// Each position's number, by the hash of its canonical image.
    numbers: HashMap<u64, usize>,
    /// The nodes, each before all that it leads to.
    order: Vec<usize>,
    /// Whether nothing has changed since the last `negamax`.
    is_settled: bool,
}

#[derive(Clone, Debug)]
struct Node {
    packed: Box<[u8]>,
    /// Grows with every move: twice the discs, and one more unless the mover must pass.
    age: usize,
    depth: u8,
    /// One of each set of moves that mirror each other.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    m: Move,
    score: i16,
    target: Target,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Node(usize),
    /// A position that is not in the book, by its hash.
    Leaf(u64),
    End,
}

impl Node {
    fn value(&self) -> i16 {
        self.edges.iter().map(|edge| edge.score).max().unwrap_or_default()
    }
}

impl Graph {
    pub(super) fn of(book: &Book) -> Self {
        let mut graph = Self {
            size: book.size,
            nodes: Vec::new(),
            numbers: HashMap::new(),
            order: Vec::new(),
            is_settled: true,
        };
        for (position, entry) in book.entries() {
            graph.add(&position, entry.depth, &entry.moves(&position));
        }
        graph.negamax();
        graph
    }

    pub(super) fn to_book(&self) -> Result<Book, BookError> {
        if !self.is_settled {
            let mut settled = self.clone();
            settled.negamax();
            return settled.to_book();
        }
        let (mut bytes, length) = (Vec::new(), entry::key_length(self.size));
        for Node { packed, depth, edges, .. } in &self.nodes {
            let moves: Vec<_> = edges.iter().map(|edge| (edge.m, edge.score)).collect();
            Entry::write(&mut bytes, self.size, &packed[packed.len() - length..], *depth, &moves);
        }
        if bytes.len() > MAX_BYTES {
            return Err(Fault::TooLarge.into());
        }
        Book::from_entries(self.size, bytes.into())
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn size(&self) -> BoardSize {
        self.size
    }

    /// Whether the graph has this canonical position.
    pub(super) fn contains(&self, position: &Position) -> bool {
        self.numbers.contains_key(&position.stable_hash())
    }

    /// Takes another book's scores for a canonical position, if it searched deeper. A move that it
    /// leaves out is no better than its best.
    pub(super) fn deepen(&mut self, position: &Position, depth: u8, moves: &[Scored]) {
        let node = self.numbers.get(&position.stable_hash()).map(|&number| &mut self.nodes[number]);
        let best = moves.iter().map(|&(_, score)| score).max();
        let (Some(node), Some(best)) = (node.filter(|node| node.depth < depth), best) else {
            return;
        };
        for edge in &mut node.edges {
            let given = moves.iter().find(|(m, _)| *m == edge.m);
            edge.score = given.map_or(edge.score.min(best), |&(_, score)| score);
        }
        (node.depth, self.is_settled) = (depth, false);
    }

    /// Adds a canonical position. It counts for the others from the next
    /// [`negamax`](Self::negamax).
    pub(super) fn add(&mut self, position: &Position, depth: u8, moves: &[Scored]) {
        let (number, ways) = (self.nodes.len(), Vec::from_iter(entry::own_symmetries(position)));
        if *self.numbers.entry(position.stable_hash()).or_insert(number) != number {
            return;
        }
        let mut edges: Vec<Edge> = Vec::new();
        for &(m, score) in moves {
            let mirrors =
                |edge: &Edge| ways.iter().any(|&it| m.transformed(it, self.size) == edge.m);
            if !edges.iter().any(mirrors) {
                let next = entry::canonical(&position.after_unchecked(m)).0;
                let target =
                    if next.is_over() { Target::End } else { Target::Leaf(next.stable_hash()) };
                edges.push(Edge { m, score, target });
            }
        }
        let discs = self.size.squares() - position.empty_squares().len();
        let age = 2 * discs + usize::from(!position.must_pass());
        self.nodes.push(Node { packed: position.to_bytes().into(), age, depth, edges });
        self.order.push(number);
        self.is_settled = false;
    }

    /// Links every move that leads to a position of the book, whichever line added it, and scores
    /// it by that position's value.
    pub(super) fn negamax(&mut self) {
        if std::mem::replace(&mut self.is_settled, true) {
            return;
        }
        self.order.sort_by_key(|&number| self.nodes[number].age);
        for &number in self.order.iter().rev() {
            let mut edges = std::mem::take(&mut self.nodes[number].edges);
            for edge in &mut edges {
                if let Target::Leaf(hash) = edge.target
                    && let Some(&found) = self.numbers.get(&hash)
                {
                    edge.target = Target::Node(found);
                }
                if let Target::Node(next) = edge.target {
                    edge.score = -self.nodes[next].value();
                }
            }
            self.nodes[number].edges = edges;
        }
    }

    /// Up to `count` canonical positions that are not in the book: those that the cheapest lines
    /// from `root` lead to. This is drop-out expansion.
    pub(super) fn frontier(&self, root: &Position, count: usize) -> Vec<Position> {
        let root = entry::canonical(root).0;
        let Some(&first) = self.numbers.get(&root.stable_hash()) else {
            return Vec::from_iter((!root.is_over()).then_some(root));
        };
        let (mut costs, mut leaves) = (vec![u32::MAX; self.nodes.len()], Vec::new());
        costs[first] = 0;
        for &number in &self.order {
            let (node, before) = (&self.nodes[number], costs[number]);
            let value = node.value();
            for (at, edge) in node.edges.iter().enumerate().filter(|_| before < u32::MAX) {
                let cost = before + u32::from(value.abs_diff(edge.score)) + PLY_COST;
                match edge.target {
                    Target::Node(next) => costs[next] = costs[next].min(cost),
                    Target::Leaf(hash) => leaves.push((cost, hash, number, at)),
                    Target::End => {}
                }
            }
        }
        leaves.sort_unstable();
        let mut seen = HashSet::new();
        let position = |(_, _, number, at): (_, _, usize, usize)| {
            let node = &self.nodes[number];
            let before: Position = Position::from_bytes(&node.packed).ok()?;
            Some(entry::canonical(&before.after_unchecked(node.edges[at].m)).0)
        };
        leaves
            .into_iter()
            .filter(|leaf| seen.insert(leaf.1))
            .filter_map(position)
            .take(count)
            .collect()
    }
}
