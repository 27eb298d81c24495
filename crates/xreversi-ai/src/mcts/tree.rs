//! The search of one game, which stops at each leaf until it has been evaluated.

use std::hint::select_unpredictable;
use std::slice;

use rand_distr::{Gamma, Gumbel};
use xreversi_core::hot::prefetch;
use xreversi_core::{Bitboard, Color, Move, Position, Size};

use super::gumbel::{self, RootEdge};
use super::puct;
use super::settings::{Rule, Settings};
use super::store::{Edge, LEAST_PRIOR, Node, Store, visits_of};
use crate::rng::Rng;

#[derive(Clone)]
pub(super) struct Tree<S: Size> {
    /// It always has a root. Until that is evaluated, it has equal priors and a value of 0.
    store: Store<S>,
    root_edges: Vec<RootEdge>,
    /// The leaf and its legal squares, or the root's once the search is done.
    leaf: (Position<S>, Bitboard<S>),
    is_waiting: bool,
    /// The edges from the root to the leaf.
    path: Vec<u32>,
    /// The node that the path has reached, while it has further to go.
    at: Option<usize>,
    simulations: u32,
    rng: Rng,
    /// Memory that is used anew for each node.
    weights: Vec<f32>,
}

impl<S: Size> Tree<S> {
    /// A tree that has yet to be started.
    pub(super) fn new(size: S) -> Self {
        Self {
            store: Store::new(),
            root_edges: Vec::new(),
            leaf: (Position::empty(size), Bitboard::empty(size)),
            is_waiting: false,
            path: Vec::new(),
            at: None,
            simulations: 0,
            rng: Rng::new(0),
            weights: Vec::new(),
        }
    }

    pub(super) fn start(&mut self, settings: &Settings, root: Position<S>, reuses: bool, rng: Rng) {
        (self.leaf, self.simulations, self.rng) = ((root, root.legal_squares()), 0, rng);
        self.path.clear();
        if let Some(node) = reuses.then(|| self.store.find(&root)).flatten() {
            self.store = self.store.subtree(node, settings.bytes);
            self.add_noise(settings);
            self.begin_simulation(settings);
            return Self::select(slice::from_mut(self), settings);
        }
        let end = root.is_over().then(|| final_value(settings, &root));
        self.store.clear(settings.bytes);
        self.expand(settings, |_| 0.0, end.unwrap_or(0.0));
        self.make_root();
        self.root_edges.clear();
        self.root_edges.resize(self.store.edges.len(), RootEdge::default());
        self.is_waiting = end.is_none();
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub(super) fn leaf(&self) -> (Position<S>, Bitboard<S>) {
        self.leaf
    }

    /// Takes the evaluation of the leaf, if it is waiting for one. [`select`](Self::select) then
    /// finds the next.
    pub(super) fn back_up(
        &mut self,
        settings: &Settings,
        logit: impl Fn(usize) -> f32,
        value: f32,
    ) {
        if !self.is_waiting {
            return;
        }
        if let Some(&edge) = self.path.last() {
            self.store.edges[edge as usize].child = self.expand(settings, logit, value);
            self.update_path(value);
        } else {
            self.store.clear(settings.bytes);
            self.expand(settings, logit, value);
            self.add_noise(settings);
        }
        self.begin_simulation(settings);
    }

    /// Starts to fetch what [`back_up`](Self::back_up) will write, and the root.
    pub(super) fn prefetch_path(&mut self) {
        // A loop over the whole path would cost more in mispredictions than it saves.
        self.path.last().inspect(|&&edge| prefetch(&self.store.edges[edge as usize]));
        self.store.edges.first().inspect(|edge| prefetch(*edge));
        self.store.prefetch_room();
        self.store.nodes.first().inspect(|node| prefetch(*node));
        self.root_edges.first().inspect(|edge| prefetch(*edge));
    }

    /// Adds the leaf to the tree, and gives its number, or 0 if there is no room.
    fn expand(&mut self, settings: &Settings, logit: impl Fn(usize) -> f32, value: f32) -> u32 {
        let ((position, legal), store) = (self.leaf, &mut self.store);
        let (side, pass) = (position.size().side(), position.size().squares());
        let (count, mut squares) = (legal.len().max(1), legal.into_iter());
        if !store.nodes.is_empty() && !store.has_room(count, settings.bytes) {
            return 0;
        }
        let (first, mut best, mut most) = (store.edges.len(), 0, f32::NEG_INFINITY);
        let edge = |at| {
            let action = squares.next().map(|square| square.row() * side + square.column());
            let logit = action.map_or(0.0, &logit);
            let logit = if logit > f32::MIN { logit } else { f32::MIN };
            best = select_unpredictable(logit > most, at, best);
            most = if logit > most { logit } else { most };
            Edge::new(action.unwrap_or(pass), logit)
        };
        let node = store.add(position, value, (0..count).map(edge));
        store.edges.swap(first, first + best);
        node
    }

    fn make_root(&mut self) {
        let root = &mut self.store.nodes[0];
        root.make_root(&mut self.store.edges[root.edges()]);
    }

    /// Draws all that is random in this search.
    fn add_noise(&mut self, settings: &Settings) {
        self.make_root();
        let (root, rng) = (self.store.nodes[0], &mut self.rng);
        let edges = &mut self.store.edges[root.edges()];
        if let Some((alpha, share)) = settings.root_noise
            && let Ok(gamma) = Gamma::new(f64::from(alpha), 1.0)
        {
            // Gamma variates over their sum are Dirichlet.
            let draw = |_| rng.sample(gamma).max(f64::MIN_POSITIVE);
            let draws: Vec<f64> = edges.iter().map(draw).collect();
            let all: f64 = draws.iter().sum();
            for (edge, draw) in edges.iter_mut().zip(draws) {
                let prior = edge.prior * (1.0 - share) + (draw / all) as f32 * share;
                edge.prior = prior.max(LEAST_PRIOR);
            }
        }
        let discs = Color::ALL.map(|color| root.position.count(color)).iter().sum::<u32>();
        let temperature = if discs < settings.cold_discs { settings.temperature } else { 0.0 };
        // There is no such distribution at a temperature of 0, and no noise.
        let gumbel = Gumbel::new(0.0, f64::from(temperature)).ok();
        self.root_edges.clear();
        self.root_edges.extend(edges.iter().map(|edge| RootEdge {
            noise: gumbel.map_or(0.0, |gumbel| rng.sample(gumbel).min(1e30) as f32),
            logit: edge.prior.ln(),
            inherited: edge.visits,
        }));
    }

    /// Runs each tree's simulations until one needs its leaf evaluated, or there have been enough.
    /// At most 64 trees go down abreast, a ply at a time, so that their waits for memory overlap.
    pub(super) fn select(trees: &mut [Self], settings: &Settings) {
        // A bit for each tree that has further to go.
        let (mut descending, mut next) = (0u64, 0);
        for (nth, tree) in trees.iter().enumerate() {
            descending |= u64::from(tree.at.is_some()) << nth;
        }
        while descending != 0 {
            let mut left = descending;
            while left != 0 {
                let tree = &trees[left.trailing_zeros() as usize];
                tree.store.prefetch_edges(tree.at.unwrap_or(0));
                left &= left - 1;
            }
            while descending != 0 {
                let nth = descending.trailing_zeros() as usize;
                trees[nth].descend(settings);
                next |= u64::from(trees[nth].at.is_some()) << nth;
                descending &= descending - 1;
            }
            descending = std::mem::take(&mut next);
        }
    }

    /// Goes back to the root, unless the search is done.
    fn begin_simulation(&mut self, settings: &Settings) {
        self.path.clear();
        (self.at, self.is_waiting) =
            ((self.simulations < settings.simulations).then_some(0), false);
        if self.at.is_none() {
            let root = self.store.nodes[0].position;
            self.leaf = (root, root.legal_squares());
        }
    }

    /// Adds an edge to the path.
    fn descend(&mut self, settings: &Settings) {
        let Some(at) = self.at.take() else { return };
        let node = &mut self.store.nodes[at];
        let (edges, visits) = (&mut self.store.edges[node.edges()], node.visits as f32);
        node.visits = node.visits.saturating_add(1);
        let tried = node.sort(edges);
        let chosen = match settings.rule {
            _ if tried == 0 => 0,
            Rule::Puct { exploration } => {
                puct::select(&edges[..edges.len().min(tried + 1)], visits, exploration)
            }
            Rule::Gumbel { considered } if at == 0 => {
                let considered = considered.min(edges.len() as u32);
                let due = gumbel::visits_due(considered, settings.simulations, self.simulations);
                gumbel::best_with(edges, node.value, &self.root_edges, due)
            }
            Rule::Gumbel { .. } => {
                let own = (node.value, node.untried_prior);
                gumbel::select(edges.split_at(tried), own, visits, &mut self.weights)
            }
        };
        self.path.push((node.edges().start + chosen) as u32);
        let edge = &mut edges[chosen];
        if edge.child > 0 {
            self.at = Some(edge.child as usize);
            return prefetch(&self.store.nodes[edge.child as usize]);
        }
        let value = if edge.ends_the_game {
            -edge.value
        } else {
            let played = Move::from_index(edge.action(), node.position.size());
            let leaf = node.position.after_unchecked(played.unwrap_or(Move::Pass));
            let legal = leaf.legal_squares();
            if !legal.is_empty() || !leaf.is_over() {
                (self.leaf, self.is_waiting) = ((leaf, legal), true);
                return;
            }
            edge.ends_the_game = true;
            final_value(settings, &leaf)
        };
        self.update_path(value);
        self.begin_simulation(settings);
    }

    /// Ends a simulation, whose leaf has this `value` for the side to move there.
    fn update_path(&mut self, mut value: f32) {
        for &edge in self.path.iter().rev() {
            // A pass is a move too, so the sides alternate all the way up.
            let edge = &mut self.store.edges[edge as usize];
            let mean = if edge.visits == 0 { 0.0 } else { edge.value };
            (value, edge.visits) = (-value, edge.visits.saturating_add(1));
            edge.value = mean + (value - mean) / edge.visits as f32;
        }
        self.simulations += 1;
    }

    pub(super) fn root_edges(&self) -> &[Edge] {
        self.store.edges_of(0)
    }

    /// The mean of the root's own value and those of its simulations.
    pub(super) fn value(&self) -> f32 {
        let edges = self.root_edges();
        let sum: f32 = edges.iter().map(|edge| edge.value * edge.visits as f32).sum();
        (self.store.nodes[0].value + sum) / (1.0 + visits_of(edges))
    }

    /// The share of each edge of the root.
    pub(super) fn policy(&self, settings: &Settings) -> Vec<f32> {
        if let Rule::Puct { .. } = settings.rule {
            return puct::policy(self.root_edges());
        }
        gumbel::policy(self.root_edges(), self.store.nodes[0].value)
    }

    /// The edge of the root to play.
    pub(super) fn choice(&self, settings: &Settings) -> usize {
        let (edges, root) = (self.root_edges(), &self.root_edges);
        if let Rule::Puct { .. } = settings.rule {
            return puct::choice(edges, root.iter().map(|root| root.noise));
        }
        let visits = edges.iter().zip(root).map(|(edge, root)| edge.visits - root.inherited);
        gumbel::best_with(edges, self.store.nodes[0].value, root, visits.max().unwrap_or(0))
    }

    /// The move of an edge of the root, and then the most visited moves below it.
    pub(super) fn line<'a>(&'a self, first: &'a Edge) -> impl Iterator<Item = Move> {
        let next = |edge: &&Edge| {
            let replies =
                Some(edge.child).filter(|&child| child > 0).map(|n| self.store.edges_of(n));
            replies?.iter().filter(|edge| edge.visits > 0).max_by_key(|edge| edge.visits)
        };
        let Node { position, .. } = self.store.nodes[0];
        let edges = std::iter::successors(Some(first), next);
        edges.filter_map(move |edge| Move::from_index(edge.action(), position.size()))
    }
}

/// The value of a game that is over, for the side whose turn it is.
pub(super) fn final_value<S: Size>(settings: &Settings, end: &Position<S>) -> f32 {
    let [black, white] = [Color::Black, Color::White].map(|color| end.count(color));
    let winner = match settings.handicap {
        Some(handicap) => handicap.winner(black, white),
        None if black == white => return 0.0,
        None if black > white => Color::Black,
        None => Color::White,
    };
    if winner == end.to_move() { 1.0 } else { -1.0 }
}
