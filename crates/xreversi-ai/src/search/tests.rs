//! The search with an evaluation other than the built-in one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use xreversi_core::hot::{Par, Words};
use xreversi_core::{BoardSize, Cpu, Game, Move, Opening, Position, Scoring};

use super::budget::Budget;
use super::selectivity::Selectivity;
use super::table::{Entry, Key, TranspositionTable};
use super::task::Task;
use super::tree::shared::{InProgress, Shared};
use super::window::{Bounds, Window};
use super::{Watch, legal_moves, threads, tree};
use crate::eval::geometry::Geometry;
use crate::eval::node::Node;
use crate::eval::score::{Lead, ScaledScore};
use crate::eval::{Evaluation, Mobility};
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::rng::Rng;

/// Takes the lead on the board for the final lead. It keeps the lead as its state, so the score is
/// right only if the search updates that on every move and pass. It calls the function each time.
struct DiscCount<'a>(Geometry<1>, &'a (dyn Fn() + Sync));

impl Evaluation<1> for DiscCount<'_> {
    type State = Lead;
    type Summary = Lead;

    fn geometry(&self) -> &Geometry<1> {
        &self.0
    }

    fn state(&self, node: &Node<1>) -> Lead {
        node.sides.mover.len() - node.sides.opponent.len()
    }

    fn after(&self, _: &Node<1>, lead: &Lead, bit: usize, changes: Words<1>) -> Lead {
        self.summary_after(lead, bit, changes)
    }

    fn passed(&self, lead: &Lead) -> Lead {
        -lead
    }

    fn summary(&self, lead: &Lead) -> Lead {
        *lead
    }

    fn summary_after(&self, lead: &Lead, _: usize, changes: Words<1>) -> Lead {
        -(lead + 2 * changes.len() - 1)
    }

    fn estimate(&self, _: &Node<1>, lead: Lead, _: &Mobility<1>) -> ScaledScore {
        self.1();
        ScaledScore::from_discs(lead)
    }

    fn error(&self, _: &Node<1>) -> ScaledScore {
        ScaledScore::from_discs(1)
    }
}

/// Ranks the moves while other threads seem to be searching the `taken` positions.
fn rank_by_disc_count(
    game: &Game,
    budget: &Budget,
    taken: &[Position],
    threads: usize,
    watch: Watch,
) -> Vec<Choice> {
    // As if timed, so that the board is not turned and the `taken` positions are met.
    let timed = Limits::none().with_time(Duration::MAX);
    let task = Task { scores_all: true, ..Task::new(game, &legal_moves(game), &timed).unwrap() };
    let (evaluation, position) = (DiscCount(Geometry::new(game.size()), &|| ()), game.position());
    let (mut table, in_progress) = (TranspositionTable::default(), InProgress::new());
    let shared = Shared {
        table: table.prepare(1 << 16, 1 << 16, false),
        budget,
        in_progress: Some(&in_progress),
        prunes: false,
    };
    for position in taken {
        shared.set_in_progress(Key::of(&Node::<1>::new(position, Par::EVEN)), true);
    }
    let new_tree =
        || tree::new(&evaluation, Cpu::detect(), shared, &position, task.par, &task.moves);
    threads::run(threads, &task, budget, &new_tree, watch).choices
}

fn minimax(position: Position, depth: u32) -> Lead {
    if position.is_over() {
        return position.score(Scoring::EmptiesToWinner);
    } else if depth == 0 {
        return position.score(Scoring::DiscsOnBoard);
    }
    let score = |m| -minimax(position.after_unchecked(m), depth - u32::from(m != Move::Pass));
    position.legal_moves().into_iter().map(score).max().unwrap()
}

#[test]
fn a_search_by_disc_count_scores_every_move_as_minimax_does() {
    let mut rng = Rng::new(1);
    // 4x4 has many passes and early ends. Both begin with the 1888 placements.
    for (side, games, depth) in [(4, 10, 5), (6, 1, 4)] {
        for _ in 0..games {
            let mut game = Game::new(BoardSize::new(side).unwrap(), Opening::Original);
            while game.position().empty_squares().len() > depth as usize
                && let Some(next) = rng.any_move(&game.position())
            {
                let budget = Budget::new(Limits::none().with_depth(depth), &game.position());
                for choice in rank_by_disc_count(&game, &budget, &[], 1, None) {
                    let after = game.position().after(choice.best_move()).unwrap();
                    assert_eq!(choice.score(), Some((-minimax(after, depth - 1)).into()), "{game}");
                }
                game.play(next).unwrap();
            }
        }
    }
}

#[test]
fn leaving_a_move_to_another_thread_changes_the_order_and_not_the_score() {
    let children = |position: Position| {
        position.legal_moves().into_iter().map(move |m| position.after_unchecked(m))
    };
    let (mut game, mut rng, mut reordered) = (Game::default(), Rng::new(1), 0);
    for _ in 0..10 {
        let taken: Vec<_> = children(game.position()).flat_map(children).step_by(2).collect();
        let [alone, shared] = [&[], &taken[..]].map(|taken| {
            let budget = Budget::new(Limits::none().with_depth(6), &game.position());
            let ranked = rank_by_disc_count(&game, &budget, taken, 1, None);
            (ranked.iter().map(Choice::score).collect::<Vec<_>>(), budget.spent())
        });
        assert_eq!(alone.0, shared.0, "{game}");
        reordered += usize::from(alone.1 != shared.1);
        game.play(rng.any_move(&game.position()).unwrap()).unwrap();
    }
    assert!(reordered > 0);
}

#[test]
fn a_thread_drops_its_work_when_another_answers_a_node_above_and_then_goes_on() {
    let mut rng = Rng::new(1);
    let mut position = Game::default().position();
    for _ in 0..40 {
        position = position.after_unchecked(rng.any_move(&position).unwrap());
    }
    let moves: Vec<_> = position.legal_moves().into_iter().collect();
    let key = Key::of(&Node::<1>::new(&position.after_unchecked(moves[0]), Par::EVEN));
    for solves in [false, true] {
        let (mut table, in_progress, calls) =
            (TranspositionTable::default(), InProgress::new(), AtomicU32::new(0));
        let table = table.prepare(1 << 20, 1 << 20, false);
        // No search would find this bound, so it shows where the answer came from.
        let bounds = Bounds::exactly(ScaledScore::from_discs(100));
        let answer = Entry { bounds, best: 0, depth: 19, selectivity: Selectivity::Exact };
        let other_thread = || {
            if calls.fetch_add(1, Relaxed) == 50 {
                table.put(key, answer);
            }
        };
        let evaluation = DiscCount(Geometry::new(position.size()), &other_thread);
        let budget = &Budget::new(Limits::none(), &position);
        let shared = Shared { table, budget, in_progress: Some(&in_progress), prunes: false };
        let mut tree = tree::new(&evaluation, Cpu::detect(), shared, &position, Par::EVEN, &moves);
        let window = Window::null(ScaledScore::ZERO);
        let bound = match solves {
            true => tree.test(0, Selectivity::Exact, 0),
            false => tree.search(0, 14, window).map(ScaledScore::whole_discs),
        };
        assert_eq!(bound, Some(-100));
        assert!(calls.load(Relaxed) < 1000, "{calls:?}");
        assert!(tree.search(1, 6, window).is_some());
    }
}

#[test]
fn a_watcher_that_panics_ends_the_budget_of_the_other_threads() {
    let game = Game::default();
    let budget = Budget::new(Limits::none().with_depth(2), &game.position());
    let search =
        || rank_by_disc_count(&game, &budget, &[], 2, Some(&mut |_| panic!("in the watcher")));
    assert!(catch_unwind(AssertUnwindSafe(search)).is_err());
    assert_eq!(budget.spend(0), None);
}
