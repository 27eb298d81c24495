//! Making up an endgame for a drill.

use std::ops::RangeInclusive;

use xreversi_ai::{Level, Limits, Player, Search, balanced_opening};
use xreversi_core::{BoardSize, Game, Opening};

/// The most games that are played in search of a good one.
const MOST_GAMES: u64 = 100;
/// The level of both sides: quick, and good enough for a close game.
const LEVEL: u32 = 6;
/// The depth of a first look, which saves solving the endgames that are lost or trivial.
const GLANCE: u32 = 6;

/// The numbers of empty squares that an [endgame drill](crate::PracticeAction::DrillEndgame) may have.
pub fn endgame_lengths(size: BoardSize) -> RangeInclusive<usize> {
    2..=(size.squares() - 6).min(20)
}

/// A game that stops at this many empty squares. If it can be, the side to move looks like winning,
/// and not every move is as good.
pub(crate) fn find(size: BoardSize, empties: usize, seed: u64, limits: &Limits) -> Option<Game> {
    let (mut search, glance) = (Search::new().threads(1), limits.clone().with_depth(GLANCE));
    let mut best = None;
    for number in (0..MOST_GAMES).take_while(|_| !limits.is_stopped()) {
        let Some(game) = play(size, empties, seed ^ number << 32, limits) else { continue };
        let scores = search.rank(&game, &glance).ok()?;
        let (top, bottom) = (scores.first()?.score()?, scores.last()?.score()?);
        let merit = 2 * u8::from(top - bottom >= 2.0) + u8::from(top > 0.0);
        if best.as_ref().is_none_or(|&(known, _)| merit > known) {
            best = Some((merit, game));
        }
        if merit == 3 {
            break;
        }
    }
    best.map(|(_, game)| game)
}

/// `None` if the game ends sooner, or the side to move must pass.
fn play(size: BoardSize, empties: usize, seed: u64, limits: &Limits) -> Option<Game> {
    let mut game = balanced_opening(&Game::new(size, Opening::Modern), seed);
    let mut player = Level::new(LEVEL, seed).ok()?;
    while game.position().empty_squares().len() > empties && !limits.is_stopped() {
        game.play(player.choose(&game, limits).ok()?.best_move()).ok()?;
    }
    let game = game.up_to(size.squares() - 4 - empties)?;
    (!game.position().legal_squares().is_empty()).then_some(game)
}
