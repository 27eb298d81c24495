//! Monte Carlo tree search over many games at once, with the evaluation left to the caller.

pub(crate) mod error;
mod exp;
mod gumbel;
pub(crate) mod player;
mod puct;
mod settings;
mod store;
mod tree;

use std::fmt;

use xreversi_core::{BoardSize, Game, Handicap, HandicapError, Move, Opening, Position, Size, hot};

use crate::rng::Rng;
use error::TreeSearchError;
use settings::{Rule, Settings};
use tree::Tree;

/// So many trees are searched together, as their paths fit the nearest cache.
const TREES_ABREAST: usize = 16;

/// A tree search of many games at once, as in AlphaZero, which leaves the evaluation to you.
///
/// It always has one leaf for each game. [`observe`](Self::observe) them, evaluate them in one
/// batch, and [`back_up`](Self::back_up) the answers, until it [`is_done`](Self::is_done). Arrays
/// and actions are laid out as those of an [`Environment`](xreversi_core::Environment). A value is
/// for the side to move, from -1 for a loss to 1 for a win. The end of a game has its exact value,
/// and is never a leaf.
///
/// ```
/// use xreversi_ai::TreeSearch;
/// use xreversi_core::{Position, S8};
///
/// let mut search = TreeSearch::new(S8, 32).gumbel(16).temperature(1.0).seed(7);
/// search.start(&[Position::new(S8); 100])?;
/// let (mut planes, mut masks) = (vec![0f32; 100 * 3 * 64], vec![false; 100 * 65]);
/// while !search.is_done() {
///     search.observe(&mut planes, &mut masks)?;
///     let (logits, values) = (vec![0.0; 100 * 65], vec![0.0; 100]); // from your network
///     search.back_up(&logits, &values)?;
/// }
/// let targets = search.targets();
/// assert!(targets.actions.iter().all(|action| [19, 26, 37, 44].contains(action)));
/// # Ok::<(), xreversi_ai::TreeSearchError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct TreeSearch<S: Size = BoardSize> {
    size: S,
    settings: Settings,
    /// What the builders have asked for. It takes effect at the next start.
    wanted: Settings,
    rng: Rng,
    trees: Vec<Tree<S>>,
}

/// What a [`TreeSearch`] makes of each game: a move to play, and targets to train on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Targets {
    /// The action to play. In a game that is over, it is the pass.
    pub actions: Vec<u16>,
    /// For each game, the share of each action: of the visits under PUCT, and of the improved
    /// policy under Gumbel search. The temperature does not change it.
    pub policies: Vec<f32>,
    /// The mean of the values that the search found, for the side to move.
    pub values: Vec<f32>,
    /// For each game, the simulations that took each action, with those of a reused tree.
    pub visits: Vec<u32>,
}

impl<S: Size> TreeSearch<S> {
    /// A search of so many simulations for each game, by PUCT, with no noise and no temperature.
    pub fn new(size: S, simulations: u32) -> Self {
        let settings = Settings::new(simulations);
        Self { size, settings, wanted: settings, rng: Rng::new(0), trees: Vec::new() }
    }

    /// Selects by PUCT, with this weight on exploring. The default is 1.25. Values are scaled from
    /// 0 to 1 for it, and a move that has not been tried counts as a loss.
    pub fn puct(mut self, exploration: f32) -> Self {
        self.wanted.rule = Rule::Puct { exploration };
        self
    }

    /// Selects as Gumbel AlphaZero does, by halving this many moves of the root until one is left.
    /// It learns from far fewer simulations than PUCT.
    pub fn gumbel(mut self, considered: u32) -> Self {
        self.wanted.rule = Rule::Gumbel { considered };
        self
    }

    /// Gives this share of each root's priors to Dirichlet noise of concentration `alpha`.
    pub fn root_noise(mut self, alpha: f32, share: f32) -> Self {
        self.wanted.root_noise = Some((alpha, share));
        self
    }

    /// How much chance goes into the action: none at 0. PUCT draws it in proportion to the visits,
    /// to the power of one over this. Gumbel search scales its noise by it, and trains at 1.
    pub fn temperature(mut self, temperature: f32) -> Self {
        self.wanted.temperature = temperature;
        self
    }

    /// Drops the temperature to 0 in a position that has this many discs, or more.
    pub fn temperature_until(mut self, discs: u32) -> Self {
        self.wanted.cold_discs = discs;
        self
    }

    /// Says whether a root that was met one or two plies below the last root of its game keeps
    /// that part of the tree. Its simulations then come on top. By default none does.
    pub fn reuse(mut self, reuses: bool) -> Self {
        self.wanted.reuses = reuses;
        self
    }

    /// Lets the trees take this many megabytes in all, in equal shares; 1,024 by default. A tree
    /// that is full keeps its root, goes on with its simulations, and grows no more.
    pub fn megabytes(mut self, megabytes: usize) -> Self {
        self.wanted.bytes = megabytes.saturating_mul(1 << 20);
        self
    }

    /// Decides each game by this handicap.
    ///
    /// # Errors
    ///
    /// If it is impossible on this board.
    pub fn handicap(mut self, handicap: Handicap) -> Result<Self, HandicapError> {
        Game::new(self.size, Opening::Modern).set_handicap(Some(handicap))?;
        self.wanted.handicap = Some(handicap);
        Ok(self)
    }

    /// For the handicap of games that are being played, and so is possible.
    pub(crate) fn set_handicap(&mut self, handicap: Option<Handicap>) {
        self.wanted.handicap = handicap;
    }

    /// Seeds the noise and the temperature. Each start draws anew, and a game's draws do not depend
    /// on the other games.
    pub fn seed(self, seed: u64) -> Self {
        Self { rng: Rng::new(seed), ..self }
    }

    /// Begins a search of these positions, some of which may be over.
    ///
    /// # Errors
    ///
    /// If a root is on another board, or a builder was given a number out of its range. The search
    /// is left as it was.
    pub fn start<T: Size>(&mut self, roots: &[Position<T>]) -> Result<(), TreeSearchError> {
        self.wanted.check()?;
        let size = self.size.board_size();
        let convert = |(index, root): (usize, &Position<T>)| {
            let found = root.size().board_size();
            root.to_size(self.size).ok_or(TreeSearchError::RootOfOtherSize { index, found, size })
        };
        let roots = roots.iter().enumerate().map(convert).collect::<Result<Vec<_>, _>>()?;

        // Values that were found under another handicap are of no use.
        let reuses = self.wanted.reuses && self.wanted.handicap == self.settings.handicap;
        self.settings = Settings { bytes: self.wanted.bytes / roots.len().max(1), ..self.wanted };
        self.trees.resize_with(roots.len(), || Tree::new(self.size));
        let seed = self.rng.seed();
        for (number, (tree, root)) in (0..).zip(self.trees.iter_mut().zip(roots)) {
            tree.start(&self.settings, root, reuses, Rng::stream(seed, number));
        }
        Ok(())
    }

    /// Whether every game has had its simulations. That takes at most one batch more than there are
    /// simulations.
    pub fn is_done(&self) -> bool {
        !self.trees.iter().any(Tree::is_waiting)
    }

    /// The leaf of each game. A game that is done repeats its root, and its answer is not read.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = Position<S>> {
        self.trees.iter().map(|tree| tree.leaf().0)
    }

    /// Writes three planes for each [leaf](Self::leaves), and its mask of legal actions.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing is written.
    pub fn observe<T: From<bool>>(
        &self,
        planes: &mut [T],
        masks: &mut [bool],
    ) -> Result<(), TreeSearchError> {
        self.check_length("planes", planes.len(), 3 * self.size.squares())?;
        self.check_length("masks", masks.len(), self.actions())?;
        hot::observe_each(self.trees.iter().map(Tree::leaf), planes, masks);
        Ok(())
    }

    /// Takes the logit of each action and the value, for each leaf, and finds the next leaves. The
    /// logits of illegal actions are not read.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length, a value is not from -1 to 1, or a logit is NaN or positive
    /// infinity. Nothing is taken.
    pub fn back_up(&mut self, logits: &[f32], values: &[f32]) -> Result<(), TreeSearchError> {
        self.check_length("logits", logits.len(), self.actions())?;
        self.check_length("values", values.len(), 1)?;
        let mut answers = logits.chunks_exact(self.actions()).zip(values);
        for (index, (tree, (logits, &value))) in self.trees.iter().zip(answers.clone()).enumerate()
        {
            if tree.is_waiting() {
                check_answer(index, tree, logits, value)?;
            }
        }
        let mut groups = self.trees.chunks_mut(TREES_ABREAST).peekable();
        while let Some(trees) = groups.next() {
            let mut next = groups.peek_mut().into_iter().flat_map(|trees| trees.iter_mut());
            for (tree, (logits, &value)) in trees.iter_mut().zip(&mut answers) {
                next.next().into_iter().for_each(Tree::prefetch_path);
                tree.back_up(&self.settings, |action| logits[action], value);
            }
            Tree::select(trees, &self.settings);
        }
        Ok(())
    }

    /// What the search makes of each game, so far.
    pub fn targets(&self) -> Targets {
        let (games, actions) = (self.trees.len(), self.actions());
        let (mut policies, mut visits) = (vec![0.0; games * actions], vec![0; games * actions]);
        let rows = policies.chunks_exact_mut(actions).zip(visits.chunks_exact_mut(actions));
        let conclude = |(tree, (policy, visits)): (&Tree<S>, (&mut [f32], &mut [u32]))| {
            for (edge, share) in tree.root_edges().iter().zip(tree.policy(&self.settings)) {
                (policy[edge.action()], visits[edge.action()]) = (share, edge.visits);
            }
            tree.root_edges()[tree.choice(&self.settings)].action() as u16
        };
        let actions = self.trees.iter().zip(rows).map(conclude).collect();
        Targets { actions, policies, values: self.trees.iter().map(Tree::value).collect(), visits }
    }

    fn actions(&self) -> usize {
        self.size.squares() + 1
    }

    fn check_length(
        &self,
        name: &'static str,
        given: usize,
        each: usize,
    ) -> Result<(), TreeSearchError> {
        let games = self.trees.len();
        let is_right = games.checked_mul(each) == Some(given);
        is_right.then_some(()).ok_or(TreeSearchError::Length { name, given, games, each })
    }
}

fn check_answer<S: Size>(
    index: usize,
    tree: &Tree<S>,
    logits: &[f32],
    value: f32,
) -> Result<(), TreeSearchError> {
    if !(-1.0..=1.0).contains(&value) {
        return Err(TreeSearchError::Value { index, value });
    }
    // Looking at them all is vector code, and quicker than finding the legal ones.
    if logits.iter().fold(true, |all, &logit| all & (logit < f32::INFINITY)) {
        return Ok(());
    }
    let leaf = tree.leaf().0;
    let logit_of = |m: Move| Some((m, logits[m.index(leaf.size())?]));
    let mut legal = leaf.legal_moves().into_iter().filter_map(logit_of);
    match legal.find(|(_, logit)| logit.is_nan() || *logit == f32::INFINITY) {
        Some((legal_move, logit)) => Err(TreeSearchError::Logit { index, legal_move, logit }),
        None => Ok(()),
    }
}

impl<S: Size> fmt::Debug for TreeSearch<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TreeSearch");
        fields.field("size", &self.size).field("games", &self.trees.len());
        fields.field("settings", &self.wanted).finish_non_exhaustive()
    }
}
