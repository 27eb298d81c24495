//! The same answers on every instruction set. These are light enough to run under an emulator, and
//! are picked out for that by `every_instruction_set` in their names.

use xreversi_ai::{Limits, Player};
use xreversi_core::Cpu;

use crate::reference::best_lead;
use crate::{IS_QUICK, endgames, engine, middle_game, random_game, size, solve};

/// A size for each layout of words.
const SIDES: [usize; 5] = [8, 10, 16, 20, 26];

#[test]
fn every_instruction_set_searches_the_midgame_as_portable_code_does() {
    let depth = if IS_QUICK { 2 } else { 4 };
    for side in SIDES {
        let (game, limits) = (middle_game(size(side)), Limits::none().with_depth(depth));
        let expected = engine().cpu(Cpu::PORTABLE).choose(&game, &limits).unwrap();
        assert_eq!(expected.depth(), depth);
        for cpu in Cpu::available() {
            assert_eq!(engine().cpu(cpu).choose(&game, &limits).unwrap(), expected, "{cpu}");
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn every_instruction_set_solves_known_endgames() {
    for side in SIDES {
        let (game, score) = endgames().find(|(game, _)| game.size() == size(side)).unwrap();
        for cpu in Cpu::available() {
            assert_eq!(solve(&mut engine().cpu(cpu), &game).score(), Some(score), "{cpu}: {game}");
        }
    }
}

/// With 13 empty squares the solver sorts its moves by the evaluation too. With 7, plain alpha-beta
/// is quick enough to check it.
#[test]
fn every_instruction_set_solves_by_the_same_nodes_as_portable_code() {
    for side in SIDES {
        let game = random_game(size(side), if IS_QUICK { 7 } else { 13 }, 1);
        let expected = solve(&mut engine().cpu(Cpu::PORTABLE), &game);
        assert!(expected.nodes() > 50);
        if IS_QUICK {
            assert_eq!(expected.score(), Some(best_lead(&game)));
        }
        for cpu in Cpu::available() {
            assert_eq!(solve(&mut engine().cpu(cpu), &game), expected, "{cpu}");
        }
    }
}
