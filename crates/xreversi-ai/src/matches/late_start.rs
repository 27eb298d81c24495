//! An even game that is already well under way, for boards on which a whole one takes too long.

use xreversi_core::hot::Par;
use xreversi_core::{Game, Move};

use super::balanced::{MARGIN, balanced_opening};
use crate::player::Player;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::search::Search;

/// The last moves are chosen with more care, since they decide how even the game is.
const CAREFUL_MOVES: usize = 6;
/// The nodes for all the moves of such a position.
const CAREFUL_NODES: u64 = 20_000;
/// The most games that are played in search of an even one.
const MOST_GAMES: u64 = 4;

/// `start` played on, from a [balanced opening](balanced_opening), until `empties` squares are
/// left. Each side chooses the move that keeps the game most even. All its discs are
/// [dealt](Game::dealt).
///
/// ```
/// use xreversi_core::{Game, Opening, S10};
///
/// let game = xreversi_ai::balanced_midgame(&Game::new(S10, Opening::Modern), 80, 7);
/// assert_eq!((game.position().empty_squares().len(), game.dealt()), (80, 16));
/// ```
pub fn balanced_midgame(start: &Game, empties: usize, seed: u64) -> Game {
    let mut search = Search::new().threads(1).table_megabytes(2);
    let (mut nearest, mut least) = (start.clone(), f64::INFINITY);
    for number in 0..MOST_GAMES {
        let mut game = balanced_opening(start, seed ^ number << 32);
        while let Some(m) = most_even_move(&game, empties, &mut search)
            && game.play(m).is_ok()
        {}
        game.set_dealt(game.placements());
        let verdict = search.choose(&game, &Limits::none().with_nodes(CAREFUL_NODES));
        let discs = verdict.map_or(f64::MAX, |choice| discs_from_par(&game, &choice));
        if discs < least {
            (nearest, least) = (game, discs);
        }
        if least <= MARGIN {
            break;
        }
    }
    nearest
}

/// `None` once the game has come far enough, or if it cannot go on.
fn most_even_move(game: &Game, empties: usize, search: &mut Search) -> Option<Move> {
    let position = game.position();
    let limits = match position.empty_squares().len().saturating_sub(empties) {
        0 => return position.must_pass().then_some(Move::Pass),
        1..=CAREFUL_MOVES => Limits::none().with_nodes(CAREFUL_NODES),
        _ => Limits::none().with_depth(1),
    };
    let ranked = search.rank(game, &limits).ok()?;
    let goes_on = ranked.iter().filter(|it| !position.after_unchecked(it.best_move()).is_over());
    let even = goes_on.min_by(|a, b| discs_from_par(game, a).total_cmp(&discs_from_par(game, b)));
    even.map(Choice::best_move)
}

fn discs_from_par(game: &Game, choice: &Choice) -> f64 {
    let par = Par::of(game).half_discs() as f64 / 2.0;
    choice.score().map_or(f64::MAX, |score| (score - par).abs())
}
