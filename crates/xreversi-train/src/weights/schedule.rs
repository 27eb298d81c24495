//! The rounds of training for each size.

use xreversi_core::BoardSize;

/// The sizes that have weights of their own.
pub const SIDES: [usize; 5] = [6, 8, 10, 16, 20];

#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub games: usize,
    /// How far each move is searched.
    pub depth: u32,
    /// With this many empty squares or fewer, it is solved instead.
    pub solved: usize,
    /// How many later plies a label takes in, on average. Long ones carry the result of the game
    /// back quickly while the weights know nothing; short ones are less noisy.
    pub horizon: f32,
    /// How many rounds' games are fitted, counting back from this one.
    pub window: usize,
}

/// The smaller size whose weights this one starts from. Short games teach more for the time.
pub fn learns_from(size: BoardSize) -> Option<BoardSize> {
    let smaller = SIDES.into_iter().rfind(|&side| (10..size.side()).contains(&side))?;
    BoardSize::new(smaller).ok()
}

pub fn rounds(size: BoardSize) -> Vec<Round> {
    // How many times, then the fields of a round.
    let rows: &[(usize, usize, u32, usize, f32, usize)] = match size.side() {
        6 => &[(3, 10_000, 2, 8, 12.0, 1), (2, 30_000, 3, 10, 5.0, 2)],
        8 => &[
            (3, 10_000, 1, 8, 30.0, 1),
            (3, 30_000, 2, 10, 12.0, 2),
            (2, 150_000, 2, 12, 7.0, 2),
            (4, 110_000, 4, 12, 6.0, 4),
        ],
        10 => &[(4, 5_000, 1, 8, 40.0, 1), (4, 15_000, 2, 8, 16.0, 2), (2, 25_000, 3, 10, 10.0, 3)],
        16 => &[(3, 4_000, 1, 6, 60.0, 1), (4, 8_000, 1, 6, 30.0, 2), (2, 8_000, 2, 8, 24.0, 3)],
        _ => &[(2, 3_000, 1, 6, 80.0, 1), (4, 5_000, 1, 6, 40.0, 2), (2, 4_000, 2, 8, 30.0, 3)],
    };
    let expand = |&(times, games, depth, solved, horizon, window)| {
        std::iter::repeat_n(Round { games, depth, solved, horizon, window }, times)
    };
    rows.iter().flat_map(expand).collect()
}
