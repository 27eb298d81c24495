//! GTP's time controls, and the margin that keeps an engine within them.

use std::time::Duration;

use xreversi_ai::Clock;
use xreversi_core::Position;

use crate::lines::parse_seconds;

/// Quarry rounds the time left to the nearest second, and forfeits at zero.
const ROUNDING: Duration = Duration::from_millis(500);
/// What a move may cost on the controller's clock beyond the search.
const TRANSIT: Duration = Duration::from_millis(25);

/// Main time, then so many moves in each period of overtime. A period with no moves is no limit.
pub(super) fn parse_settings(main: &str, period: &str, moves: &str) -> Option<Option<Clock>> {
    let (left, period, moves) =
        (parse_seconds(main)?, parse_seconds(period)?, moves.parse::<u32>().ok()?);
    let is_limited = moves > 0 || period.is_zero();
    Some(is_limited.then(|| Clock::new(left).with_increment(period / moves.max(1))))
}

/// The least that may really be on the clock, when `time_left` says this under these `settings`.
pub(super) fn parse_left(left: &str, moves: &str, settings: Option<Clock>) -> Option<Clock> {
    let clock = Clock::new(parse_seconds(left)?.saturating_sub(ROUNDING));
    Some(match moves.parse().ok()? {
        0 => clock.with_increment(settings.map_or(Duration::ZERO, |clock| clock.increment())),
        moves => clock.with_moves(moves),
    })
}

/// The clock less a margin for every move that it has to last.
pub(super) fn for_thinking(clock: Clock, position: &Position) -> Clock {
    let own_moves = position.empty_squares().len().div_ceil(2) as u32;
    let moves = clock.moves().map_or(own_moves, |moves| moves.min(own_moves));
    let spare = Clock::new(clock.left().saturating_sub(TRANSIT * moves))
        .with_increment(clock.increment().saturating_sub(TRANSIT));
    clock.moves().map_or(spare, |moves| spare.with_moves(moves))
}

/// The clock after a search that took this long. Overtime that is not used is not kept.
pub(super) fn after_search(clock: Clock, took: Duration) -> Clock {
    clock.after_move((took + TRANSIT).max(clock.increment()))
}
