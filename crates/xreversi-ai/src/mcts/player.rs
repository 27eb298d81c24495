//! The tree search as a player, with random playouts for its evaluator.

use std::slice;

use web_time::Instant;
use xreversi_core::{Game, Position, Size};

use super::settings::{Rule, Settings};
use super::store::Edge;
use super::tree::{Tree, final_value};
use crate::player::choice::{Choice, Measure};
use crate::player::limits::Limits;
use crate::player::sized::with_fastest_size;
use crate::player::{Player, PlayerError};
use crate::rng::Rng;

/// One playout says little, so it pays to explore more than with a network.
const EXPLORATION: f32 = 2.5;
const TREE_BYTES: usize = 256 << 20;

/// Monte Carlo tree search, which knows nothing but the rules: each simulation ends in a random
/// playout. It is the usual baseline for a player that learns.
///
/// ```
/// use xreversi_ai::{Limits, Mcts, Measure, Player};
///
/// let choice = Mcts::new(100, 0).choose(&"f5d6c3".parse()?, &Limits::none())?;
/// assert_eq!((choice.nodes(), choice.measure()), (100, Measure::WinChance));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    simulations: u32,
    rng: Rng,
}

impl Mcts {
    /// It runs so many simulations for a move, unless its limits on nodes or time allow fewer. Its
    /// tree takes at most 256 MB.
    pub fn new(simulations: u32, seed: u64) -> Self {
        Self { simulations, rng: Rng::new(seed) }
    }

    fn search<S: Size>(
        &mut self,
        root: Position<S>,
        settings: &Settings,
        limits: &Limits,
    ) -> Vec<Choice> {
        let timer = limits.time_for(&root.to_runtime()).map(|time| (Instant::now(), time));
        let is_late = || timer.is_some_and(|(began, time)| began.elapsed() >= time);
        let mut tree = Tree::new(root.size());
        tree.start(settings, root, false, Rng::new(0));
        while tree.is_waiting() && !limits.is_stopped() && !is_late() {
            let (mut end, mut sign) = (tree.leaf().0, 1.0);
            while let Some(m) = self.rng.any_move(&end) {
                (end, sign) = (end.after_unchecked(m), -sign);
            }
            tree.back_up(settings, |_| 0.0, sign * final_value(settings, &end));
            Tree::select(slice::from_mut(&mut tree), settings);
        }

        let mut edges: Vec<&Edge> = tree.root_edges().iter().collect();
        edges.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.value.total_cmp(&a.value)));
        let choice = |edge: &Edge| {
            let mut line = tree.line(edge);
            let choice =
                Choice::new(line.next()?).with_replies(line).with_nodes(edge.visits.into());
            // Four decimals are more than it knows.
            let chance = (f64::from(1.0 + edge.value) * 5000.0).round() / 10_000.0;
            let depth = choice.line().len() as u32;
            Some(choice.with_depth(depth).with_score(chance).with_measure(Measure::WinChance))
        };
        edges.into_iter().filter_map(choice).collect()
    }
}

/// It ranks the moves by their simulations. One that it has not tried has a chance of 0.
impl Player for Mcts {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        let mut ranked = self.rank(game, limits)?;
        let nodes = ranked.iter().map(Choice::nodes).sum();
        Ok(ranked.swap_remove(0).with_nodes(nodes))
    }

    fn rank(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Choice>, PlayerError> {
        game.to_move().ok_or(PlayerError::GameOver)?;
        let simulations = limits.nodes().unwrap_or(u64::MAX).min(self.simulations.into()) as u32;
        let settings = Settings {
            rule: Rule::Puct { exploration: EXPLORATION },
            bytes: TREE_BYTES,
            handicap: game.handicap(),
            ..Settings::new(simulations)
        };
        Ok(with_fastest_size!(game.position(), |root| self.search(root, &settings, limits)))
    }
}
