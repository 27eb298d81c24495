//! The nodes of a record, and the links between them.

use xreversi_core::Move;

use crate::record::notes::Notes;

/// Names a [`Node`](crate::Node) of one record, or of its clones, until that node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The start of the game, before any move.
    pub const ROOT: Self = Self(0);
}

/// The nodes lie in one array, so that nothing recurses on a long game.
#[derive(Clone, Debug)]
pub(crate) struct Tree(Vec<Slot>);

#[derive(Clone, Debug)]
struct Slot {
    /// `None` for the root, and for a node that has been removed.
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// The move that leads here. The root's means nothing.
    played: Move,
    /// Boxed, since most nodes have none.
    notes: Option<Box<Notes>>,
}

static NO_NOTES: Notes = Notes::NONE;

impl Slot {
    fn new(parent: Option<NodeId>, played: Move) -> Self {
        Self { parent, first_child: None, next_sibling: None, played, notes: None }
    }
}

impl Tree {
    pub(crate) fn new() -> Self {
        let mut slots = Vec::with_capacity(64);
        slots.push(Slot::new(None, Move::Pass));
        Self(slots)
    }

    fn slot(&self, id: NodeId) -> &Slot {
        &self.0[id.0 as usize]
    }

    fn slot_mut(&mut self, id: NodeId) -> &mut Slot {
        &mut self.0[id.0 as usize]
    }

    /// Every other method takes only ids for which this holds.
    pub(crate) fn contains(&self, id: NodeId) -> bool {
        id == NodeId::ROOT || self.0.get(id.0 as usize).is_some_and(|slot| slot.parent.is_some())
    }

    pub(crate) fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.slot(id).parent
    }

    pub(crate) fn played(&self, id: NodeId) -> Move {
        self.slot(id).played
    }

    pub(super) fn set_played(&mut self, id: NodeId, played: Move) {
        self.slot_mut(id).played = played;
    }

    pub(crate) fn notes(&self, id: NodeId) -> &Notes {
        self.slot(id).notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub(crate) fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.slot_mut(id).notes.get_or_insert_default()
    }

    /// The notes of a node, unless it has never had any.
    pub(crate) fn given_notes(&mut self, id: NodeId) -> Option<&mut Notes> {
        self.slot_mut(id).notes.as_deref_mut()
    }

    pub(crate) fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        std::iter::successors(self.slot(id).first_child, |&child| self.slot(child).next_sibling)
    }

    pub(crate) fn child(&self, parent: NodeId, m: Move) -> Option<NodeId> {
        self.children(parent).find(|&child| self.played(child) == m)
    }

    /// The node itself, its parent, and so on to the root.
    pub(crate) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<'_> {
        std::iter::successors(Some(id), |&at| self.parent(at))
    }

    /// The nodes after the root, down to this one.
    pub(crate) fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = self.ancestors(id).filter(|&at| at != NodeId::ROOT).collect();
        path.reverse();
        path
    }

    /// `top` and all that follows it, each before its children, with its depth below `top`.
    pub(crate) fn walk(&self, top: NodeId) -> impl Iterator<Item = (NodeId, usize)> + use<'_> {
        std::iter::successors(Some((top, 0)), move |&(id, depth)| {
            let down = self.slot(id).first_child.map(|child| (child, depth + 1));
            let mut up = self.ancestors(id).zip((1..=depth).rev());
            down.or_else(|| up.find_map(|(at, depth)| Some((self.slot(at).next_sibling?, depth))))
        })
    }

    /// The child for `m`, which comes last if it is new.
    pub(crate) fn add(&mut self, parent: NodeId, m: Move) -> NodeId {
        if let Some(known) = self.child(parent, m) {
            return known;
        }
        let new = NodeId(self.0.len() as u32);
        match self.children(parent).last() {
            Some(last) => self.slot_mut(last).next_sibling = Some(new),
            None => self.slot_mut(parent).first_child = Some(new),
        }
        self.0.push(Slot::new(Some(parent), m));
        new
    }

    pub(crate) fn add_line(&mut self, line: &[Move]) -> NodeId {
        line.iter().fold(NodeId::ROOT, |at, &m| self.add(at, m))
    }

    /// Puts each move on the way to this node before its alternatives.
    pub(crate) fn lead_with(&mut self, mut id: NodeId) {
        while let Some(parent) = self.parent(id) {
            self.unlink(parent, id);
            self.slot_mut(id).next_sibling = self.slot_mut(parent).first_child.replace(id);
            id = parent;
        }
    }

    /// Removes a node other than the root, with all that follows it. No id is used again.
    pub(crate) fn remove(&mut self, id: NodeId) {
        let Some(parent) = self.parent(id) else { return };
        self.unlink(parent, id);
        for (gone, _) in self.walk(id).collect::<Vec<_>>() {
            *self.slot_mut(gone) = Slot::new(None, Move::Pass);
        }
    }

    fn unlink(&mut self, parent: NodeId, id: NodeId) {
        let next = self.slot(id).next_sibling;
        match self.children(parent).take_while(|&child| child != id).last() {
            Some(before) => self.slot_mut(before).next_sibling = next,
            None => self.slot_mut(parent).first_child = next,
        }
    }
}
