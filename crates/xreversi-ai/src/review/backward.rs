//! The review of a player whose scores are in discs, from the last move back.
//!
//! A played move is not searched: it is worth what the position after it turned out to be worth.
//! Only its best rival is. In analysis no answer depends on an earlier one, so the player's forks
//! can share out the positions and change no number.

use xreversi_core::hot::final_lead;
use xreversi_core::{BoardSize, Move};

use super::move_review::MoveReview;
use super::parallel::ask_all;
use super::turn::{Halt, Tell, Turn};
use crate::player::choice::{Choice, Measure};
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

/// With no limits, the nodes for a first look at a position of 8x8. A larger board gets fewer.
const FIRST_NODES: u64 = 600_000;
/// The same for a second look, where the first has found a better move than the one played.
const SECOND_NODES: u64 = 4_000_000;
/// How much better that move must seem, as a share of the board.
const DOUBT: f64 = 1.0 / 64.0;

/// What the player says of the moves that were not played in a [`Turn`].
#[derive(Clone)]
enum Rivals {
    /// The played move was the only one, or the game is over.
    None,
    /// The best of them.
    Best(Choice),
    /// The player names only its best move, which is the played one.
    Outranked { is_proven: bool },
}

/// What is known of a [`Turn`], with the help of all the later ones.
struct Verdict {
    played: Option<Choice>,
    /// `None` if the game is over.
    best: Option<Choice>,
}

/// `None` as soon as the player gives an answer that has no score in discs.
pub(super) fn review(
    turns: &[Turn],
    player: &mut dyn Player,
    limits: &Limits,
    tell: Tell,
) -> Result<Option<Vec<MoveReview>>, Halt> {
    let (size, mut forks) = (turns[0].game.size(), player.forks());
    let mut look = |wanted: &[usize], nodes: u64, rivals: &mut [Rivals], tell: Tell| {
        let ask = |player: &mut dyn Player, &at: &usize| {
            ask_about(&turns[at], player, with_defaults(limits, &turns[at], nodes))
        };
        let answers = ask_all(wanted, player, &mut forks, &ask, tell)?;
        let keep = |(&at, answer): (&usize, Rivals)| rivals[at] = answer;
        Ok::<_, Halt>(answers.map(|answers| wanted.iter().zip(answers).for_each(keep)).is_some())
    };

    let mut rivals = vec![Rivals::None; turns.len()];
    let all: Vec<_> = (0..turns.len()).rev().collect();
    let share = if limits.is_unbounded() { 0.5 } else { 1.0 };
    if !look(&all, FIRST_NODES, &mut rivals, &mut |done| tell(share * done))? {
        return Ok(None);
    }

    // The played move has been seen to the end of the game, and its rival has not. So what seems
    // a mistake may be trouble that both share.
    if limits.is_unbounded() {
        let (verdicts, mut doubted) = (verdicts(turns, &rivals), all);
        doubted.retain(|&at| verdicts[at].is_in_doubt(size) && rivals[at].took_default(size));
        if !look(&doubted, SECOND_NODES, &mut rivals, &mut |done| tell(0.5 + done / 2.0))? {
            return Ok(None);
        }
    }

    let judge = |(turn, verdict): (&Turn, Verdict)| {
        let played = verdict.played.filter(|played| played.best_move() != Move::Pass)?;
        turn.review(&played, &verdict.best?)
    };
    Ok(Some(turns.iter().zip(verdicts(turns, &rivals)).filter_map(judge).collect()))
}

/// Suggests to a player with no bound that it solve an ending, and else spend `nodes` as on 8x8.
fn with_defaults(limits: &Limits, turn: &Turn, nodes: u64) -> Limits {
    let (size, empties) = (turn.game.size(), turn.game.position().empty_squares().len());
    let solved = if size <= BoardSize::STANDARD { 20 } else { 16 };
    if empties <= solved {
        limits.clone().with_default_depth(empties as u32)
    } else {
        limits.clone().with_default_nodes(nodes_on(size, nodes))
    }
}

fn nodes_on(size: BoardSize, nodes_on_8x8: u64) -> u64 {
    nodes_on_8x8 * 64 / size.squares().max(64) as u64
}

/// `None` if the answer has no score in discs.
fn ask_about(
    turn: &Turn,
    player: &mut dyn Player,
    limits: Limits,
) -> Result<Option<Rivals>, PlayerError> {
    // A mirror image of the played move is no rival.
    let position = turn.game.position();
    let image = |m| position.after_unchecked(m).canonical().0;
    let taken = turn.played.map(image);
    let moves: Vec<_> =
        position.legal_moves().into_iter().filter(|&m| Some(image(m)) != taken).collect();
    if moves.is_empty() {
        return Ok(Some(Rivals::None));
    }

    let among_rivals = limits.clone().with_candidates(moves.iter().copied());
    let choice = player.choose(&turn.game, &among_rivals)?;
    let mut after = turn.game.clone();
    after.play(choice.best_move()).map_err(PlayerError::other)?;
    if choice.best_move() == Move::Pass && choice.score().is_none() {
        // Another program is never asked to pass, so its reply has to speak for the position.
        let reply = in_discs(player.choose(&after, &limits)?);
        return Ok(reply.map(|reply| Rivals::Best(preceding(Move::Pass, &reply))));
    }
    let Some(choice) = in_discs(choice) else { return Ok(None) };
    if moves.contains(&choice.best_move()) {
        return Ok(Some(Rivals::Best(choice)));
    }

    // The player takes no notice of candidates.
    let ranked = player.rank(&turn.game, &among_rivals)?;
    Ok(match ranked.into_iter().find(|other| moves.contains(&other.best_move())) {
        Some(rival) => in_discs(rival).map(Rivals::Best),
        None => Some(Rivals::Outranked { is_proven: choice.is_exact() }),
    })
}

fn in_discs(choice: Choice) -> Option<Choice> {
    (choice.score().is_some() && choice.measure() == Measure::Discs).then_some(choice)
}

/// Carries the scores back from the end of the game.
fn verdicts(turns: &[Turn], rivals: &[Rivals]) -> Vec<Verdict> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for (at, turn) in turns.iter().enumerate().rev() {
        let played =
            turn.played.map(|m| match verdicts.last().and_then(|next| next.best.as_ref()) {
                Some(reply) => preceding(m, reply),
                None => {
                    Choice::new(m).with_exact_score(-final_lead(&turns[at + 1].game)).with_depth(1)
                }
            });
        let best = match (&played, &rivals[at]) {
            (Some(played), Rivals::Best(rival)) => {
                let best = if rival.score() > played.score() { rival } else { played }.clone();
                let best = best.with_depth(rival.depth()).with_nodes(rival.nodes());
                // The better of the two is proven best only if the other is proven too.
                Some(if played.is_exact() && rival.is_exact() { best } else { unproven(best) })
            }
            (None, Rivals::Best(rival)) => Some(rival.clone()),
            (played, Rivals::Outranked { is_proven: false }) => played.clone().map(unproven),
            (played, Rivals::Outranked { is_proven: true } | Rivals::None) => played.clone(),
        };
        verdicts.push(Verdict { played, best });
    }
    verdicts.reverse();
    verdicts
}

fn unproven(choice: Choice) -> Choice {
    match choice.score() {
        Some(discs) => choice.with_estimated_score(discs),
        None => choice,
    }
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

impl Rivals {
    /// Whether the first look took about the nodes that were suggested. If not, the player has
    /// bounds of its own or has solved the position, and a second look would see no more.
    fn took_default(&self, size: BoardSize) -> bool {
        let suggested = nodes_on(size, FIRST_NODES);
        matches!(self, Self::Best(rival) if (suggested / 2..suggested * 2).contains(&rival.nodes()))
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
