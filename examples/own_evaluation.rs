//! An evaluation of your own in our search, on 8x8 and 20x20, with an SPRT of one change to it.
//!
//! `cargo run --release --example own_evaluation [MOST_GAMES]`

use xreversi_ai::{Limits, Match, Search, Sprt};
use xreversi_core::{Bitboard, Position, S8, S20, Size};

/// The mover's expected lead, in discs.
fn mobility<S: Size>(position: &Position<S>) -> f64 {
    let (me, them) = (position.to_move(), !position.to_move());
    let more = |mine: Bitboard<S>, theirs: Bitboard<S>| mine.len() as f64 - theirs.len() as f64;
    more(position.legal_squares(), position.legal_squares_of(them))
        - 0.5 * more(position.frontier(me), position.frontier(them))
}

/// The same, with the corners and what they hold.
fn with_corners<S: Size>(position: &Position<S>) -> f64 {
    let corners = Bitboard::corners(position.size());
    // A square beside an empty corner tends to give it away.
    let risky = (corners & position.empty_squares()).neighbors();
    let worth = |color| {
        let discs = position.discs(color);
        let stable =
            if (discs & corners).is_empty() { 0 } else { position.stable_discs(color).len() };
        stable as f64 + 6.0 * (discs & corners).len() as f64 - 3.0 * (discs & risky).len() as f64
    };
    mobility(position) + worth(position.to_move()) - worth(!position.to_move())
}

fn measure<S: Size>(size: S, games: u64) -> Result<(), Box<dyn std::error::Error>> {
    // A match plays several games at once, so each search needs only one thread.
    let new = |_seed| Search::with_evaluation(with_corners::<S>).threads(1);
    let old = |_seed| Search::with_evaluation(mobility::<S>).threads(1);
    let (sprt, limits) = (Sprt::new(0.0, 20.0)?, Limits::none().with_nodes(300));
    let standing = Match::new(games).size(size).limits(limits).sprt(sprt).run(&new, &old)?;
    let verdict = sprt.verdict(&standing).map_or("none yet".into(), |it| format!("{it:?}"));
    println!("{}: {standing}\nVerdict: {verdict}\n", size.board_size());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let games = std::env::args().nth(1).map_or(Ok(2000), |games| games.parse())?;
    measure(S8, games)?;
    measure(S20, games)
}
