use std::collections::HashSet;

use xreversi_core::hot::{Par, Words};
use xreversi_core::{Color, Game, Handicap, Position, S26};

use super::Selectivity::{Aggressive, Cautious, Exact, Midgame, Moderate};
use super::*;

const BYTES: usize = 4096;

/// All of these keys belong in the first bucket.
fn key(check: u64) -> Key {
    Key { place: 0, check }
}

fn entry(lower: i32, upper: i32) -> Entry {
    let [lower, upper] = [lower, upper].map(ScaledScore::from_units);
    Entry { bounds: Bounds { lower, upper }, best: 19, depth: 5, selectivity: Midgame }
}

/// What the table has for a position once it has been told of `old` and then of `new`.
fn merged(old: Entry, new: Entry) -> Entry {
    let mut memory = TranspositionTable::default();
    let table = memory.prepare(BYTES, BYTES, false);
    table.put(key(1), old);
    table.put(key(1), new);
    table.get(key(1)).unwrap()
}

/// Puts in an entry of each depth, under the key of that number.
fn put_depths(table: TableView, depths: &[i32]) {
    for &depth in depths {
        table.put(key(depth as u64), Entry { depth, ..entry(0, 0) });
    }
}

fn kept_depths(table: TableView) -> Vec<i32> {
    (1..100).filter_map(|check| table.get(key(check))).map(|entry| entry.depth).collect()
}

#[test]
fn every_field_comes_back_at_its_extremes() {
    let (infinite, wipe_out) =
        (ScaledScore::INFINITE.units(), ScaledScore::from_discs(676).units());
    for selectivity in [Midgame, Aggressive, Moderate, Cautious, Exact] {
        for (lower, upper) in [(-infinite, -wipe_out), (-1, 0), (wipe_out, infinite)] {
            for (best, depth) in [(0, 127), (Entry::NO_MOVE, 0), (25 * 32 + 25, 1)] {
                let entry = Entry { best, depth, selectivity, ..entry(lower, upper) };
                assert_eq!(merged(entry, entry), entry);
            }
        }
    }
    let too_deep = Entry { depth: 600, ..entry(0, 0) };
    assert_eq!(merged(too_deep, too_deep), Entry { depth: 127, ..too_deep });
}

#[test]
fn like_searches_narrow_the_bounds_unless_they_contradict() {
    assert_eq!(merged(entry(-5, 30), entry(-20, 10)), entry(-5, 10));
    assert_eq!(merged(entry(10, 30), entry(-20, 10)), entry(10, 10));
    assert_eq!(merged(entry(11, 30), entry(-20, 10)), entry(-20, 10));
}

#[test]
fn the_surer_search_is_trusted_and_then_the_deeper() {
    let shallow = entry(0, 30);
    let deep = Entry { depth: 9, ..entry(-20, 10) };
    let exact = Entry { depth: 2, selectivity: Exact, ..entry(5, 40) };
    for (worse, better) in [(shallow, deep), (deep, exact)] {
        assert_eq!((merged(worse, better), merged(better, worse)), (better, better));
    }
}

#[test]
fn a_search_that_found_no_best_move_keeps_the_old_one() {
    let best = |best| merged(entry(0, 0), Entry { best, depth: 9, ..entry(0, 0) }).best;
    assert_eq!((best(Entry::NO_MOVE), best(3)), (19, 3));
}

#[test]
fn a_full_bucket_gives_up_old_searches_first_and_then_the_shallowest() {
    let mut memory = TranspositionTable::default();
    let table = memory.prepare(BYTES, BYTES, true);
    put_depths(table, &[30, 20, 10, 40, 15]);
    assert_eq!(kept_depths(table), [15, 20, 30, 40]);

    let table = memory.prepare(BYTES, BYTES, true);
    put_depths(table, &[1, 2]);
    assert_eq!(kept_depths(table), [1, 2, 30, 40]);
}

#[test]
fn a_table_that_is_not_to_remember_acts_as_an_empty_one() {
    // After the longer gap, the old entries have the same age as the new.
    for gap in [1, AGES] {
        let mut memory = TranspositionTable::default();
        put_depths(memory.prepare(BYTES, BYTES, false), &[10, 20, 30, 40]);
        for _ in 1..gap {
            memory.prepare(BYTES, BYTES, false);
        }
        let table = memory.prepare(BYTES, BYTES, false);
        assert_eq!(kept_depths(table), [0; 0]);
        put_depths(table, &[1, 2, 3, 4]);
        assert_eq!(kept_depths(table), [1, 2, 3, 4]);
    }
}

#[test]
fn an_entry_that_two_threads_wrote_half_each_belongs_to_neither() {
    let mut memory = TranspositionTable::default();
    let table = memory.prepare(BYTES, BYTES, false);
    put_depths(table, &[1, 2]);
    let [_, first_data, _, second_data, ..] = table.bucket(key(1));
    first_data.store(second_data.load(Relaxed), Relaxed);
    assert_eq!((table.get(key(1)), kept_depths(table)), (None, vec![2]));
}

#[test]
fn a_search_uses_what_it_wants_of_the_memory_that_is_allowed() {
    let mut memory = TranspositionTable::default();
    let mut bytes =
        |wanted, remember| size_of_val(memory.prepare(wanted, 1 << 16, remember).buckets);
    assert_eq!(
        [bytes(0, false), bytes(10_000, false), bytes(1 << 30, false)],
        [4096, 1 << 14, 1 << 16]
    );
    // Shrinking would move every entry to another bucket.
    assert_eq!([bytes(0, true), bytes(0, false)], [1 << 16, 4096]);
}

#[test]
fn a_small_search_takes_little_memory_however_much_is_allowed() {
    let mut memory = TranspositionTable::default();
    memory.prepare(1 << 20, 64 << 20, false);
    assert_eq!(size_of_val(&*memory.words) >> 20, 1);
}

#[test]
fn every_disc_the_turn_and_the_handicap_change_both_words_of_a_key() {
    let empty = Node::<16>::new(&Position::empty(S26).to_runtime(), Par::EVEN);
    let discs = (0..64 * 16).map(|bit| empty.after(Words::only(bit)));
    let handicaps = (1..=20).map(|margin| {
        let game = Game::default().with_handicap(Handicap::must_win_by(Color::Black, margin));
        Node { par: Par::of(&game.unwrap()), ..empty }
    });
    let nodes = discs.chain(handicaps).flat_map(|node| [node, node.passed()]).chain([empty]);
    let keys: Vec<_> = nodes.map(|node| Key::of(&node)).collect();
    let words: HashSet<_> = keys.iter().flat_map(|key| [key.place, key.check]).collect();
    assert_eq!(words.len(), 2 * keys.len());
}
