//! The same answers on every instruction set. Those with `every_instruction_set` in their names are
//! light enough to run under an emulator.

use xreversi_ai::{Limits, Player};
use xreversi_core::Cpu;

use crate::reference::best_lead;
use crate::{IS_QUICK, endgames, engine, middle_game, random_game, size, solve};

/// A size for each layout of words.
const SIDES: [usize; 5] = [8, 10, 16, 20, 26];

fn is_emulated() -> bool {
    std::env::var_os("XREVERSI_EMULATED").is_some()
}

fn is_light() -> bool {
    IS_QUICK || is_emulated()
}

/// An emulator is there for its best instruction set; the others are tested natively.
fn cpus() -> impl Iterator<Item = Cpu> {
    Cpu::available().take(if is_emulated() { 1 } else { usize::MAX })
}

#[test]
fn every_instruction_set_searches_the_midgame_as_portable_code_does() {
    let depth = if is_light() { 2 } else { 4 };
    for side in SIDES {
        let (game, limits) = (middle_game(size(side)), Limits::none().with_depth(depth));
        let expected = engine().cpu(Cpu::PORTABLE).choose(&game, &limits).unwrap();
        assert_eq!(expected.depth(), depth);
        for cpu in cpus() {
            assert_eq!(engine().cpu(cpu).choose(&game, &limits).unwrap(), expected, "{cpu}");
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn known_endgames_are_solved_on_each_instruction_set() {
    for side in SIDES {
        let (game, score) = endgames().find(|(game, _)| game.size() == size(side)).unwrap();
        for cpu in cpus() {
            assert_eq!(solve(&mut engine().cpu(cpu), &game).score(), Some(score), "{cpu}: {game}");
        }
    }
}

/// With 13 empty squares the solver sorts its moves by the evaluation too. With 7, plain alpha-beta
/// is quick enough to check it.
#[test]
fn every_instruction_set_solves_by_the_same_nodes_as_portable_code() {
    for side in SIDES {
        let game = random_game(size(side), if is_light() { 7 } else { 13 }, 1);
        let expected = solve(&mut engine().cpu(Cpu::PORTABLE), &game);
        assert!(expected.nodes() > 50);
        if is_light() {
            assert_eq!(expected.score(), Some(best_lead(&game)));
        }
        for cpu in cpus() {
            assert_eq!(solve(&mut engine().cpu(cpu), &game), expected, "{cpu}");
        }
    }
}
