//! The opening of 1888, with a handicap: the toss decides who starts, and the handicap stays with
//! the player who was given it.
//!
//! `cargo run --release --example opening_1888 [SEED]`

use xreversi_ai::{Greedy, Limits, Player, Rated};
use xreversi_core::{Game, Handicap, Opening, S20, Seat};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?;
    let name = |seat| if seat == Seat::One { "Rated" } else { "Greedy" };
    let (mut rated, mut greedy) = (Rated::new(1), Greedy::new(2));

    // `Opening::Original` would leave the four placements to the players instead.
    let opening = Opening::OriginalRandom { seed };
    let toss = opening.toss().expect("this opening has a toss");
    println!(
        "{} wins the toss, and {} moves first.",
        name(toss.winner()),
        name(toss.first_mover())
    );

    let rated_color = toss.color_of(Seat::One);
    let mut game =
        Game::new(S20, opening).with_handicap(Handicap::must_win_by(rated_color, 150))?;
    let placements: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    println!("The placements are {}. Rated has {rated_color}.", placements.join(" "));

    while let Some(color) = game.to_move() {
        let player: &mut dyn Player = if color == rated_color { &mut rated } else { &mut greedy };
        game.play(player.choose(&game, &Limits::none())?.best_move())?;
    }
    println!("{}\n{}", game.position().diagram(), game.outcome().expect("the game is over"));
    Ok(())
}
