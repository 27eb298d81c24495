//! Monte Carlo tree search, which knows nothing but the rules, on batches of playouts.
//!
//! A batch plays hundreds of games for the price of a dozen. So each round picks many leaves
//! before it plays any: a leaf that is picked counts as lost until its results are in, which
//! sends the next pick elsewhere.
//!
//! `cargo run --release --example mcts [GAMES]`

use xreversi_ai::{Choice, Limits, Match, Player, PlayerError, Rated};
use xreversi_core::{Batch, BatchError, Game, Move, Position, Scoring, Size, with_size};

const LEAVES_PER_ROUND: usize = 32;
const PLAYOUTS_PER_LEAF: usize = 16;
const EXPLORATION: f64 = 1.5;

struct Node<S: Size> {
    position: Position<S>,
    parent: Option<usize>,
    children: Vec<usize>,
    playouts: f64,
    /// For the side that moved here.
    wins: f64,
}

/// The nodes by number. The root is node 0.
struct Tree<S: Size>(Vec<Node<S>>);

impl<S: Size> Tree<S> {
    fn add(&mut self, position: Position<S>, parent: Option<usize>) -> usize {
        self.0.push(Node { position, parent, children: Vec::new(), playouts: 0.0, wins: 0.0 });
        self.0.len() - 1
    }

    /// Walks down to a new or final position, charging playouts to each node on the way.
    fn pick_leaf(&mut self) -> usize {
        let mut at = 0;
        loop {
            let (position, is_new) = (self.0[at].position, self.0[at].playouts == 0.0);
            self.0[at].playouts += PLAYOUTS_PER_LEAF as f64;
            if !is_new && self.0[at].children.is_empty() {
                let moves = position.legal_moves().into_iter();
                self.0[at].children =
                    moves.map(|m| self.add(position.after_unchecked(m), Some(at))).collect();
            }
            let novelty = self.0[at].playouts.ln();
            let promise = |child: &usize| match self.0[*child] {
                Node { playouts: 0.0, .. } => f64::INFINITY,
                Node { playouts, wins, .. } => {
                    wins / playouts + EXPLORATION * (novelty / playouts).sqrt()
                }
            };
            match self.0[at].children.iter().max_by(|a, b| promise(a).total_cmp(&promise(b))) {
                Some(&child) => at = child,
                None => return at,
            }
        }
    }

    fn play_round(&mut self, seed: u64) -> Result<(), BatchError> {
        let leaves: Vec<_> = (0..LEAVES_PER_ROUND).map(|_| self.pick_leaf()).collect();
        let starts = leaves.iter().flat_map(|&leaf| [self.0[leaf].position; PLAYOUTS_PER_LEAF]);
        let mut batch = Batch::new(&starts.collect::<Vec<_>>())?;
        batch.play_out(seed);

        for (leaf, ends) in leaves.into_iter().zip(batch.positions().chunks(PLAYOUTS_PER_LEAF)) {
            let moved_here = !self.0[leaf].position.to_move();
            let points = |end: &Position<S>| {
                let for_mover = f64::from(end.score(Scoring::DiscsOnBoard).signum() + 1) / 2.0;
                if end.to_move() == moved_here { for_mover } else { 1.0 - for_mover }
            };
            let (mut wins, mut node) = (ends.iter().map(points).sum::<f64>(), Some(leaf));
            // A pass is a move too, so the sides alternate all the way up.
            while let Some(at) = node {
                self.0[at].wins += wins;
                (wins, node) = (PLAYOUTS_PER_LEAF as f64 - wins, self.0[at].parent);
            }
        }
        Ok(())
    }
}

fn search<S: Size>(root: Position<S>, rounds: u64, seed: u64) -> Result<Option<Move>, BatchError> {
    let mut tree = Tree(Vec::new());
    tree.add(root, None);
    for round in 0..rounds {
        tree.play_round(seed.wrapping_add(round))?;
    }
    let tried = root.legal_moves().into_iter().zip(&tree.0[0].children);
    Ok(tried.max_by_key(|&(_, &child)| tree.0[child].playouts as u64).map(|(m, _)| m))
}

struct Mcts {
    rounds: u64,
    seed: u64,
}

impl Player for Mcts {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        self.seed = self.seed.wrapping_add(self.rounds);
        let best = with_size!(game.position(), |root| search(root, self.rounds, self.seed));
        best.map_err(PlayerError::other)?.map(Choice::new).ok_or(PlayerError::GameOver)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = std::env::args().nth(1).map_or(Ok(100), |games| games.parse())?;
    for rounds in [2, 10, 50] {
        let playouts = rounds as usize * LEAVES_PER_ROUND * PLAYOUTS_PER_LEAF;
        let standing = Match::new(games).run(&|seed| Mcts { rounds, seed }, &Rated::new)?;
        println!("{playouts:>6} playouts a move against Rated: {standing}");
    }
    Ok(())
}
