//! The search of one game, which stops at each leaf until it has been evaluated.

use rand_distr::{Gamma, Gumbel};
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
    simulations: u32,
    dice: Dice,
    /// Memory that is used anew for each node.
    new_edges: Vec<Edge>,
    shares: Vec<f32>,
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
            simulations: 0,
            dice: Dice::new(0),
            new_edges: Vec::new(),
            shares: Vec::new(),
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
            return self.select(settings);
        }
        let end = root.is_over().then(|| final_value(settings, &root));
        self.store.clear(settings.bytes);
        self.expand(settings, |_| 0.0, end.unwrap_or(0.0));
        self.root_edges.clear();
        self.root_edges.resize(self.new_edges.len(), RootEdge { noise: 0.0, inherited: 0 });
        self.is_waiting = end.is_none();
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub(super) fn leaf(&self) -> (Position<S>, Bitboard<S>) {
        self.leaf
    }

    /// Takes the evaluation of the leaf, if it is waiting for one, and goes on to the next.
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
        self.select(settings);
    }

    /// Adds the leaf to the tree, and gives its number, or 0 if there is no room.
    fn expand(&mut self, settings: &Settings, logit: impl Fn(usize) -> f32, value: f32) -> u32 {
        let ((position, legal), edges) = (self.leaf, &mut self.new_edges);
        let (side, pass) = (position.size().side(), position.size().squares());
        edges.clear();
        for square in legal {
            let action = square.row() * side + square.column();
            edges.push(Edge::new(action, logit(action).max(f32::MIN)));
        }
        if edges.is_empty() {
            edges.push(Edge::new(pass, 0.0));
        }
        if !self.store.nodes.is_empty() && !self.store.has_room(edges.len(), settings.bytes) {
            return 0;
        }
        let (most, mut all) = (edges.iter().map(|edge| edge.prior).fold(f32::MIN, f32::max), 0.0);
        for edge in edges.iter_mut() {
            edge.prior = (edge.prior - most).exp();
            all += edge.prior;
        }
        edges.iter_mut().for_each(|edge| edge.prior = (edge.prior / all).max(LEAST_PRIOR));
        self.store.add(position, value, edges)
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
            inherited: edge.visits,
        }));
    }

    /// Runs simulations until one needs its leaf evaluated, or there have been enough.
    fn select(&mut self, settings: &Settings) {
        while self.simulations < settings.simulations {
            let (node, edge) = self.descend(settings);
            let edge = &mut self.store.edges[edge];
            if edge.ends_the_game {
                let value = -edge.value;
                self.update_path(value);
                continue;
            }
            let before = &self.store.nodes[node].position;
            let played = Move::from_index(edge.action(), before.size()).unwrap_or(Move::Pass);
            let leaf = before.after_unchecked(played);
            let legal = leaf.legal_squares();
            if !legal.is_empty() || !leaf.is_over() {
                (self.leaf, self.is_waiting) = ((leaf, legal), true);
                return;
            }
            edge.ends_the_game = true;
            self.update_path(final_value(settings, &leaf));
        }
        let root = self.store.nodes[0].position;
        (self.leaf, self.is_waiting) = ((root, root.legal_squares()), false);
    }

    /// Fills the path. Gives its last node, and its last edge, which leads out of the tree.
    fn descend(&mut self, settings: &Settings) -> (usize, usize) {
        self.path.clear();
        let mut at = 0;
        loop {
            let node = &self.store.nodes[at];
            let edges = &self.store.edges[node.edges()];
            let chosen = match settings.rule {
                Rule::Puct { exploration } => puct::select(edges, exploration),
                Rule::Gumbel { considered } if at == 0 => {
                    let considered = considered.min(edges.len() as u32);
                    let due =
                        gumbel::visits_due(considered, settings.simulations, self.simulations);
                    gumbel::best_with(edges, node.value, &self.root_edges, due)
                }
                Rule::Gumbel { .. } => gumbel::select(edges, node.value, &mut self.shares),
            };
            let edge = node.edges().start + chosen;
            self.path.push(edge as u32);
            if edges[chosen].child == 0 {
                return (at, edge);
            }
            at = edges[chosen].child as usize;
        }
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
        let mut shares = Vec::new();
        gumbel::policy(self.root_edges(), self.store.nodes[0].value, &mut shares);
        shares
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
