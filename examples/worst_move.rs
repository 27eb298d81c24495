//! Reads a game from a file of any format, and finds its worst move.
//!
//! `cargo run --release --example worst_move FILE [NUMBER]`

use std::error::Error;

use xreversi_ai::{Limits, Review, Search};
use xreversi_formats::{Reader, printable};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let path = args.next().ok_or("name a file of games, such as WTH_2020.wtb")?;
    let number: usize = args.next().map_or(Ok(1), |number| number.parse())?;
    let mut games = Reader::open(&path).map_err(|error| format!("{path}: {error}"))?;
    let record =
        number.checked_sub(1).and_then(|skip| games.nth(skip)).ok_or("there is no such game")?;
    let record = record.map_err(|error| format!("{path}: {error}"))?;

    // On one thread, the estimates are the same on every run.
    let review = Review::new(&record.game(), &mut Search::new().threads(1), &Limits::none())?;
    let Some(worst) = review.worst_move() else {
        println!("no move lost anything");
        return Ok(());
    };

    let name = record.player(worst.color()).unwrap_or("?");
    let (ply, played, better) = (worst.ply(), worst.played(), worst.best().best_move());
    println!("{ply}. {played}, by {} ({})", printable(name), worst.color());
    println!("{better} was {:.1} discs better", worst.loss());
    Ok(())
}
