//! Lines of play from one start, with comments, sharing their common beginnings.

use xreversi_core::{Move, Position};

/// A place in a [`MoveTree`].
pub(crate) type NodeId = usize;

/// The nodes lie in one array, so that nothing recurses on a long game.
#[derive(Clone, Debug)]
pub(crate) struct MoveTree {
    pub(crate) start: Position,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The move that leads here. The root's means nothing.
    pub(crate) m: Move,
    pub(crate) comment: String,
    pub(crate) children: Vec<NodeId>,
}

impl Node {
    fn new(m: Move) -> Self {
        Self { m, comment: String::new(), children: Vec::new() }
    }

    /// Whether it has no comment, and nothing follows it.
    pub(crate) fn is_bare(&self) -> bool {
        self.comment.is_empty() && self.children.is_empty()
    }
}

impl MoveTree {
    pub(crate) const ROOT: NodeId = 0;

    pub(crate) fn new(start: Position) -> Self {
        Self { start, nodes: vec![Node::new(Move::Pass)] }
    }

    pub(crate) fn child(&self, parent: NodeId, m: Move) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|&child| self[child].m == m)
    }

    pub(crate) fn find(&self, line: &[Move]) -> Option<NodeId> {
        line.iter().try_fold(Self::ROOT, |at, &m| self.child(at, m))
    }

    /// The nodes of as much of `line` as is here, from the root.
    pub(crate) fn path(&self, line: &[Move]) -> Vec<NodeId> {
        let mut moves = line.iter();
        std::iter::successors(Some(Self::ROOT), |&at| self.child(at, *moves.next()?)).collect()
    }

    /// The child for `m`, which comes last if it is new.
    pub(crate) fn add(&mut self, parent: NodeId, m: Move) -> NodeId {
        self.child(parent, m).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(Node::new(m));
            self[parent].children.push(child);
            child
        })
    }

    pub(crate) fn add_line(&mut self, line: &[Move]) -> NodeId {
        line.iter().fold(Self::ROOT, |at, &m| self.add(at, m))
    }

    /// As [`add_line`](Self::add_line), and puts each of its moves before their alternatives.
    pub(crate) fn lead_with(&mut self, line: &[Move]) -> NodeId {
        line.iter().fold(Self::ROOT, |parent, &m| {
            let child = self.add(parent, m);
            self[parent].children.sort_by_key(|&other| other != child);
            child
        })
    }

    pub(crate) fn remove(&mut self, parent: NodeId, child: NodeId) {
        self[parent].children.retain(|&other| other != child);
    }

    /// Drops the end of `line`, back to its last comment or fork.
    pub(crate) fn trim(&mut self, line: &[Move]) {
        for pair in self.path(line).windows(2).rev() {
            if self[pair[1]].is_bare() {
                self.remove(pair[0], pair[1]);
            }
        }
    }
}

impl std::ops::Index<NodeId> for MoveTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for MoveTree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}
