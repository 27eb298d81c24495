//! The same jobs on the magpie crate, which knows only 8x8.

use std::hint::black_box;

use magpie::othello::{Bitboard, Board, Position, Stone};
use xreversi_core::{S8, Size, Square};

/// Boards with black as the mover, each with a legal move.
pub struct Samples(Vec<(Board, Position)>);

impl Samples {
    /// `None` unless the samples are 8x8.
    pub fn new<S: Size>(samples: &[(xreversi_core::Position<S>, Square)]) -> Option<Self> {
        // magpie has a1 in the highest bit.
        let bits = |set: xreversi_core::Bitboard<S8>| set.to_u64().reverse_bits();
        let convert = |(position, square): &(xreversi_core::Position<S>, Square)| {
            let position = position.to_size(S8)?;
            let board =
                Board::try_from((bits(position.mover_discs()), bits(position.opponent_discs())))
                    .ok()?;
            let square = Bitboard::from(1 << (63 - square.index(S8)?)).hot_bits().next()?;
            assert!(board.is_legal_move(Stone::Black, square));
            Some((board, square))
        };
        samples.iter().map(convert).collect::<Option<_>>().map(Self)
    }

    pub fn legal_moves(&self) -> usize {
        self.0.iter().map(|(board, _)| usize::from(board.moves_for(Stone::Black).count_set())).sum()
    }

    pub fn play(&self) {
        for (board, square) in &self.0 {
            black_box(after(board, Stone::Black, *square));
        }
    }
}

fn after(board: &Board, stone: Stone, square: Position) -> Board {
    let mut next = board.clone();
    next.play(stone, square);
    next
}

pub fn perft(depth: u32) -> u64 {
    count(&black_box(Board::standard()), Stone::Black, depth)
}

fn count(board: &Board, stone: Stone, depth: u32) -> u64 {
    let (moves, other) = (board.moves_for(stone), stone.flip());
    match depth {
        0 => 1,
        1 => moves.count_set().max(1).into(),
        _ if !moves.is_empty() => {
            moves.hot_bits().map(|m| count(&after(board, stone, m), other, depth - 1)).sum()
        }
        _ if board.moves_for(other).is_empty() => 1,
        _ => count(board, other, depth - 1),
    }
}

/// The games that black wins.
pub fn playouts(games: u64) -> usize {
    let mut random = 1u64;
    let mut play = || {
        let (mut board, mut stone, mut passes) = (Board::standard(), Stone::Black, 0);
        while passes < 2 {
            let moves = board.moves_for(stone);
            random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            passes += 1;
            if let Some(m) = moves
                .hot_bits()
                .nth((((random >> 32) * u64::from(moves.count_set())) >> 32) as usize)
            {
                board.play(stone, m);
                passes = 0;
            }
            stone = stone.flip();
        }
        board.bits_for(Stone::Black).count_set() > board.bits_for(Stone::White).count_set()
    };
    (0..games).filter(|_| play()).count()
}
