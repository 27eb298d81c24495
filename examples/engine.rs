//! The engine plays a game on a clock, solves its ending, and finds the loser's worst move.

use std::time::Duration;

use xreversi_ai::{Goal, Level, Limits, Player, Review, Search};
use xreversi_core::{Color, Game};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut engine, mut beginner) = (Search::new(), Level::new(4, 1)?);
    let limits = Limits::none().with_time(Duration::from_millis(20));
    let mut game = Game::default();
    while let Some(color) = game.to_move() {
        let player: &mut dyn Player =
            if color == Color::Black { &mut engine } else { &mut beginner };
        game.play(player.choose(&game, &limits)?.best_move())?;
    }
    println!("{game}\n{}", game.outcome().ok_or("the game is not over")?);

    if let Some(ending) = game.up_to(46) {
        let solution = engine.solve(&ending, Goal::Score, &Limits::none());
        let (color, lead) = (ending.position().to_move(), solution.score().ok_or("not solved")?);
        println!("After 46 moves, best play would have ended {lead:+} for {color}.");
    }

    let review = Review::new(&game, &mut engine, &limits)?;
    if let Some(worst) = review.worst_move_of(Color::White) {
        let (ply, played, better) = (worst.ply(), worst.played(), worst.best().best_move());
        println!(
            "White's worst move was {ply}. {played}: {better} was {} discs better.",
            worst.loss()
        );
    }
    Ok(())
}
