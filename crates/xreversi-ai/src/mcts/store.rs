//! The nodes and edges of one tree, in two arrays.

use std::hint::select_unpredictable;
use std::ops::Range;

use xreversi_core::hot::prefetch;
use xreversi_core::{Position, Size};

use super::exp::exp;

/// A move, and what the simulations that took it have found.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Above zero, so that it has a logarithm. Until its node [is open](Node::open), it is the logit.
    pub(super) prior: f32,
    /// The mean, for the side that plays the move. It is -1 until there is one.
    pub(super) value: f32,
    pub(super) visits: u32,
    /// The node that it leads to. The root is nobody's child, so 0 stands for none.
    pub(super) child: u32,
    action: u16,
    pub(super) ends_the_game: bool,
}

impl Edge {
    pub(super) fn new(action: usize, prior: f32) -> Self {
        Self {
            prior,
            value: -1.0,
            visits: 0,
            child: 0,
            action: action as u16,
            ends_the_game: false,
        }
    }

    pub(super) fn action(&self) -> usize {
        self.action.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<S: Size> {
    pub(super) position: Position<S>,
    /// The evaluator's own, for the side to move.
    pub(super) value: f32,
    /// The simulations that have gone on from it.
    pub(super) visits: u32,
    first_edge: u32,
    len: u16,
    /// How many of its edges were known to be tried when it was last [sorted](Self::sort), or
    /// `CLOSED`.
    tried: u16,
    /// The sum of the priors of the others.
    pub(super) untried_prior: f32,
}

const CLOSED: u16 = u16::MAX;
/// No prior is smaller, so that a sum of their products with values stays a normal number.
pub(super) const LEAST_PRIOR: f32 = 1e-30;

impl<S: Size> Node<S> {
    pub(super) fn edges(&self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.len)
    }

    /// Turns the logits of its edges into priors, unless that is done. Its first visit takes the
    /// highest logit, which is first, and most nodes get no second.
    fn open(&mut self, edges: &mut [Edge]) {
        if self.tried != CLOSED {
            return;
        }
        let (most, mut all) = (edges[0].prior, 0.0);
        for edge in edges.iter_mut() {
            edge.prior = exp(edge.prior - most);
            all += edge.prior;
        }
        edges.iter_mut().for_each(|edge| edge.prior = (edge.prior / all).max(LEAST_PRIOR));
        self.tried = 0;
    }

    /// Puts its edges that have been tried first, and the likeliest of the others next. Those others
    /// all have one value, so no rule would take another of them. Gives how many have been tried.
    #[inline(always)]
    pub(super) fn sort(&mut self, edges: &mut [Edge]) -> usize {
        if self.tried == CLOSED {
            if edges[0].visits == 0 {
                return 0;
            }
            self.open(edges);
        }
        if edges.get(usize::from(self.tried)).is_some_and(|edge| edge.visits > 0) {
            self.tried += 1;
            let (rest, mut best, mut most, mut sum) = (&mut edges[self.tried.into()..], 0, 0, 0.0);
            for (at, edge) in rest.iter().enumerate() {
                // Positive floats are in the order of their bits. Of equals, the first action wins.
                let key = u64::from(edge.prior.to_bits()) << 16 | u64::from(!edge.action);
                (best, most) = select_unpredictable(key > most, (at, key), (best, most));
                sum += edge.prior;
            }
            if !rest.is_empty() {
                rest.swap(0, best);
            }
            self.untried_prior = sum;
        }
        self.tried.into()
    }

    /// Makes it a root, whose edges are all looked at and stay in the order of their actions.
    pub(super) fn make_root(&mut self, edges: &mut [Edge]) {
        self.open(edges);
        edges.sort_unstable_by_key(|edge| edge.action);
        self.tried = self.len;
    }
}

/// The root is node 0.
#[derive(Clone)]
pub(super) struct Store<S: Size> {
    pub(super) nodes: Vec<Node<S>>,
    pub(super) edges: Vec<Edge>,
}

impl<S: Size> Store<S> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), edges: Vec::new() }
    }

    /// Empties it, and keeps its memory if that is within so many `bytes`.
    pub(super) fn clear(&mut self, bytes: usize) {
        if Self::bytes(self.nodes.capacity(), self.edges.capacity()) > bytes {
            *self = Self::new();
        }
        self.nodes.clear();
        self.edges.clear();
    }

    fn bytes(nodes: usize, edges: usize) -> usize {
        nodes * size_of::<Node<S>>() + edges * size_of::<Edge>()
    }

    /// Whether it may grow by a node with so many `edges`, and stay within so many `bytes`.
    pub(super) fn has_room(&self, edges: usize, bytes: usize) -> bool {
        // An array that is too short doubles.
        let grown = |len: usize, capacity: usize| match len > capacity {
            true => len.max(2 * capacity),
            false => capacity,
        };
        let nodes = grown(self.nodes.len() + 1, self.nodes.capacity());
        let edges = grown(self.edges.len() + edges, self.edges.capacity());
        Self::bytes(nodes, edges) <= bytes && u32::try_from(edges).is_ok()
    }

    /// Adds a node, which has at least one edge, and gives its number.
    pub(super) fn add(
        &mut self,
        position: Position<S>,
        value: f32,
        edges: impl ExactSizeIterator<Item = Edge>,
    ) -> u32 {
        let (first_edge, len) = (self.edges.len() as u32, edges.len() as u16);
        self.edges.extend(edges);
        let (visits, tried, untried_prior) = (0, CLOSED, 1.0);
        self.nodes.push(Node { position, value, visits, first_edge, len, tried, untried_prior });
        self.nodes.len() as u32 - 1
    }

    pub(super) fn edges_of(&self, node: u32) -> &[Edge] {
        &self.edges[self.nodes[node as usize].edges()]
    }

    /// Starts to fetch three cache lines, which hold the edges that most visits read. A loop of a
    /// fixed length is never mispredicted.
    pub(super) fn prefetch_edges(&self, node: usize) {
        let (first, last) = (self.nodes[node].first_edge as usize, self.edges.len() - 1);
        for line in 0..3 {
            prefetch(&self.edges[(first + line * (64 / size_of::<Edge>())).min(last)]);
        }
    }

    /// Starts to fetch the memory that the next node will take.
    pub(super) fn prefetch_room(&mut self) {
        self.nodes.spare_capacity_mut().iter().take(2).for_each(prefetch);
        let room = self.edges.spare_capacity_mut();
        (0..4).filter_map(|line| room.get(line * (64 / size_of::<Edge>()))).for_each(prefetch);
    }

    /// The node of `position`, if it is one or two plies below the root.
    pub(super) fn find(&self, position: &Position<S>) -> Option<u32> {
        self.nodes.first()?;
        let children = |node| self.edges_of(node).iter().map(|edge| edge.child).filter(|&n| n > 0);
        let mut near = children(0).chain(children(0).flat_map(children));
        near.find(|&node| self.nodes[node as usize].position == *position)
    }

    /// The tree below `root`, or as much of it, from the top, as fits so many `bytes`.
    pub(super) fn subtree(&self, root: u32, bytes: usize) -> Self {
        let copy = |into: &mut Self, node: u32| {
            let (old, edges) = (self.nodes[node as usize], self.edges_of(node).iter().copied());
            let (first_edge, new) =
                (into.edges.len() as u32, into.add(old.position, old.value, edges));
            into.nodes[new as usize] = Node { first_edge, ..old };
            new
        };
        let (mut kept, mut at) = (Self::new(), 0);
        copy(&mut kept, root);
        // The edges from `at` on still lead into the old tree.
        while let Some(&Edge { child, .. }) = kept.edges.get(at) {
            let is_kept = child > 0 && kept.has_room(self.edges_of(child).len(), bytes);
            kept.edges[at].child = if is_kept { copy(&mut kept, child) } else { 0 };
            at += 1;
        }
        kept
    }
}

/// The place of the first of the highest scores.
pub(super) fn best_of(scores: impl Iterator<Item = f32>) -> usize {
    let (mut best, mut most) = (0, f32::NEG_INFINITY);
    for (at, score) in scores.enumerate() {
        best = select_unpredictable(score > most, at, best);
        most = if score > most { score } else { most };
    }
    best
}

/// All the simulations that have gone on from a node with these edges.
pub(super) fn visits_of(edges: &[Edge]) -> f32 {
    edges.iter().map(|edge| u64::from(edge.visits)).sum::<u64>() as f32
}

#[cfg(test)]
#[test]
fn a_store_and_its_subtrees_keep_within_their_bytes() {
    use xreversi_core::S8;
    let taken =
        |store: &Store<_>| Store::<S8>::bytes(store.nodes.capacity(), store.edges.capacity());
    let (position, edges) = (Position::new(S8), [Edge::new(0, 1.0); 7]);
    for bytes in [1000, 5000, 77_777] {
        let mut store = Store::new();
        store.add(position, 0.0, edges.into_iter());
        while store.has_room(edges.len(), bytes) {
            let parent = store.nodes.len() - 1;
            store.edges[parent].child = store.add(position, 0.0, edges.into_iter());
        }
        assert!((bytes / 2..=bytes).contains(&taken(&store)));
        assert!((bytes / 4..=bytes / 2).contains(&taken(&store.subtree(0, bytes / 2))));
    }
}
