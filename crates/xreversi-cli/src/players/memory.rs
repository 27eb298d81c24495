//! Making room for several games and transposition tables at once.
//!
//! A search makes do with less if it cannot have its table. But several of them would take all
//! that there is between them, and leave nothing for the rest of the program.

use std::hint::black_box;

/// What a thread needs beside the tables, in megabytes: most of it is the allocator's arena.
const EACH_THREAD: usize = 96;

/// The most of `threads`, by halves, that there is room for.
pub fn threads_that_fit(threads: usize) -> usize {
    halve_until(threads, |threads| has_room(0, threads))
}

/// The most of `megabytes`, by halves, that each of `tables` can have beside this many threads.
pub(super) fn table_that_fits(megabytes: usize, tables: usize, threads: usize) -> usize {
    halve_until(megabytes, |each| tables == 0 || has_room(each.saturating_mul(tables), threads))
}

fn halve_until(mut amount: usize, fits: impl Fn(usize) -> bool) -> usize {
    while amount > 1 && !fits(amount) {
        amount /= 2;
    }
    amount
}

/// Asks in one piece, since a system may grant many pieces that it cannot back together. No page
/// is touched, so it costs nothing.
fn has_room(megabytes: usize, threads: usize) -> bool {
    let all = megabytes.saturating_add((threads + 1) * EACH_THREAD);
    let mut room = Vec::<u8>::new();
    let granted = room.try_reserve_exact(all.saturating_mul(1 << 20));
    black_box(room);
    granted.is_ok()
}
