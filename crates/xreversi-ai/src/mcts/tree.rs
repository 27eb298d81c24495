//! The search of one game, which stops at each leaf until it has been evaluated.

use std::slice;

use rand_distr::{Gamma, Gumbel};
use xreversi_core::hot::prefetch;
use xreversi_core::{Bitboard, Color, Move, Position, Size};

use super::gumbel::{self, RootEdge};
use super::puct;
use super::settings::{Rule, Settings};
use super::store::{Edge, Node, Store, visits_of};
use crate::player::dice::Dice;

/// No prior is smaller, so that a sum of their products with values stays a normal number.
const LEAST_PRIOR: f32 = 1e-30;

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
    dice: Dice,
    /// Memory that is used anew for each node.
    tried: Vec<(usize, f32)>,
}

impl<S: Size> Tree<S> {
    /// One that has yet to be started.
    pub(super) fn new(size: S) -> Self {
        Self {
            store: Store::new(),
            root_edges: Vec::new(),
            leaf: (Position::empty(size), Bitboard::empty(size)),
            is_waiting: false,
            path: Vec::new(),
            at: None,
            simulations: 0,
            dice: Dice::new(0),
            tried: Vec::new(),
        }
    }

    pub(super) fn start(
        &mut self,
        settings: &Settings,
        root: Position<S>,
        reuses: bool,
        dice: Dice,
    ) {
        (self.leaf, self.simulations, self.dice) = ((root, root.legal_squares()), 0, dice);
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
    pub(super) fn prefetch_path(&self) {
        self.path.iter().for_each(|&edge| prefetch(&self.store.edges[edge as usize]));
        self.store.nodes.last().inspect(|node| prefetch(*node));
        self.store.edges.last().inspect(|edge| prefetch(*edge));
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
        let (first, mut most, mut all) = (store.edges.len(), f32::MIN, 0.0);
        let edge = |_| {
            let action = squares.next().map(|square| square.row() * side + square.column());
            let logit = action.map_or(0.0, |action| logit(action).max(f32::MIN));
            most = most.max(logit);
            Edge::new(action.unwrap_or(pass), logit)
        };
        let node = store.add(position, value, (0..count).map(edge));
        let edges = &mut store.edges[first..];
        for edge in edges.iter_mut() {
            edge.prior = (edge.prior - most).exp();
            all += edge.prior;
        }
        edges.iter_mut().for_each(|edge| edge.prior = (edge.prior / all).max(LEAST_PRIOR));
        node
    }

    /// Draws all that is random in this search.
    fn add_noise(&mut self, settings: &Settings) {
        let (root, dice) = (self.store.nodes[0], &mut self.dice);
        let edges = &mut self.store.edges[root.edges()];
        if let Some((alpha, share)) = settings.root_noise
            && let Ok(gamma) = Gamma::new(f64::from(alpha), 1.0)
        {
            // Gamma variates over their sum are Dirichlet.
            let draw = |_| dice.sample(gamma).max(f64::MIN_POSITIVE);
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
            noise: gumbel.map_or(0.0, |gumbel| dice.sample(gumbel).min(1e30) as f32),
            logit: edge.prior.ln(),
            inherited: edge.visits,
        }));
    }

    /// Runs each tree's simulations until one needs its leaf evaluated, or there have been enough.
    /// The trees go down abreast, a ply at a time, so that their waits for memory overlap.
    pub(super) fn select(trees: &mut [Self], settings: &Settings) {
        let mut descending: Vec<_> = trees.iter_mut().collect();
        loop {
            descending.retain(|tree| tree.at.is_some());
            if descending.is_empty() {
                return;
            }
            descending.iter().for_each(|tree| tree.store.prefetch_edges(tree.at.unwrap_or(0)));
            descending.iter_mut().for_each(|tree| tree.descend(settings));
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
        let chosen = match settings.rule {
            Rule::Puct { exploration } => puct::select(edges, visits, exploration),
            Rule::Gumbel { considered } if at == 0 => {
                let considered = considered.min(edges.len() as u32);
                let due = gumbel::visits_due(considered, settings.simulations, self.simulations);
                gumbel::best_with(edges, node.value, &self.root_edges, due)
            }
            Rule::Gumbel { .. } => gumbel::select(edges, node.value, visits, &mut self.tried),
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
