//! Perft, playouts and environments allocate their working space once, and nothing for a move.
#![allow(unsafe_code)] // An allocator cannot be written without it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use xreversi_core::{BoardSize, Environment, Opening, Playouts, Position, S4};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

fn allocations(job: impl FnOnce() -> u64) -> usize {
    let before = ALLOCATIONS.get();
    assert!(job() > 0);
    ALLOCATIONS.get() - before
}

#[test]
fn more_work_takes_no_more_allocations() {
    for side in [8, 10, 16, 20] {
        let start = Position::new(BoardSize::new(side).unwrap());
        let playouts = |games| allocations(|| Playouts::new(games).run(&[start]).placements());
        assert!(playouts(100) > 0);
        assert_eq!(playouts(1500), playouts(100));
        // The list of lines grows a few times, as the discs spread.
        assert!(allocations(|| start.perft(10)) <= allocations(|| start.perft(8)) + 4);
    }
}

#[test]
fn stepping_and_observing_allocate_nothing() {
    for threads in [1, 2] {
        let opening = Opening::OriginalRandom { seed: 1 };
        let mut games = Environment::new(S4, 200).opening(opening).threads(threads);
        let (mut planes, mut masks, mut actions) = ([0u8; 200 * 48], [false; 200 * 17], [0; 200]);
        let mut finish_some = || {
            let mut finished = 0;
            for _ in 0..30 {
                games.observe(&mut planes, &mut masks).unwrap();
                for (action, mask) in actions.iter_mut().zip(masks.chunks(17)) {
                    *action = mask.iter().position(|&legal| legal).unwrap() as u16;
                }
                games.step(&actions).unwrap();
                finished += games.done().iter().filter(|&&done| done).count() as u64;
            }
            finished
        };
        // On some systems a lock allocates when it is first used.
        finish_some();
        assert_eq!(allocations(finish_some), 0);
    }
}
