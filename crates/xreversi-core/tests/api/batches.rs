//! Batches, playouts and perft over several positions.

use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use xreversi_core::{Batch, BatchError, Cpu, Move, Perft, Playouts, Position, S4, S8};

use crate::{mv, position, size};

/// The chance of each final position when every move is equally likely.
fn add_chances(position: Position, chance: f64, ends: &mut HashMap<Position, f64>) {
    let moves = position.legal_moves();
    if moves.is_empty() {
        *ends.entry(position).or_default() += chance;
    }
    for m in moves {
        add_chances(position.after_unchecked(m), chance / moves.len() as f64, ends);
    }
}

#[test]
fn playouts_end_as_uniform_play_would() {
    const GAMES: usize = 100_000;
    let late_on_8 = "XXXXXXXXXXXXXXXOXXXOOXOOXXXOXO-OXOOXOOOOXOOOOXO-X-OOOOXX----OXXX O";
    for start in [Position::new(size(4)), position(late_on_8)] {
        let mut chances = HashMap::new();
        add_chances(start, 1.0, &mut chances);
        let mut batch = Batch::new(&vec![start; GAMES]).unwrap();
        batch.play_out(1);
        let mut seen: HashMap<_, f64> = HashMap::new();
        for end in batch.positions() {
            *seen.entry(end).or_default() += 1.0;
        }
        assert!(seen.keys().all(|end| chances.contains_key(end)));

        // Pearson's test, over the ends that are common enough for it, at five deviations.
        let expected = chances.iter().map(|(end, chance)| (end, chance * GAMES as f64));
        let terms: Vec<f64> = expected
            .filter(|&(_, expected)| expected >= 10.0)
            .map(|(end, expected)| (seen.get(end).unwrap_or(&0.0) - expected).powi(2) / expected)
            .collect();
        let (chi_square, freedom) = (terms.iter().sum::<f64>(), terms.len() as f64);
        assert!(freedom > 50.0);
        assert!(
            (chi_square - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
            "{chi_square} on {freedom}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_playouts_on_any_cpu_and_threads() {
    let starts = [Position::new(size(8)), Position::empty(size(8)), Position::new(size(14))];
    let playouts = Playouts::new(700).seed(4);
    let expected = playouts.run(&starts);
    assert_eq!(expected.games(), 2100);
    for (cpu, threads) in Cpu::available().flat_map(|cpu| [(cpu, 0), (cpu, 3)]) {
        assert_eq!(playouts.cpu(cpu).threads(threads).run(&starts), expected);
    }
    assert_ne!(playouts.seed(5).run(&starts), expected);
}

#[test]
fn nothing_to_do_is_no_error() {
    assert_eq!(Playouts::new(0).run(&[Position::new(S8)]).games(), 0);
    assert_eq!((Playouts::new(5).run::<S8>(&[]).games(), Perft::new(5).count::<S8>(&[])), (0, 0));
    let mut batch = Batch::<S8>::new(&[]).unwrap();
    batch.play_out(0);
    assert_eq!(
        (batch.play(&[]), batch.positions().len(), batch.legal_moves().len()),
        (Ok(()), 0, 0)
    );
}

#[test]
fn perft_adds_up_mixed_sizes_and_reports_progress() {
    let reports = Mutex::new(Vec::new());
    let starts = [Position::new(size(6)), Position::new(size(8))];
    let leaves = Perft::new(8).count_watching(&starts, |done| {
        reports.lock().unwrap().push(done);
        Continue(())
    });
    assert_eq!(leaves, Some(308_716 + 390_216));
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 100 && reports.is_sorted() && reports.ends_with(&[1.0]));
    assert_eq!(Position::new(S4).perft(u32::MAX), 60_060);
}

#[test]
fn a_refused_batch_move_plays_nothing() {
    let start = [Position::new(S8); 600];
    let mut batch = Batch::new(&start).unwrap();
    let mut moves = [mv("f5"); 600];
    assert!(matches!(batch.play(&moves[1..]), Err(BatchError::MoveCount { moves: 599, .. })));
    for (bad, cause) in
        [(Move::Pass, "black has a move"), (mv("z26"), "off the 8x8 board"), (mv("d4"), "taken")]
    {
        moves[590] = bad;
        let message = batch.play(&moves).unwrap_err().to_string();
        assert!(
            message.starts_with("position 590 of the batch") && message.contains(cause),
            "{message}"
        );
        assert_eq!(batch.clone().positions(), start);
    }
    let mixed = Batch::new(&[Position::new(size(8)), Position::new(size(10))]);
    assert!(matches!(mixed, Err(BatchError::MixedSizes { index: 1, .. })));
}

#[test]
fn a_watcher_can_stop_endless_work_and_otherwise_changes_nothing() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    let start = [Position::new(S8)];
    for threads in [1, 2] {
        let calls = AtomicUsize::new(0);
        let third = |_| {
            if calls.fetch_add(1, Ordering::Relaxed) % 3 == 2 { Break(()) } else { Continue(()) }
        };
        assert_eq!(Perft::new(30).threads(threads).count_watching(&start, third), None);
        assert_eq!(Playouts::new(u64::MAX).threads(threads).run_watching(&start, third), None);
    }
    assert_eq!(Perft::new(6).count_watching(&start, |_| Continue(())), Some(8200));
    let playouts = Playouts::new(700);
    assert_eq!(playouts.run_watching(&start, |_| Continue(())), Some(playouts.run(&start)));
}
