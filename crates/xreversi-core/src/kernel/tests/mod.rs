//! Every kernel, on every size and every instruction set present, against the plain reference
//! and against values from an independent implementation.
//!
//! These need nothing but the test binary, so that they also run under emulators.

mod reference;

use alloc::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::batch::Batch;
use crate::batch::environment::Environment;
use crate::batch::perft::Perft;
use crate::batch::playouts::Playouts;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::board::words::Words;
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::last::count_flips;
use crate::kernel::sliced::random::RandomStreams;
use crate::kernel::vector::Kernel;
use crate::rules::moves::Move;
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;
use crate::with_size;
use reference::Board;

/// Set where the processor is emulated, a thousand times slower than a real one.
fn is_emulated() -> bool {
    std::env::var_os("XREVERSI_EMULATED").is_some()
}

/// An emulator is there for its best instruction set; the others are tested natively.
fn cpus() -> impl Iterator<Item = Cpu> {
    Cpu::available().take(if is_emulated() { 1 } else { usize::MAX })
}

/// Boards from nearly empty to nearly full, from balanced to lopsided, which gives long runs,
/// passes and finished games. Some have discs only near the centre, or only on it.
fn boards(size: BoardSize) -> impl Strategy<Value = Board> {
    let rolls = proptest::collection::vec(any::<(u8, u8)>(), size.squares());
    let reach = prop_oneof![4 => Just(size.side()), 1 => 0..size.side() / 2, 1 => Just(0)];
    (rolls, any::<(u8, u8, bool)>(), reach).prop_map(move |(rolls, (empty, black, turn), reach)| {
        let near = |line: usize| (2 * line + 1).abs_diff(size.side()) / 2 <= reach;
        let cell = |(square, (a, b)): (Square, (u8, u8))| {
            let has_disc = a >= empty / 4 * 3 && near(square.column()) && near(square.row());
            has_disc.then_some(if b < black { Color::Black } else { Color::White })
        };
        let cells = Square::all(size).zip(rolls).map(cell).collect();
        Board { size, cells, to_move: Color::ALL[usize::from(turn)] }
    })
}

/// Checks seeded random groups of `group` boards on every size, fewer on the larger ones.
fn check_every_size(squares_in_all: usize, group: usize, check: impl Fn(&[Board])) {
    let squares_in_all = squares_in_all / if is_emulated() { 5 } else { 1 };
    for size in BoardSize::all() {
        let cases = squares_in_all.div_ceil(size.squares() * group) as u32;
        let config = Config { cases, rng_seed: RngSeed::Fixed(1888), ..Config::default() };
        let mut runner = TestRunner::new(Config { failure_persistence: None, ..config });
        let groups = proptest::collection::vec(boards(size), group);
        let result = runner.run(&groups, |boards| {
            check(&boards);
            Ok(())
        });
        result.unwrap();
    }
}

fn positions(boards: &[Board]) -> Vec<Position> {
    boards.iter().map(Board::position).collect()
}

fn check_one_position<K: Kernel, S: Size>(
    k: K,
    position: Position<S>,
    moves: &[Move],
    flips: &[Vec<Square>],
) {
    let found = k.run(
        #[inline(always)]
        || position.legal_moves_on(k),
    );
    assert_eq!(found.iter().collect::<Vec<_>>(), moves, "{position}");
    for (square, flips) in Square::all(position.size()).zip(flips) {
        let found = k.run(
            #[inline(always)]
            || position.flips_on(k, square),
        );
        assert!(found.iter().eq(flips.iter().copied()), "{square} in {position}: {found:?}");
    }
}

fn check_on_every_cpu(position: Position, moves: &[Move], flips: &[Vec<Square>]) {
    for cpu in cpus() {
        with_kernel!(cpu, |k| {
            check_one_position(k, position, moves, flips);
            with_size!(position, |fixed| check_one_position(k, fixed, moves, flips));
        });
    }
}

#[test]
fn single_positions_match_the_reference() {
    check_every_size(20_000, 1, |boards| {
        let (board, position) = (&boards[0], boards[0].position());
        let moves = board.legal_moves();
        let flips: Vec<_> = Square::all(board.size).map(|square| board.flips(square)).collect();
        check_on_every_cpu(position, &moves, &flips);
        assert!(position.legal_moves().iter().eq(moves.iter().copied()), "{position}");
        for m in Square::all(board.size).map(Move::Place).chain([Move::Pass]) {
            assert_eq!(position.after(m).is_ok(), moves.contains(&m), "{m} in {position}");
        }
        for &m in moves.iter().take(4) {
            let expected = board.after(m).position();
            assert_eq!((position.after(m), position.after_unchecked(m)), (Ok(expected), expected));
        }
    });
}

#[test]
fn flips_on_the_last_square_match_the_reference() {
    check_every_size(2_000, 1, |boards| {
        let (mut board, size) = (boards[0].clone(), boards[0].size);
        board.cells.iter_mut().for_each(|cell| *cell = cell.or(Some(Color::White)));
        for (index, square) in Square::all(size).enumerate().filter(|_| size.side() <= 8) {
            let disc = board.cells[index].take();
            let discs = Words::<1>::of(board.position().mover_discs()).0[0];
            let found = count_flips(discs, Words::<1>::bit(square));
            assert_eq!(found as usize, board.flips(square).len(), "{}", board.position());
            board.cells[index] = disc;
        }
    });
}

#[test]
fn perft_matches_the_reference() {
    check_every_size(1_200, 3, |boards| {
        for depth in 0..=if boards[0].size.side() <= 8 { 3 } else { 2 } {
            let expected: u64 = boards.iter().map(|board| board.perft(depth)).sum();
            for cpu in cpus() {
                assert_eq!(Perft::new(depth).cpu(cpu).count(&positions(boards)), expected, "{cpu}");
            }
        }
    });
}

/// Repeats `items` until they overflow the widest block, so that every lane is used.
fn in_every_lane<T: Clone>(items: &[T]) -> Vec<T> {
    items.iter().cloned().cycle().take(530).collect()
}

#[test]
fn batches_match_the_reference() {
    check_every_size(4_000, 13, |boards| {
        let start = in_every_lane(&positions(boards));
        let mut batches: Vec<_> = cpus().map(|cpu| Batch::with_cpu(&start, cpu).unwrap()).collect();
        let mut boards = boards.to_vec();
        for ply in 0..5 {
            let legal: Vec<_> = boards.iter().map(Board::legal_moves).collect();
            let mut moves = Vec::new();
            for (board, legal) in boards.iter_mut().zip(&legal) {
                let chosen = legal.iter().cycle().nth(ply * 7);
                *board = chosen.map_or(board.clone(), |&m| board.after(m));
                moves.push(chosen.copied().unwrap_or(Move::Pass));
            }
            for batch in &mut batches {
                let found: Vec<Vec<_>> =
                    batch.legal_moves().iter().map(|moves| moves.iter().collect()).collect();
                assert_eq!(found, in_every_lane(&legal));
                batch.play(&in_every_lane(&moves)).unwrap();
                assert_eq!(batch.positions(), in_every_lane(&positions(&boards)));
            }
        }
    });
}

/// There are enough games for a whole block, a part of one, and some that are played one by one.
#[test]
fn environments_match_the_reference() {
    check_every_size(4_000, 13, |boards| {
        let (size, mut boards) = (boards[0].size, boards.to_vec());
        boards.retain(|board| !board.legal_moves().is_empty());
        let new = |cpu, len| {
            let games = Environment::new(size, len).cpu(cpu).restarts(false);
            games.starts(&positions(&boards)).ok()
        };
        let sizes = cpus().flat_map(|cpu| [(cpu, 530), (cpu, 498)]);
        let mut all: Vec<_> = sizes.filter_map(|(cpu, len)| new(cpu, len)).collect();
        for ply in 0..4 {
            let mut actions = Vec::new();
            for board in &mut boards {
                let chosen = board.legal_moves().into_iter().cycle().nth(ply * 7);
                *board = chosen.map_or(board.clone(), |m| board.after(m));
                actions.extend(chosen.unwrap_or(Move::Pass).index(size).map(|at| at as u16));
            }
            let mask = |board: &Board| {
                let mut mask = alloc::vec![false; size.squares() + 1];
                board.legal_moves().iter().for_each(|m| mask[m.index(size).unwrap()] = true);
                mask[size.squares()] = !mask[..size.squares()].contains(&true);
                mask
            };
            let expected = (positions(&boards), boards.iter().map(mask).collect::<Vec<_>>());
            for games in &mut all {
                let len = games.len();
                games.step(&in_every_lane(&actions)[..len]).unwrap();
                let mut masks = alloc::vec![false; len * (size.squares() + 1)];
                games.observe(&mut alloc::vec![0u8; len * 3 * size.squares()], &mut masks).unwrap();
                for (game, mask) in masks.chunks(size.squares() + 1).enumerate() {
                    assert_eq!(games.position(game), Some(expected.0[game % boards.len()]));
                    assert_eq!(mask, expected.1[game % boards.len()]);
                }
            }
        }
    });
}

#[test]
fn playouts_match_the_reference() {
    check_every_size(1_000, 5, |boards| {
        let side = boards[0].size.side();
        if side > 12 && side != 20 && is_emulated() {
            return;
        }
        let lanes = if side <= 10 { 530 } else { 70 };
        let start = &in_every_lane(&positions(boards))[..lanes];
        let mut ends = cpus().map(|cpu| {
            let mut batch = Batch::with_cpu(start, cpu).unwrap();
            batch.play_out(9);
            batch.positions()
        });
        let best = ends.next().unwrap();
        assert!(ends.all(|other| other == best));

        for game in [0, 67, lanes - 1] {
            let mut random =
                RandomStreams::new(super::arch::portable::Portable, 9, game as u64 / 64 * 64);
            let mut board = boards[game % boards.len()].clone();
            while let moves @ [_, ..] = &board.legal_moves()[..] {
                board = board.after(moves[random.below_in_lane(game % 64, moves.len())]);
            }
            assert_eq!(best[game], board.position());
        }
    });
}

#[test]
fn playout_totals_are_those_of_a_batch() {
    for (side, games) in
        [(4, 1), (4, 2), (4, 700), (8, 3), (8, 300), (10, 5), (10, 6), (12, 6), (12, 7)]
    {
        let size = BoardSize::new(side).unwrap();
        let starts = [Position::new(size), Position::empty(size)];
        let lanes: Vec<_> =
            starts.iter().flat_map(|&start| core::iter::repeat_n(start, games)).collect();
        let mut batch = Batch::new(&lanes).unwrap();
        batch.play_out(3);
        let ends = batch.positions();
        let led_by = |color| {
            ends.iter().filter(|end| Outcome::new(end, None).winner() == color).count() as u64
        };
        let discs: usize = ends.iter().map(|end| end.occupied().len()).sum();
        for (cpu, threads) in cpus().zip([1, 2, 3]) {
            let totals = Playouts::new(games as u64).seed(3).cpu(cpu).threads(threads).run(&starts);
            assert_eq!(totals.wins(Color::Black), led_by(Some(Color::Black)));
            assert_eq!(totals.wins(Color::White), led_by(Some(Color::White)));
            assert_eq!(totals.draws(), led_by(None));
            assert_eq!(totals.placements(), (discs - 4 * games) as u64);
        }
    }
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

#[test]
fn the_longest_runs_flip() {
    for row in rows(include_str!("flips.tsv")) {
        let (square, position): (Square, Position) =
            (row[1].parse().unwrap(), row[3].parse().unwrap());
        let cells = Square::all(position.size()).map(|square| position.disc_at(square)).collect();
        let board = Board { size: position.size(), cells, to_move: position.to_move() };
        assert_eq!(board.flips(square).len(), row[2].parse::<usize>().unwrap());
        let flips: Vec<_> = Square::all(board.size).map(|square| board.flips(square)).collect();
        check_on_every_cpu(position, &[square.into()], &flips);

        for cpu in cpus() {
            let mut batch = Batch::with_cpu(&[position], cpu).unwrap();
            assert!(batch.legal_moves()[0].iter().eq([square.into()]));
            batch.play(&[square.into()]).unwrap();
            assert_eq!(batch.positions(), [board.after(square.into()).position()]);
        }
    }
}

fn check_perft_rows(wanted: impl Fn(u64) -> bool) {
    let mut checked = 0;
    for row in rows(include_str!("perft.tsv")).filter(|row| wanted(row[3].parse().unwrap())) {
        let position: Position = row[4].parse().unwrap();
        for cpu in cpus() {
            let leaves = Perft::new(row[2].parse().unwrap()).cpu(cpu).threads(2).count(&[position]);
            assert_eq!(leaves, row[3].parse::<u64>().unwrap(), "{cpu}: {row:?}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}

/// Counts from here on take too long for a plain `cargo test`, or for an emulator.
fn large_count() -> u64 {
    if cfg!(debug_assertions) && !is_emulated() { 50_000 } else { 1_000_000 }
}

#[test]
fn known_perft_counts() {
    check_perft_rows(|leaves| leaves < large_count());
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn large_known_perft_counts() {
    check_perft_rows(|leaves| leaves >= large_count());
}
