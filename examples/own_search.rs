//! A search of your own, with the board size fixed at compile time.
//!
//! `cargo run --release --example own_search`

use xreversi_core::{BoardSize, Move, Position, S8, S20, Scoring, Size, with_size};

/// Alpha-beta on mobility. A forced pass is just the only move, so it needs no special case.
fn search<S: Size>(position: Position<S>, depth: u32, mut alpha: i32, beta: i32) -> i32 {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return 1000 * position.score(Scoring::EmptiesToWinner);
    }
    if depth == 0 {
        let theirs = position.legal_squares_of(!position.to_move());
        return moves.squares().len() as i32 - theirs.len() as i32;
    }
    for m in moves {
        alpha = alpha.max(-search(position.after_unchecked(m), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn best_move<S: Size>(position: Position<S>, depth: u32) -> Option<Move> {
    let score = |&m: &Move| -search(position.after_unchecked(m), depth - 1, -i32::MAX, i32::MAX);
    position.legal_moves().iter().max_by_key(score)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let show = |best: Option<Move>| best.map_or("nothing".into(), |m| m.to_string());

    // The same code serves every size.
    println!("8x8:   {}", show(best_move(Position::new(S8).after("f5".parse()?)?, 10)));
    println!("20x20: {}", show(best_move(Position::new(S20), 8)));

    // A size from a user or a file becomes a compile-time one once, outside the search.
    let position = Position::new(BoardSize::new(12)?);
    println!("12x12: {}", show(with_size!(position, |position| best_move(position, 8))));
    Ok(())
}
