//! Uniformly random games, played to the end.

use core::ops::{Add, ControlFlow, Range};

use alloc::vec::Vec;

use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::games::Games;
use crate::batch::arrays::positions::Positions;
use crate::batch::arrays::random::Dealer;
use crate::batch::block::{GameBlock, Workspace};
use crate::batch::jobs::{Jobs, Progress, for_each_size};
use crate::batch::totals::Totals;
use crate::board::size::{S8, S10, Size};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::sliced::random::{GAMES_PER_STREAM, RandomStreams};
use crate::kernel::vector::Kernel;
use crate::rules::handicap::Handicap;
use crate::rules::position::Position;

/// The most jobs that the games are split into. Each job is a whole number of blocks.
const MOST_JOBS: u64 = 1 << 20;

/// A whole number of blocks.
const KEPT_AT_A_TIME: usize = 8192;

/// Random games from given positions, every legal move being equally likely.
///
/// The totals depend only on the positions, the number of games and the seed: not on the
/// instruction set or the threads. Games are played hundreds at a time, so asking for a few
/// hundred in one call costs little more than asking for a few dozen. To see how each one ends,
/// use a [`Batch`](crate::Batch), and to keep their moves, [`RandomGames`](crate::RandomGames).
///
/// ```
/// use xreversi_core::{Color, Playouts, Position, S8};
///
/// let totals = Playouts::new(1000).seed(7).run(&[Position::new(S8)]);
/// assert_eq!(totals.wins(Color::Black) + totals.wins(Color::White) + totals.draws(), 1000);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Playouts {
    games: u64,
    seed: u64,
    handicap: Option<Handicap>,
    cpu: Cpu,
    threads: usize,
}

impl Playouts {
    /// Plays `games` games from each position, with seed 0, on one thread with the best
    /// instruction set.
    pub fn new(games: u64) -> Self {
        Self { games, seed: 0, handicap: None, cpu: Cpu::detect(), threads: 1 }
    }

    /// Uses this seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Decides each game by this handicap.
    pub fn handicap(self, handicap: Handicap) -> Self {
        Self { handicap: Some(handicap), ..self }
    }

    /// Uses this instruction set.
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Uses up to this many threads. Without the `std` feature there is only one.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays the games, and adds up their results.
    pub fn run<S: Size>(&self, positions: &[Position<S>]) -> Totals {
        self.run_watching(positions, |_| ControlFlow::Continue(())).unwrap_or_default()
    }

    /// As [`run`](Self::run), and tells `watcher` the fraction done, from 0 to 1, after every few
    /// hundred games. The watcher may stop the games, and then there are no totals.
    pub fn run_watching<S: Size>(
        &self,
        positions: &[Position<S>],
        watcher: impl Fn(f64) -> ControlFlow<()> + Sync,
    ) -> Option<Totals> {
        let (mut totals, mut first_game) = (Totals::default(), 0u64);
        for_each_size(positions, &watcher, |starts, progress| {
            let stretch = self.run_one_size(starts, first_game, progress)?;
            first_game += stretch.games().next_multiple_of(GAMES_PER_STREAM);
            totals += stretch;
            Some(())
        })?;
        Some(totals)
    }

    /// Plays the same games as [`run`](Self::run), and hands them to `keep` in order, some thousands
    /// at a time. If that breaks, there are no totals.
    ///
    /// # Errors
    ///
    /// If there is no memory even for so many.
    pub fn run_keeping<S: Size>(
        &self,
        positions: &[Position<S>],
        mut keep: impl FnMut(&Games) -> ControlFlow<()>,
    ) -> Result<Option<Totals>, ArrayError> {
        let (mut totals, mut first_game, mut failure) = (Totals::default(), 0u64, None);
        let flow = for_each_size(positions, &|_| ControlFlow::Continue(()), |starts, _| {
            let games = self.games.saturating_mul(starts.len() as u64);
            for first in (0..games).step_by(KEPT_AT_A_TIME) {
                let numbers = first..games.min(first.saturating_add(KEPT_AT_A_TIME as u64));
                let kept = self.kept(starts, first_game, numbers.clone());
                let kept = kept.map_err(|error| failure = Some(error)).ok()??;
                for (number, (&len, &lead)) in numbers.zip(kept.lengths().iter().zip(kept.scores()))
                {
                    totals.add_kept(
                        &starts[(number / self.games) as usize],
                        (len, lead),
                        self.handicap,
                    );
                }
                keep(&kept).continue_value()?;
            }
            first_game += games.next_multiple_of(GAMES_PER_STREAM);
            Some(())
        });
        failure.map_or(Ok(flow.map(|()| totals)), Err)
    }

    /// Some of the games from `starts` of one size, whose game 0 is `first_game` of the seed.
    fn kept(
        &self,
        starts: &[Position],
        first_game: u64,
        numbers: Range<u64>,
    ) -> Result<Option<Games>, ArrayError> {
        let Self { seed, cpu, threads, games: each, .. } = *self;
        let (mut used, first_start) = (Positions::new(starts[0].size()), numbers.start / each);
        starts[first_start as usize..=((numbers.end - 1) / each) as usize]
            .iter()
            .try_for_each(|it| used.push(it))?;
        let start_of = |game: usize| ((numbers.start + game as u64) / each - first_start) as usize;
        let dealer = Dealer { seed, first_game: first_game + numbers.start, cpu, threads };
        dealer.play(used, (numbers.end - numbers.start) as usize, &start_of, &|_| {
            ControlFlow::Continue(())
        })
    }

    /// Plays from `starts` of one size. It is not generic, so
    /// that the kernels are compiled once, in this crate.
    fn run_one_size(
        &self,
        starts: &[Position],
        first_game: u64,
        progress: Progress,
    ) -> Option<Totals> {
        // Larger boards spend too little of their time on single positions to need a fixed size.
        with_kernel!(self.cpu, |k| match starts[0].size().side() {
            8 => Run::new(self, k, S8, starts, first_game).all(progress),
            10 => Run::new(self, k, S10, starts, first_game).all(progress),
            _ => Run::new(self, k, starts[0].size(), starts, first_game).all(progress),
        })
    }
}

/// The games from some positions of one size, numbered from 0, position after position.
struct Run<'a, K, S: Size> {
    options: &'a Playouts,
    k: K,
    size: S,
    starts: Vec<Position<S>>,
    /// The number of game 0 among all the games of the seed.
    first_game: u64,
}

impl<'a, K: Kernel, S: Size> Run<'a, K, S> {
    fn new(options: &'a Playouts, k: K, size: S, starts: &[Position], first_game: u64) -> Self {
        let starts = starts.iter().map(|start| start.stored_as(size)).collect();
        Self { options, k, size, starts, first_game }
    }

    fn all(&self, progress: Progress) -> Option<Totals> {
        let games = self.options.games.saturating_mul(self.starts.len() as u64);
        // A block costs about as much as this many games played singly.
        if games <= self.size.side() as u64 {
            let totals = (0..games).map(|game| self.single(game)).fold(Totals::default(), Add::add);
            return progress(1.0).is_continue().then_some(totals);
        }
        let capacity = GameBlock::<K>::CAPACITY as u64;
        let per_job = games.div_ceil(MOST_JOBS).next_multiple_of(capacity);
        let jobs = Jobs::new(games.div_ceil(per_job) as usize, progress);
        let totals = jobs.run(self.options.threads, &|| {
            let size = self.size.board_size();
            let (mut block, mut work) =
                (GameBlock::new(self.k, size), Workspace::new(self.k, size));
            let mut totals = Totals::default();
            jobs.work(|job| {
                let first = job as u64 * per_job;
                for first in
                    (first..games.min(first.saturating_add(per_job))).step_by(capacity as usize)
                {
                    if first > job as u64 * per_job && !jobs.goes_on() {
                        return;
                    }
                    let numbers = first..games.min(first.saturating_add(capacity));
                    totals += self.block(numbers, &mut block, &mut work);
                }
            });
            totals
        })?;
        Some(totals.into_iter().fold(Totals::default(), Add::add))
    }

    /// The start of each of `games`, with no division for each.
    #[inline(always)]
    fn starts_of(&self, games: Range<u64>) -> impl Iterator<Item = &Position<S>> {
        let each = self.options.games;
        let (mut start, mut played) = ((games.start / each) as usize, games.start % each);
        games.map(move |_| {
            if played == each {
                (start, played) = (start + 1, 0);
            }
            played += 1;
            &self.starts[start]
        })
    }

    fn block(
        &self,
        games: Range<u64>,
        block: &mut GameBlock<K>,
        work: &mut Workspace<K>,
    ) -> Totals {
        self.k.run(
            #[inline(always)]
            || {
                block.load(work, self.starts_of(games.clone()));
                block.play_out(
                    work,
                    RandomStreams::new(self.k, self.options.seed, self.first_game + games.start),
                    None,
                );
                let mut totals = Totals::default();
                for (start, end) in
                    self.starts_of(games).zip(block.positions(&mut work.transposer, self.size))
                {
                    totals.add_game(start, &end, self.options.handicap);
                }
                totals
            },
        )
    }

    /// The same game as a block would play, for when there are too few to fill one.
    fn single(&self, game: u64) -> Totals {
        let (k, start) = (self.k, &self.starts[(game / self.options.games) as usize]);
        k.run(
            #[inline(always)]
            || {
                let mut random = RandomStreams::new(k, self.options.seed, self.first_game);
                let mut position = *start;
                loop {
                    let moves = position.legal_moves_on(k);
                    if moves.is_empty() {
                        let mut totals = Totals::default();
                        totals.add_game(start, &position, self.options.handicap);
                        return totals;
                    }
                    position = match moves
                        .squares()
                        .iter()
                        .nth(random.below_in_lane(game as usize, moves.len()))
                    {
                        Some(square) => position.after_on(k, square),
                        None => position.passed(),
                    };
                }
            },
        )
    }
}
