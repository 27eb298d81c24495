//! The jobs that are timed. Each is done by the library and by the baseline, which must agree.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xreversi_ai::{Limits, Player, Random};
use xreversi_core::{BoardSize, Cpu, Environment, Perft, Playouts, Position, RandomGames};

use crate::commands::bench::baseline::{Board, Set};

/// How much work each job is.
#[derive(Clone, Copy)]
pub struct Load {
    pub start_depth: u32,
    pub midgame_positions: usize,
    pub midgame_depth: u32,
    pub playouts: u64,
    pub environment_games: usize,
    pub environment_steps: usize,
    /// Each side is tried again until it has had this long.
    pub time: Duration,
}

/// The best tries of the library and of the baseline, in units a second.
pub struct Speeds {
    pub ours: f64,
    pub baseline: f64,
}

pub struct Bench<const N: usize, const W: usize> {
    pub size: BoardSize,
    pub cpu: Cpu,
    pub load: Load,
}

impl<const N: usize, const W: usize> Bench<N, W> {
    pub fn perft(&self) -> Result<Speeds> {
        self.count(&[Position::new(self.size)], self.load.start_depth)
    }

    pub fn midgame_perft(&self) -> Result<Speeds> {
        let positions = self.positions(self.load.midgame_positions, |_| N * N / 2);
        self.count(&positions, self.load.midgame_depth)
    }

    fn count(&self, roots: &[Position], depth: u32) -> Result<Speeds> {
        let boards: Vec<_> = roots.iter().map(Board::<N, W>::of).collect();
        let (speeds, [ours, baseline]) = self.race(
            || Ok(Perft::new(depth).cpu(self.cpu).count(roots)),
            || Ok(black_box(&boards).iter().map(|board| board.perft(depth)).sum()),
        )?;
        ensure!(ours == baseline, "we count {ours} leaves, and the baseline {baseline}");
        Ok(speeds)
    }

    pub fn playouts(&self) -> Result<Speeds> {
        let (start, games) = (Position::new(self.size), self.load.playouts);
        self.random_games(
            || Ok(Playouts::new(games).cpu(self.cpu).run(&[start]).placements()),
            |dice| (0..games).map(|_| self.play_out(dice, |_| {})).sum(),
        )
    }

    /// Both sides write each game's actions to a new array.
    pub fn kept_games(&self) -> Result<Speeds> {
        let (games, width) = (self.load.playouts as usize, N * N - 4);
        self.random_games(
            || {
                let kept = RandomGames::new(self.size, games).cpu(self.cpu).play()?;
                Ok(kept.lengths().iter().map(|&len| len as u64).sum())
            },
            |dice| {
                let (mut actions, mut placements) = (Vec::with_capacity(games * width), 0);
                for game in 1..=games {
                    placements += self.play_out(dice, |square| actions.push(square as i16));
                    actions.resize(game * width, -1);
                }
                black_box(actions);
                placements
            },
        )
    }

    /// Each side gives the discs that it placed.
    fn random_games(
        &self,
        ours: impl FnMut() -> Result<u64>,
        baseline: impl Fn(&mut Dice) -> u64,
    ) -> Result<Speeds> {
        let (speeds, [ours, baseline]) = self.race(ours, || Ok(baseline(&mut Dice(1))))?;
        // The two draw other moves, but nearly every random game fills its board.
        let agree = ours.abs_diff(baseline) <= ours / 200;
        ensure!(agree, "our games have {ours} placements, and the baseline's {baseline}");
        Ok(speeds)
    }

    /// The baseline's random game. Shows `keep` each square, and gives their number.
    #[inline(always)]
    fn play_out(&self, dice: &mut Dice, mut keep: impl FnMut(usize)) -> u64 {
        let (mut board, mut placements, mut passes) =
            (Board::<N, W>::of(&Position::new(self.size)), 0, 0);
        while passes < 2 {
            let legal = board.legal();
            let square = legal.squares().nth(dice.below(legal.len() as usize));
            (board, placements, passes) = match square.inspect(|&square| keep(square)) {
                Some(square) => (board.after(square), placements + 1, 0),
                None => (board.passed(), placements, passes + 1),
            };
        }
        placements
    }

    /// Chooses a random action in games of every phase, steps them and observes them.
    pub fn environment(&self) -> Result<Speeds> {
        let (len, squares) = (self.load.environment_games, N * N);
        let distinct = self.positions(len.min(256), |dice| dice.below(squares - 6));
        let starts: Vec<_> = distinct.iter().copied().cycle().take(len).collect();
        let new = Environment::new(self.size, len).cpu(self.cpu).starts(&starts)?;
        let arrays = || (vec![0u8; len * 3 * squares], vec![false; len * (squares + 1)]);
        let (mut ours, mut theirs) = (arrays(), arrays());
        let (boards, steps): (Vec<_>, _) =
            (starts.iter().map(Board::<N, W>::of).collect(), self.load.environment_steps);
        let mut play_ours = |keep: &mut dyn FnMut(Vec<u16>)| {
            let (mut games, mut player) = (new.clone(), Random::new(2));
            for _ in 0..steps {
                let actions = player.actions(&games, &Limits::none())?;
                games.step(&actions)?;
                games.observe(&mut ours.0, &mut ours.1)?;
                keep(actions);
            }
            Ok((len * steps) as u64)
        };
        let mut play_theirs = |script: Option<&[Vec<u16>]>| {
            let mut games: Vec<_> = boards.iter().map(|board| (*board, board.legal())).collect();
            let mut dice = Dice(2);
            for step in 0..steps {
                let arrays = theirs.0.chunks_mut(3 * squares).zip(theirs.1.chunks_mut(squares + 1));
                for (index, ((board, legal), (planes, mask))) in
                    games.iter_mut().zip(arrays).enumerate()
                {
                    let action = match script {
                        Some(script) => script[step][index].into(),
                        None => {
                            legal.squares().nth(dice.below(legal.len() as usize)).unwrap_or(squares)
                        }
                    };
                    *legal = step_and_observe(board, &boards[index], action, planes, mask);
                }
            }
            Ok((len * steps) as u64)
        };
        let (speeds, _) = self.race(|| play_ours(&mut drop), || play_theirs(None))?;

        // The two draw other moves, so the baseline is checked on ours.
        let mut script = Vec::new();
        play_ours(&mut |actions| script.push(actions))?;
        play_theirs(Some(&script))?;
        ensure!(ours == theirs, "our planes and masks are not the baseline's");
        Ok(speeds)
    }

    /// Positions from random games that are not over, each after as many plies as `plies` says.
    fn positions(&self, count: usize, plies: impl Fn(&mut Dice) -> usize) -> Vec<Position> {
        let mut dice = Dice(3);
        let position = || {
            (0..plies(&mut dice)).fold(Position::new(self.size), |position, _| {
                let moves = position.legal_moves();
                let m = moves.iter().nth(dice.below(moves.len()));
                m.map_or(position, |m| position.after_unchecked(m))
            })
        };
        std::iter::repeat_with(position)
            .filter(|position| !position.is_over())
            .take(count)
            .collect()
    }

    /// Times the two in turn, and gives the units of work that each says it did.
    fn race(
        &self,
        mut ours: impl FnMut() -> Result<u64>,
        mut baseline: impl FnMut() -> Result<u64>,
    ) -> Result<(Speeds, [u64; 2])> {
        let (mut spent, mut best, mut units) = ([Duration::ZERO; 2], [0.0f64; 2], [0; 2]);
        while spent.iter().any(|spent| *spent <= self.load.time) {
            // Whichever has had less time goes next, so both meet the same noise.
            let side = usize::from(spent[1] < spent[0]);
            let began = Instant::now();
            units[side] = if side == 0 { ours()? } else { baseline()? };
            let time = began.elapsed().max(Duration::from_nanos(1));
            spent[side] += time;
            best[side] = best[side].max(units[side] as f64 / time.as_secs_f64());
        }
        Ok((Speeds { ours: best[0], baseline: best[1] }, units))
    }
}

/// Gives the legal squares that follow.
#[inline(always)]
fn step_and_observe<const N: usize, const W: usize>(
    board: &mut Board<N, W>,
    start: &Board<N, W>,
    action: usize,
    planes: &mut [u8],
    mask: &mut [bool],
) -> Set<N, W> {
    *board = if action < N * N { board.after(action) } else { board.passed() };
    let mut legal = board.legal();
    if legal.is_empty() && board.passed().legal().is_empty() {
        (*board, legal) = (*start, start.legal());
    }
    for (plane, set) in planes.chunks_exact_mut(N * N).zip([board.mover, board.opponent, legal]) {
        for (square, value) in plane.iter_mut().enumerate() {
            *value = set.contains(square).into();
        }
    }
    for (allowed, &value) in mask.iter_mut().zip(&planes[2 * N * N..]) {
        *allowed = value == 1;
    }
    mask[N * N] = legal.is_empty();
    legal
}

/// A linear congruential generator, so that the positions are the same in every release, and the
/// baseline spends nothing on its choices.
struct Dice(u64);

impl Dice {
    #[inline(always)]
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }
}
