//! Uniformly random games that are kept.

use core::iter::zip;
use core::ops::ControlFlow;

use alloc::vec::Vec;

use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::games::Games;
use crate::batch::arrays::positions::Positions;
use crate::batch::block::{GameBlock, Workspace};
use crate::batch::jobs::{Progress, distribute, usable_threads};
use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size, with_usual_size};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::prefer_huge_pages;
use crate::kernel::sliced::random::RandomStreams;
use crate::kernel::sliced::recorder::Recorder;
use crate::kernel::vector::Kernel;
use crate::rules::game::Game;
use crate::rules::opening::Opening;
use crate::rules::position::Position;

/// Each thread plays about so many actions before the arrays grow again. Growing them whole at first
/// would write every row twice to memory, and could not be stopped.
const ACTIONS_AT_A_TIME: usize = 1 << 21;

/// Random games that are kept as [`Games`], every legal move being equally likely.
///
/// A game depends only on the seed, its start and its number. So it is the same on any processor
/// and number of threads, and the first 1,000 of a million are the 1,000.
///
/// ```
/// use xreversi_core::{RandomGames, S10};
///
/// let games = RandomGames::new(S10, 1000).seed(1).play()?;
/// assert_eq!((games.len(), games.width()), (1000, 96));
/// assert_eq!(games.select(0..10)?, RandomGames::new(S10, 10).seed(1).play()?);
/// # Ok::<(), xreversi_core::ArrayError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RandomGames {
    size: BoardSize,
    games: usize,
    opening: Opening,
    starts: Option<Positions>,
    dealer: Dealer,
}

/// All that decides how games go from their starts, and how fast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealer {
    pub(crate) seed: u64,
    /// The number of the first game among all those of the seed.
    pub(crate) first_game: u64,
    pub(crate) cpu: Cpu,
    pub(crate) threads: usize,
}

impl RandomGames {
    /// So many games from the modern start, with seed 0, on one thread with the best instruction set.
    pub fn new(size: impl Size, games: usize) -> Self {
        let dealer = Dealer { seed: 0, first_game: 0, cpu: Cpu::detect(), threads: 1 };
        Self { size: size.board_size(), games, opening: Opening::Modern, starts: None, dealer }
    }

    /// Uses this seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.dealer.seed = seed;
        self
    }

    /// Plays every game from this opening. The 1888 placements are actions. A simulated opening is
    /// part of the start, and is drawn anew for each game: game `n` adds `n` to the opening's seed.
    pub fn opening(self, opening: Opening) -> Self {
        Self { opening, starts: None, ..self }
    }

    /// Plays on the board of these positions, which the games start from in turn.
    pub fn starts(self, starts: Positions) -> Self {
        Self { size: starts.size(), starts: Some(starts), ..self }
    }

    /// Uses this instruction set.
    pub fn cpu(mut self, cpu: Cpu) -> Self {
        self.dealer.cpu = cpu;
        self
    }

    /// Uses up to this many threads. Without the `std` feature there is only one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.dealer.threads = threads;
        self
    }

    /// Plays the games. Their rows are as long as the emptiest start has empty squares.
    ///
    /// # Errors
    ///
    /// If the list of starts is empty, or the games do not fit in memory.
    pub fn play(&self) -> Result<Games, ArrayError> {
        let games = self.play_watching(|_| ControlFlow::Continue(()))?;
        Ok(games.unwrap_or_else(|| Games::new(self.size)))
    }

    /// As [`play`](Self::play), and tells `watcher` the fraction done, from 0 to 1, many times a
    /// second. The watcher may stop the games, and then there are none.
    ///
    /// # Errors
    ///
    /// If the list of starts is empty, or the games do not fit in memory.
    pub fn play_watching(
        &self,
        watcher: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Games>, ArrayError> {
        let (size, mut starts) = (self.size, Positions::new(self.size));
        if let Some(list) = &self.starts {
            let starts = list.select(0..list.len())?;
            return self.dealer.play(starts, self.games, &|game| game % list.len(), &watcher);
        }
        let Opening::OriginalRandom { seed } = self.opening else {
            starts.push(&Game::new(size, self.opening).position())?;
            return self.dealer.play(starts, self.games, &|_| 0, &watcher);
        };
        // A start is known by which of the centre squares are black.
        let black_of = |bits: usize| (0..4).filter(move |nth| bits >> nth & 1 == 1);
        for bits in 0..16 {
            let center = Bitboard::from_squares(size, size.center());
            let black = Bitboard::from_squares(size, black_of(bits).map(|nth| size.center()[nth]));
            starts.push(&Position::from_sides(black, center - black, Color::Black))?;
        }
        let start_of = |game: usize| {
            let opening = Opening::OriginalRandom { seed: seed.wrapping_add(game as u64) };
            let black = opening.placements(size).into_iter().flatten().step_by(2);
            black
                .filter_map(|black| size.center().iter().position(|&it| it == black))
                .map(|nth| 1 << nth)
                .sum()
        };
        self.dealer.play(starts, self.games, &start_of, &watcher)
    }
}

impl Dealer {
    /// Plays `len` games. `start_of` gives each one's place among the `starts`.
    pub(crate) fn play(
        self,
        starts: Positions,
        len: usize,
        start_of: &dyn Fn(usize) -> usize,
        progress: Progress,
    ) -> Result<Option<Games>, ArrayError> {
        let most_empty = starts.iter().map(|start| start.empty_squares().len()).max();
        let (width, size) = (most_empty.ok_or(ArrayError::NoStarts)?, starts.size());
        let mut games = Games { width, starts, ..Games::new(size) };
        games.reserve(len)?;
        prefer_huge_pages(games.actions.spare_capacity_mut());
        prefer_huge_pages(games.start_of.spare_capacity_mut());
        let threads = usable_threads(Some(self.threads));
        // One thread has none to start, and so takes only what stays in its own cache.
        let actions =
            if threads > 1 { threads * ACTIONS_AT_A_TIME } else { ACTIONS_AT_A_TIME / 16 };
        let at_a_time = (actions / size.squares()).max(2048).next_multiple_of(512 * threads);
        for first in (0..len).step_by(at_a_time) {
            let end = len.min(first + at_a_time);
            games.actions.resize(end * width, -1);
            games.start_of.extend((first..end).map(start_of));
            games.lengths.resize(end, 0);
            games.scores.resize(end, 0);
            games.first_illegal.resize(end, -1);
            games.is_over.resize(end, true);
            with_kernel!(self.cpu, |k| with_usual_size!(games.size(), |size| self
                .fill(k, size, &mut games, first)));
            if progress(end as f64 / len as f64).is_break() {
                return Ok(None);
            }
        }
        Ok(Some(games))
    }

    /// Plays the games from `first` on, whose rows hold only padding.
    fn fill<K: Kernel, S: Size>(self, k: K, size: S, games: &mut Games, first: usize) {
        let (lanes, board) = (GameBlock::<K>::CAPACITY, size.board_size());
        let Games { width, actions, starts, start_of, lengths, scores, .. } = games;
        // Full boards have no rows to play into.
        let rows = actions[first * *width..].chunks_mut((lanes * *width).max(1));
        let rows = rows.chain(core::iter::repeat_with(|| &mut [][..]));
        let results = zip(lengths[first..].chunks_mut(lanes), scores[first..].chunks_mut(lanes));
        let blocks = zip(start_of[first..].chunks(lanes), results).zip(rows).enumerate();
        let threads = self.threads.min((start_of.len() - first).div_ceil(lanes));
        distribute(threads, blocks, &|blocks| {
            let (mut block, mut work) = (GameBlock::new(k, board), Workspace::new(k, board));
            let (mut positions, mut recorder) = (Vec::with_capacity(lanes), Recorder::new(k));
            for (nth, ((start_of, (lengths, scores)), rows)) in blocks {
                positions.clear();
                positions.extend(start_of.iter().map(|&start| starts.at(start, size)));
                let number = self.first_game + (first + nth * lanes) as u64;
                k.run(
                    #[inline(always)]
                    || {
                        block.load(&mut work, positions.iter());
                        let random = RandomStreams::new(k, self.seed, number);
                        block.play_out(&mut work, random, Some(&mut recorder));
                        recorder.write(size.side(), rows, lengths);
                        for (score, end) in zip(scores, block.positions(&mut work.transposer, size))
                        {
                            let lead =
                                end.mover_discs().len() as i32 - end.opponent_discs().len() as i32;
                            *score = if end.to_move() == Color::Black { lead } else { -lead };
                        }
                    },
                );
            }
        });
    }
}
