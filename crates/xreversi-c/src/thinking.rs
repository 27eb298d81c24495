//! The players and the solver.

use std::ffi::c_char;
use std::fmt;
use std::mem::MaybeUninit;
use std::sync::{Mutex, TryLockError};
use std::time::Duration;

use xreversi_ai::{Choice, Goal, Limits, Player, PlayerError, PlayerSpec, Resources, Search, Stop};

use crate::game::{XrGame, open};
use crate::moves::{XR_NO_MOVE, XrMove, number_of};
use crate::pointers::{constant, free, give, given, make, text};
use crate::status::{Failure, XrStatus, guard, invalid};

/// A computer player. It plays every size.
pub struct XrPlayer(Mutex<Box<dyn Player + Send>>);

impl fmt::Debug for XrPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("XrPlayer").finish_non_exhaustive()
    }
}

/// A flag by which one thread cuts another's thinking short.
#[derive(Debug)]
pub struct XrStop(Stop);

/// Bounds on thinking. A field that is zero sets none.
#[derive(Debug)]
#[repr(C)]
pub struct XrLimits<'a> {
    /// How many moves to look ahead.
    pub depth: u32,
    /// How many positions to visit.
    pub nodes: u64,
    /// How long to think.
    pub seconds: f64,
    /// Once this is requested, the call gives its best answer so far.
    pub stop: Option<&'a XrStop>,
}

/// A player's move, and what it knows about it.
#[derive(Debug)]
#[repr(C)]
pub struct XrChoice {
    /// The move.
    pub best: XrMove,
    /// Whether the player gives a score.
    pub has_score: bool,
    /// Whether the score is proven.
    pub is_exact: bool,
    /// For the side to move. That of "search" and of the levels is the final lead, in discs.
    pub score: f64,
    /// How many moves it looked ahead.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
}

/// What is to be proven.
#[derive(Debug)]
#[repr(i32)]
#[expect(dead_code, reason = "it only names numbers for the header")]
pub enum XrGoal {
    /// The final lead.
    XrGoalScore = 0,
    /// Only a win, a draw or a loss, which is quicker.
    XrGoalWinner = 1,
}

/// What is proven of the final lead of the side to move, with the empty squares to the winner.
#[derive(Debug)]
#[repr(C)]
pub struct XrSolution {
    /// Whether the goal was reached before the limits were.
    pub is_solved: bool,
    /// The least that the lead can be.
    pub at_least: i32,
    /// The most that it can be.
    pub at_most: i32,
    /// The best move so far, or XR_NO_MOVE if the game is over.
    pub best: XrMove,
    /// How many positions were visited.
    pub nodes: u64,
}

fn limits_of(given: Option<&XrLimits>) -> Result<Limits, Failure> {
    let mut limits = Limits::none();
    let Some(&XrLimits { depth, nodes, seconds, stop }) = given else { return Ok(limits) };
    if depth > 0 {
        limits = limits.with_depth(depth);
    }
    if nodes > 0 {
        limits = limits.with_nodes(nodes);
    }
    if seconds != 0.0 {
        let no_time = |_| invalid(format_args!("{seconds:?} is not a number of seconds"));
        limits = limits.with_time(Duration::try_from_secs_f64(seconds).map_err(no_time)?);
    }
    Ok(stop.into_iter().fold(limits, |limits, stop| limits.with_stop(stop.0.clone())))
}

/// Makes a player by its name: "random", "greedy", "rated", "level:1" to "level:10", "mcts:1000",
/// "search", "search:depth=8", "search:time=100ms" or "search:nodes=50000". The same seed gives the
/// same choices. Only "search" uses more than one thread; with `threads` of 0 it uses every core.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_player_new(
    name: *const c_char,
    seed: u64,
    threads: u32,
    out: Option<&mut MaybeUninit<Option<Box<XrPlayer>>>>,
) -> XrStatus {
    make(out, || {
        // SAFETY: the header asks this of a string.
        let spec: PlayerSpec = unsafe { text("name", name) }?.parse().map_err(invalid)?;
        spec.load().map_err(invalid)?;
        let mut resources = Resources::default();
        resources.threads = (threads > 0).then_some(threads as usize);
        Ok(XrPlayer(Mutex::new(spec.build_with(seed, &resources))))
    })
}

/// Frees a player.
#[unsafe(no_mangle)]
pub extern "C" fn xr_player_free(player: Option<Box<XrPlayer>>) -> XrStatus {
    free("player", player)
}

/// Has the player choose a move, and does not play it. `limits` are added to its own, and may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn xr_player_choose(
    player: Option<&XrPlayer>,
    game: Option<&XrGame>,
    limits: Option<&XrLimits>,
    out: Option<&mut MaybeUninit<XrChoice>>,
) -> XrStatus {
    give(out, || {
        let (game, limits) = (open(game)?.game.clone(), limits_of(limits)?);
        let mut player = match given("player", player)?.0.try_lock() {
            Ok(player) => player,
            Err(TryLockError::Poisoned(player)) => player.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err(XrStatus::XrBusy.because("the player is thinking on another thread"));
            }
        };
        let choice: Choice = player.choose(&game, &limits).map_err(|error| match error {
            PlayerError::GameOver => XrStatus::XrGameOver.because(error),
            _ => invalid(error),
        })?;
        Ok(XrChoice {
            best: number_of(choice.best_move(), game.size()),
            has_score: choice.score().is_some(),
            is_exact: choice.is_exact(),
            score: choice.score().unwrap_or(0.0),
            depth: choice.depth(),
            nodes: choice.nodes(),
        })
    })
}

/// Searches to the end of the game, for an XrGoal. With no `limits`, which may be NULL, that can take
/// minutes from 30 empty squares, and for ever from many more. With `threads` of 0 it uses every core.
#[unsafe(no_mangle)]
pub extern "C" fn xr_solve(
    game: Option<&XrGame>,
    goal: i32,
    limits: Option<&XrLimits>,
    threads: u32,
    out: Option<&mut MaybeUninit<XrSolution>>,
) -> XrStatus {
    give(out, || {
        let goal = constant("XrGoal", goal, &[Goal::Score, Goal::Winner])?;
        let (game, limits) = (open(game)?.game.clone(), limits_of(limits)?);
        let mut search = match threads {
            0 => Search::new(),
            _ => Search::new().threads(threads as usize),
        };
        let solution = search.solve(&game, goal, &limits);
        Ok(XrSolution {
            is_solved: solution.score().is_some()
                || goal == Goal::Winner && solution.result().is_some(),
            at_least: *solution.bounds().start(),
            at_most: *solution.bounds().end(),
            best: solution.best_move().map_or(XR_NO_MOVE, |m| number_of(m, game.size())),
            nodes: solution.nodes(),
        })
    })
}

/// Makes a stop that has not been requested.
#[unsafe(no_mangle)]
pub extern "C" fn xr_stop_new(out: Option<&mut MaybeUninit<Option<Box<XrStop>>>>) -> XrStatus {
    make(out, || Ok(XrStop(Stop::new())))
}

/// Cuts short every call that has this stop in its limits, now or later. It cannot be undone, so
/// take a new stop for each move.
#[unsafe(no_mangle)]
pub extern "C" fn xr_stop_request(stop: Option<&XrStop>) -> XrStatus {
    guard(|| given("stop", stop).map(|stop| stop.0.stop()))
}

/// Frees a stop.
#[unsafe(no_mangle)]
pub extern "C" fn xr_stop_free(stop: Option<Box<XrStop>>) -> XrStatus {
    free("stop", stop)
}
