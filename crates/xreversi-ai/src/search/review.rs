//! The engine's review of a game, from the last move back.
//!
//! A played move is not searched: it is worth what the position after it turned out to be worth.
//! Only its best rival is. Each such search is on one thread and starts from an empty table, so the
//! threads can share out the positions and change no number.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use xreversi_core::hot::{final_lead, usable_threads};
use xreversi_core::{BoardSize, Game, Move};

use super::{Search, legal_moves};
use crate::player::PlayerError;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::review::move_review::MoveReview;
use crate::review::{Review, is_simulated, start_of};

/// With no limits, the nodes for a first look at a position of 8x8. A larger board gets fewer.
const FIRST_NODES: u64 = 600_000;
/// The same for a second look, where the first has found a better move than the one played.
const SECOND_NODES: u64 = 4_000_000;
/// How much better that move must seem, as a share of the board.
const DOUBT: f64 = 1.0 / 64.0;

/// A position of the game.
struct Turn {
    game: Game,
    /// `None` at the end.
    played: Option<Move>,
    /// The other legal moves, but for mirror images of the played one.
    rivals: Vec<Move>,
    best_rival: Option<Choice>,
}

/// What is known of a [`Turn`], with the help of all the later ones.
struct Verdict {
    played: Option<Choice>,
    /// `None` if the game is over.
    best: Option<Choice>,
}

pub(super) fn review(
    engine: &mut Search,
    game: &Game,
    limits: &Limits,
    progress: &mut dyn FnMut(f64),
) -> Result<Review, PlayerError> {
    let (mut turns, size) = (turns(game)?, game.size());
    let solved = if size <= BoardSize::STANDARD { 20 } else { 16 };
    let limits_for = |turn: &Turn, nodes: u64| match turn.game.position().empty_squares().len() {
        _ if limits.depth() == Some(0) => limits.clone().with_depth(1),
        _ if !limits.is_unbounded() => limits.clone(),
        empties if empties <= solved => limits.clone().with_depth(empties as u32),
        _ => limits.clone().with_nodes(nodes * 64 / size.squares().max(64) as u64),
    };

    let all = turns.iter_mut().rev().filter(|turn| !turn.rivals.is_empty()).collect();
    let share = if limits.is_unbounded() { 0.5 } else { 1.0 };
    search(engine, all, &|turn| limits_for(turn, FIRST_NODES), &mut |done| progress(share * done))?;

    // The played move has been seen to the end of the game, and its rival has not. So what seems
    // a mistake may be trouble that both share.
    if limits.is_unbounded() {
        let doubts: Vec<_> = verdicts(&turns).iter().map(|v| v.is_in_doubt(size)).collect();
        let doubted = turns.iter_mut().zip(doubts).rev().filter(|(_, doubt)| *doubt);
        let (doubted, tell) =
            (doubted.map(|(turn, _)| turn), &mut |done| progress(0.5 + done / 2.0));
        search(engine, doubted.collect(), &|turn| limits_for(turn, SECOND_NODES), tell)?;
    }

    let judge = |(turn, verdict): (&Turn, Verdict)| {
        let played = verdict.played.filter(|played| played.best_move() != Move::Pass)?;
        let best = if is_simulated(game, &turn.game) { played.clone() } else { verdict.best? };
        MoveReview::new(&turn.game, &played, &best)
    };
    Ok(Review { moves: turns.iter().zip(verdicts(&turns)).filter_map(judge).collect() })
}

fn turns(game: &Game) -> Result<Vec<Turn>, PlayerError> {
    let (mut replay, mut turns) = (start_of(game)?, Vec::new());
    for played in game.moves().iter().copied().map(Some).chain([None]) {
        let position = replay.position();
        let image = |m| position.after_unchecked(m).canonical().0;
        let (mut rivals, taken) = (legal_moves(&replay), played.map(image));
        rivals.retain(|&m| Some(image(m)) != taken);
        turns.push(Turn { game: replay.clone(), played, rivals, best_rival: None });
        if let Some(played) = played {
            replay.play(played).map_err(PlayerError::other)?;
        }
    }
    Ok(turns)
}

/// Finds the best rival in each of these turns.
fn search(
    engine: &mut Search,
    turns: Vec<&mut Turn>,
    limits_for: &(dyn Fn(&Turn) -> Limits + Sync),
    progress: &mut dyn FnMut(f64),
) -> Result<(), PlayerError> {
    let Some(size) = turns.first().map(|turn| turn.game.size()) else { return Ok(()) };
    let (evaluation, next) = (engine.evaluation_for(size), AtomicUsize::new(0));
    let work = |progress: &mut dyn FnMut(f64)| {
        let alone = Search::new().threads(1).cpu(engine.cpu).pruning(engine.prunes);
        let evaluation = Some((size, evaluation.clone()));
        let mut alone = Search { evaluation, table_bytes: engine.table_bytes, ..alone };
        let mut found = Vec::new();
        loop {
            let at = next.fetch_add(1, Relaxed);
            let Some(turn) = turns.get(at) else { return found };
            let rivals = turn.rivals.clone();
            found.push((at, alone.choose_among(&turn.game, rivals, &limits_for(turn), None)));
            progress((at + 1) as f64 / turns.len() as f64);
        }
    };
    let found = thread::scope(|scope| {
        // Where no thread can start, as on WebAssembly, the caller does it all.
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| ())).ok();
        let others: Vec<_> = (1..usable_threads(engine.threads)).filter_map(start).collect();
        let mut found = work(progress);
        for other in others {
            found.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        found
    });
    let mut turns = turns;
    for (at, choice) in found {
        turns[at].best_rival = Some(choice?);
    }
    Ok(())
}

/// Carries the scores back from the end of the game.
fn verdicts(turns: &[Turn]) -> Vec<Verdict> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for (at, turn) in turns.iter().enumerate().rev() {
        let played =
            turn.played.map(|m| match verdicts.last().and_then(|next| next.best.as_ref()) {
                Some(reply) => preceding(m, reply),
                None => {
                    Choice::new(m).with_exact_score(-final_lead(&turns[at + 1].game)).with_depth(1)
                }
            });
        let best = match (&played, &turn.best_rival) {
            (Some(played), Some(rival)) => {
                let best = if rival.score() > played.score() { rival } else { played }.clone();
                let best = best.with_depth(rival.depth()).with_nodes(rival.nodes());
                // The better of the two is proven best only if the other is proven too.
                let is_proven = played.is_exact() && rival.is_exact();
                Some(
                    best.score()
                        .filter(|_| !is_proven)
                        .map_or(best.clone(), |s| best.with_estimated_score(s)),
                )
            }
            (played, rival) => played.clone().or(rival.clone()),
        };
        verdicts.push(Verdict { played, best });
    }
    verdicts.reverse();
    verdicts
}

/// The move `m`, as the best `reply` to it shows it.
fn preceding(m: Move, reply: &Choice) -> Choice {
    let choice = Choice::new(m).with_replies(reply.line().iter().copied());
    let (choice, score) =
        (choice.with_depth(reply.depth().max(1)), 0.0 - reply.score().unwrap_or(0.0));
    if reply.is_exact() {
        choice.with_exact_score(score as i32)
    } else {
        choice.with_estimated_score(score)
    }
}

impl Verdict {
    /// Whether an estimate says that the played move was clearly not the best.
    fn is_in_doubt(&self, size: BoardSize) -> bool {
        let (Some(played), Some(best)) = (&self.played, &self.best) else { return false };
        let loss = best.score().unwrap_or(0.0) - played.score().unwrap_or(0.0);
        !best.is_exact() && loss >= DOUBT * size.squares() as f64
    }
}
