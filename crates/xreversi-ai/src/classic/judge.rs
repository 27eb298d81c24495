//! Choosing by a rating of each legal square, with no look-ahead.

use xreversi_core::{Game, Move, Position, Size, Square};

use crate::player::PlayerError;
use crate::player::choice::{Choice, Measure};
use crate::player::sized::with_fastest_size;
use crate::rng::Rng;

pub(crate) trait Judge {
    /// What its ratings are.
    const MEASURE: Measure;

    /// How good the legal `square` is; higher is better.
    fn rate<S: Size>(&self, position: &Position<S>, square: Square) -> i32;
}

/// The legal square that rates highest, or else the forced pass.
pub(crate) fn choose<J: Judge>(
    judge: &J,
    game: &Game,
    rng: &mut Rng,
) -> Result<Choice, PlayerError> {
    match with_fastest_size!(game.position(), |position| rate_all(judge, position, rng).max()) {
        Some(best) => Ok(to_choice::<J>(best)),
        None if game.to_move().is_none() => Err(PlayerError::GameOver),
        None => Ok(Choice::new(Move::Pass)),
    }
}

/// All the legal moves, starting with the one that [`choose`] would give.
pub(crate) fn rank<J: Judge>(
    judge: &J,
    game: &Game,
    rng: &mut Rng,
) -> Result<Vec<Choice>, PlayerError> {
    let mut rated: Vec<_> = rate_all(judge, game.position(), rng).collect();
    if rated.is_empty() {
        return Ok(vec![choose(judge, game, rng)?]);
    }
    rated.sort_unstable();
    Ok(rated.into_iter().rev().map(to_choice::<J>).collect())
}

/// A rating, a random number to break ties, and the square.
type RatedSquare = (i32, u64, Square);

fn rate_all<S: Size>(
    judge: &impl Judge,
    position: Position<S>,
    rng: &mut Rng,
) -> impl Iterator<Item = RatedSquare> {
    let squares = position.legal_squares().into_iter();
    squares.map(move |square| (judge.rate(&position, square), rng.seed(), square))
}

fn to_choice<J: Judge>((rating, _, square): RatedSquare) -> Choice {
    Choice::new(square.into()).with_score(rating.into()).with_measure(J::MEASURE)
}
