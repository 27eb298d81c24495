//! A first game: two moves of your own, then the computer plays both sides to the end.
//!
//! `cargo run --release --example first_game`

use xreversi_ai::{Greedy, Limits, Player, Rated};
use xreversi_core::{BoardSize, Color, Game, Opening};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(BoardSize::new(8)?, Opening::Modern);
    game.play("f5".parse()?)?;
    game.play("d6".parse()?)?;
    println!("{}\n", game.position().diagram());

    // An illegal move is refused with its cause, and leaves the game as it was.
    if let Err(error) = game.play("a1".parse()?) {
        println!("{error}\n");
    }

    let (mut black, mut white) = (Rated::new(1), Greedy::new(2)); // seeds for tie-breaks
    while let Some(color) = game.to_move() {
        let player: &mut dyn Player = if color == Color::Black { &mut black } else { &mut white };
        game.play(player.choose(&game, &Limits::none())?.best_move())?;
    }

    println!("{}\n\n{}", game.position().diagram(), game.transcript());
    println!("{}", game.outcome().expect("the game is over"));
    Ok(())
}
