//! A player of your own, measured against the ones that come with XReversi.
//!
//! `cargo run --release --example own_player`

use xreversi_ai::{Choice, Greedy, Limits, Match, Player, PlayerError, Rated};
use xreversi_core::{Bitboard, Game, Move, Square, Symmetry};

/// Takes corners, gives none away, and otherwise leaves the opponent as few moves as it can.
struct Miser;

impl Player for Miser {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        let (position, size) = (game.position(), game.size());
        let a1: Square = "a1".parse().map_err(PlayerError::other)?;
        let corners = Bitboard::from_squares(size, Symmetry::ALL.map(|s| a1.transformed(s, size)));

        let cost = |&m: &Move| {
            let takes_corner = m.square().is_some_and(|square| corners.contains(square));
            let replies = position.after_unchecked(m).legal_squares();
            (!takes_corner, (replies & corners).len(), replies.len())
        };
        // The legal moves are the pass alone when it is forced, and none when the game is over.
        position.legal_moves().iter().min_by_key(cost).map(Choice::new).ok_or(PlayerError::GameOver)
    }
}

fn main() -> Result<(), PlayerError> {
    // A match makes a fresh player for each game, from a seed that this one has no use for.
    let miser = |_seed| Miser;
    println!("against Greedy: {}", Match::new(1000).run(&miser, &Greedy::new)?);
    println!("against Rated:  {}", Match::new(1000).run(&miser, &Rated::new)?);
    Ok(())
}
