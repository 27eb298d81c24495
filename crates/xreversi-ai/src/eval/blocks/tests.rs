//! The blocks, against a plain reading of the board square by square.

use xreversi_core::{Game, Move, Opening, Position};

use super::*;
use crate::rng::Rng;

/// The code of every block that has both a disc and an empty square.
fn plain_codes(position: &Position) -> Vec<usize> {
    let side = position.size().side() as isize;
    let digit = |x: isize, y: isize| {
        let square = Square::new(x as usize, y as usize).unwrap();
        1 + usize::from(position.mover_discs().contains(square))
            - usize::from(position.opponent_discs().contains(square))
    };
    let mut codes = Vec::new();
    for (x, y) in (0..side * side).map(|at| (at % side, at / side)) {
        let distances = [side - 1 - y, y, x, side - 1 - x];
        let ring = (*distances.iter().min().unwrap() as usize).min(RINGS - 1);
        let read = |&(i, j): &(isize, isize)| match distances {
            [_, 0, ..] => digit(x + i, y - j),
            [_, _, 0, _] => digit(x - j, y + i),
            [.., 0] => digit(x + j, y + i),
            _ => digit(x + i, y + j),
        };
        if distances.iter().filter(|&&distance| distance == 0).count() < 2 {
            let digits: Vec<_> = shape(ring).iter().map(read).collect();
            if digits.contains(&1) && digits.iter().any(|&digit| digit != 1) {
                let code = digits.iter().rev().fold(0, |code, digit| 3 * code + digit);
                codes.push(first_code(ring) + code);
            }
        }
    }
    codes
}

fn check_a_game<const W: usize>(side: usize, rows: &Rows) {
    let size = BoardSize::new(side).unwrap();
    let (coder, mut rng) = (BlockCoder::<W>::new(size), Rng::new(side as u64));
    let mut position = Game::new(size, Opening::Original).position();
    let empty = |position: &Position| Words::of(position.empty_squares());
    let mut blocks = coder.blocks(rows, &Sides::of(&position), empty(&position));
    while let Some(m) = rng.any_move(&position) {
        let (before, mut next) = (position, blocks);
        position = position.after_unchecked(m);
        if let Move::Place(square) = m {
            let (bit, mover) = (Words::<W>::bit(square), Words::of(before.mover_discs()));
            let changes = Words::of(position.opponent_discs()) - mover;
            coder.play(rows, &blocks, &mut next, empty(&position), bit, changes);
            assert_eq!(coder.sum_after(rows, &blocks, bit, changes), next.sums[0], "{position}");
        } else {
            coder.pass(&mut next);
        }
        blocks = next;

        let (sides, plain, mut codes) = (Sides::of(&position), plain_codes(&position), Vec::new());
        coder.features(&sides, empty(&position), |code| codes.push(code));
        assert_eq!(codes, plain, "{position}");
        let sum = plain.iter().fold(Row::default(), |sum, &code| row::add(sum, &rows[code]));
        assert_eq!(blocks.sums[0], sum, "{position}");
        assert_eq!(blocks.sums, coder.blocks(rows, &sides, empty(&position)).sums, "{position}");
    }
}

#[test]
fn the_sums_kept_move_by_move_are_those_of_the_blocks_on_the_board() {
    let (mut rows, mut rng) = (vec![Row::default(); TABLE], Rng::new(1));
    for_each_code(|code, _| rows[code] = std::array::from_fn(|_| rng.seed()));
    let rows = rows.first_chunk().unwrap();
    check_a_game::<2>(10, rows);
    [12, 14, 16].into_iter().for_each(|side| check_a_game::<4>(side, rows));
    [18, 20].into_iter().for_each(|side| check_a_game::<12>(side, rows));
    [22, 24, 26].into_iter().for_each(|side| check_a_game::<16>(side, rows));
}
