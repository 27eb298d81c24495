//! Move generation by board size and instruction set, beside the magpie crate on 8x8.
//!
//! `cargo bench --bench movegen -- 8x8` runs those whose names match.

mod environment;
mod features;
mod keys;
mod peer;
mod tree_search;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use xreversi_ai::{Limits, Player, Random};
use xreversi_core::hot::{HotLoop, Rules};
use xreversi_core::{
    Batch, Cpu, Game, Move, Opening, Perft, Playouts, Position, S8, S10, S16, S20, Size, Square,
};

/// Too many for a branch predictor to learn.
const POSITIONS: usize = 32_768;
const PERFT_DEPTH: u32 = 9;
const GAMES: u64 = 1024;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// Positions from all through seeded random games, each with the move that was played.
fn samples<S: Size>(size: S) -> Vec<(Position<S>, Square)> {
    let (mut samples, mut random) = (Vec::new(), Random::new(1));
    while samples.len() < POSITIONS {
        let mut game = Game::new(size, Opening::Modern);
        while let Ok(choice) = random.choose(&game, &Limits::none()) {
            game.play(choice.best_move()).unwrap();
        }
        samples.extend(game.history().filter_map(|(at, m)| Some((at.to_size(size)?, m.square()?))));
    }
    samples.truncate(POSITIONS);
    samples
}

/// Perft as a dependent crate would write it.
fn count<S: Size>(position: Position<S>, depth: u32) -> u64 {
    let moves = position.legal_moves();
    match depth {
        0 => 1,
        _ if moves.is_empty() => 1,
        1 => moves.len() as u64,
        _ => moves.into_iter().map(|m| count(position.after_unchecked(m), depth - 1)).sum(),
    }
}

/// The legal moves of every sample, or else its flips, one position at a time.
struct OneByOne<'a, S: Size, const FLIPS: bool>(&'a [(Position<S>, Square)]);

impl<S: Size, const FLIPS: bool> HotLoop for OneByOne<'_, S, FLIPS> {
    type Output = ();

    fn with_rules(self, rules: impl Rules) {
        rules.run(
            #[inline(always)]
            || {
                for (position, square) in self.0 {
                    if FLIPS {
                        black_box(rules.flips(position, *square));
                    } else {
                        black_box(rules.legal_moves(position));
                    }
                }
            },
        );
    }
}

fn group<'a>(c: &'a mut Criterion, job: &str, size: impl Size, elements: u64) -> Group<'a> {
    let mut group = c.benchmark_group(format!("{job}/{}", size.board_size()));
    group.throughput(Throughput::Elements(elements));
    group
}

fn time<T>(group: &mut Group, name: &str, mut job: impl FnMut() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&mut job));
}

fn time_each_cpu<T>(group: &mut Group, mut job: impl FnMut(Cpu) -> T) {
    Cpu::available().for_each(|cpu| time(group, cpu.name(), || job(cpu)));
}

fn bench_size<S: Size>(c: &mut Criterion, size: S) {
    let (samples, start) = (samples(size), Position::new(size));
    let peer = peer::Samples::new(&samples);

    let mut legal = group(c, "legal_moves", size, POSITIONS as u64);
    time_each_cpu(&mut legal, |cpu| OneByOne::<S, false>(&samples).on(cpu));
    time(&mut legal, "method", || {
        samples.iter().map(|(at, _)| at.legal_moves().len()).sum::<usize>()
    });
    if let Some(peer) = &peer {
        time(&mut legal, "magpie", || peer.legal_moves());
    }
    legal.finish();

    let mut flips = group(c, "flips", size, POSITIONS as u64);
    time_each_cpu(&mut flips, |cpu| OneByOne::<S, true>(&samples).on(cpu));
    time(&mut flips, "method", || {
        for &(at, square) in &samples {
            black_box(at.after_unchecked(square.into()));
        }
    });
    if let Some(peer) = &peer {
        time(&mut flips, "magpie", || peer.play());
    }
    flips.finish();

    let (positions, moves): (Vec<_>, Vec<_>) =
        samples.iter().map(|&(at, to)| (at, Move::Place(to))).unzip();
    let mut step = group(c, "batch_play_and_legal_moves", size, POSITIONS as u64);
    for cpu in Cpu::available() {
        let batch = || Batch::with_cpu(&positions, cpu).unwrap();
        let job = |batch: &mut Batch<S>| batch.play(&moves).map(|()| batch.legal_moves());
        step.bench_function(cpu.name(), |b| {
            b.iter_batched_ref(batch, job, criterion::BatchSize::PerIteration)
        });
    }
    time(&mut step, "method", || {
        let legal =
            positions.iter().zip(&moves).map(|(at, &m)| Some(at.after(m).ok()?.legal_moves()));
        legal.collect::<Vec<_>>()
    });
    step.finish();

    let leaves = start.perft(PERFT_DEPTH);
    let mut perft = group(c, "perft", size, leaves);
    time_each_cpu(&mut perft, |cpu| Perft::new(PERFT_DEPTH).cpu(cpu).count(&[start]));
    time(&mut perft, "method", || assert_eq!(count(black_box(start), PERFT_DEPTH), leaves));
    if peer.is_some() {
        time(&mut perft, "magpie", || assert_eq!(peer::perft(PERFT_DEPTH), leaves));
    }
    perft.finish();

    let mut playouts = group(c, "playouts", size, GAMES);
    time_each_cpu(&mut playouts, |cpu| Playouts::new(GAMES).cpu(cpu).run(&[start]));
    if peer.is_some() {
        time(&mut playouts, "magpie", || peer::playouts(GAMES));
    }
    playouts.finish();

    features::bench(c, &positions);
    keys::bench(c, &positions);
    environment::bench(c, &samples[..4096]);
    tree_search::bench(c, &positions);
}

fn main() {
    let quick = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let mut c = quick.measurement_time(Duration::from_secs(1)).configure_from_args();
    bench_size(&mut c, S8);
    bench_size(&mut c, S10);
    bench_size(&mut c, S16);
    bench_size(&mut c, S20);
    c.final_summary();
}
