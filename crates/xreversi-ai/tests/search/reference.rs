//! Final leads by plain alpha-beta, which shares nothing with the solver but the legal moves.

use xreversi_core::{Game, Handicap, Move, Position, Scoring};

/// The final lead of the side to move, under best play.
pub fn best_lead(game: &Game) -> i32 {
    alpha_beta(game.position(), game.handicap(), -i32::MAX, i32::MAX)
}

/// The final lead of the side that plays `m`, under best play from there on.
pub fn lead_after(game: &Game, m: Move) -> i32 {
    -alpha_beta(game.position().after(m).unwrap(), game.handicap(), -i32::MAX, i32::MAX)
}

fn alpha_beta(position: Position, handicap: Option<Handicap>, mut alpha: i32, beta: i32) -> i32 {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return final_lead(position, handicap);
    }
    for m in moves {
        alpha = alpha.max(-alpha_beta(position.after_unchecked(m), handicap, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn final_lead(end: Position, handicap: Option<Handicap>) -> i32 {
    let lead = end.score(Scoring::DiscsOnBoard);
    let winner = match handicap {
        None => lead.signum(),
        Some(handicap) => {
            let stronger = if handicap.stronger() == end.to_move() { 1 } else { -1 };
            if stronger * lead >= handicap.margin() as i32 { stronger } else { -stronger }
        }
    };
    lead + winner * end.empty_squares().len() as i32
}
