//! Self-play on 10x10, written out as training data for a neural network.
//!
//! `cargo run --release --example training_data [POSITIONS [FILE]]`
//!
//! Each record is 302 bytes: three planes of 100 (mover, opponent, legal squares), the index of
//! the move played (100 for a pass), and the mover's final lead as a signed byte. In NumPy:
//!
//! ```python
//! numpy.fromfile(FILE, [("planes", "u1", (3, 10, 10)), ("move", "u1"), ("lead", "i1")])
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};

use xreversi_ai::{Limits, Player, Random, Rated};
use xreversi_core::{Game, Opening, S10, Scoring, Symmetry};

/// Random moves at the start, so that the games differ. They are not written out.
const RANDOM_MOVES: usize = 12;

fn self_play(seed: u64) -> Result<Game, Box<dyn Error>> {
    let mut game = Game::new(S10, Opening::Modern);
    let (mut random, mut rated) = (Random::new(seed), Rated::new(seed));
    while game.to_move().is_some() {
        let player: &mut dyn Player =
            if game.moves().len() < RANDOM_MOVES { &mut random } else { &mut rated };
        game.play(player.choose(&game, &Limits::none())?.best_move())?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let wanted: usize = args.next().map_or(Ok(100_000), |count| count.parse())?;
    let path = args.next().unwrap_or("self-play-10x10.bin".into());
    let mut out = BufWriter::new(File::create(&path)?);

    let (mut written, mut games) = (0, 0);
    while written < wanted {
        let game = self_play(games)?;
        let outcome = game.outcome().expect("the game is over");
        games += 1;
        for (position, m) in game.history().skip(RANDOM_MOVES).take(wanted - written) {
            // Turning the board a different way each time teaches the network its symmetry.
            let symmetry = Symmetry::ALL[written % 8];
            let mut planes = [0u8; 300];
            position.transformed(symmetry).write_planes(&mut planes)?;
            let index = m.transformed(symmetry, S10).index(S10).expect("the move is on the board");
            let lead = outcome.score(position.to_move(), Scoring::EmptiesToWinner);
            out.write_all(&planes)?;
            out.write_all(&[index as u8, lead as u8])?;
            written += 1;
        }
    }
    out.flush()?;
    println!("wrote {written} positions from {games} games to {path}");
    Ok(())
}
