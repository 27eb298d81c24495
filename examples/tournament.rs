//! Everyone against everyone, on XReversi's four board sizes.
//!
//! `cargo run --release --example tournament [GAMES]`

use xreversi_ai::{Entrant, Greedy, Match, Random, Rated};
use xreversi_core::BoardSize;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = std::env::args().nth(1).map_or(Ok(2000), |games| games.parse())?;
    let entrants: [(&str, &dyn Entrant); 3] =
        [("rated", &Rated::new), ("greedy", &Greedy::new), ("random", &Random::new)];

    for side in [8, 10, 16, 20] {
        let size = BoardSize::new(side)?;
        let contest = Match::new(games).size(size).seed(1);
        for (rank, &(name, first)) in entrants.iter().enumerate() {
            for &(other, second) in &entrants[rank + 1..] {
                println!("{size:>5}  {name:>6} against {other}: {}", contest.run(first, second)?);
            }
        }
    }
    Ok(())
}
