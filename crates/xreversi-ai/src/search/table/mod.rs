//! The transposition table, which threads share without locks.

#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xreversi_core::hot::{prefer_huge_pages, prefetch};

use super::selectivity::Selectivity;
use super::window::Bounds;
use crate::eval::node::Node;
use crate::eval::score::ScaledScore;

/// Four entries of two words, in one cache line.
type Bucket = [AtomicU64; 8];

/// An entry tells this many searches apart, and then its age wraps round.
const AGES: u64 = 1 << 12;

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) bounds: Bounds<ScaledScore>,
    /// The bit of the best move, or of none if it is [`NO_MOVE`](Self::NO_MOVE).
    pub(super) best: usize,
    pub(super) depth: i32,
    pub(super) selectivity: Selectivity,
}

impl Entry {
    pub(super) const NO_MOVE: usize = 1023;
    const DEEPEST: i32 = 127;

    /// ```text
    /// age 12 | selectivity 3 | depth 7 | best 10 | upper 16 | lower 16
    /// ```
    #[inline(always)]
    fn pack(self, age: u64) -> u64 {
        u64::from(self.bounds.lower.units() as u16)
            | u64::from(self.bounds.upper.units() as u16) << 16
            | (self.best as u64) << 32
            | (self.depth.min(Self::DEEPEST) as u64) << 42
            | (self.selectivity as u64) << 49
            | age << 52
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            bounds: Bounds {
                lower: ScaledScore::from_units((data as i16).into()),
                upper: ScaledScore::from_units(((data >> 16) as i16).into()),
            },
            best: (data >> 32) as usize & Self::NO_MOVE,
            depth: (data >> 42) as i32 & Self::DEEPEST,
            selectivity: Selectivity::from_level((data >> 49) as u8 & 7),
        }
    }

    /// Of two entries for one position, the greater by this is trusted.
    #[inline(always)]
    fn quality(&self) -> (Selectivity, i32) {
        (self.selectivity, self.depth.min(Self::DEEPEST))
    }
}

/// Where a position belongs, and how it is known there. The two words are independent, so a
/// lookup mistakes one position for another about once in 2^62.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) place: u64,
    pub(super) check: u64,
}

impl Key {
    /// On one word it is a Feistel network, so that no two positions share both halves. The handicap
    /// goes into it, since it changes final leads, and so does the colour where that counts.
    #[inline(always)]
    pub(super) fn of<const W: usize>(node: &Node<W>) -> Self {
        let mut check = ((node.par.half_discs() + (i64::from(node.color) << 40)) as u64)
            .wrapping_mul(0xd134_2543_de82_ef95);
        let mut place = 0;
        #[expect(clippy::needless_range_loop, reason = "iterators are slow unless optimised")]
        for w in 0..W {
            let (mover, opponent) = (node.sides.mover.0[w], node.sides.opponent.0[w]);
            if W <= 2 {
                check ^= opponent;
                place ^= mover ^ mix(check);
                check ^= mix(place);
            } else {
                // A chain through so many words would be slow, so each is mixed by itself.
                let [a, b, c, d] = SALTS[w];
                check ^= fold(mover ^ a, opponent ^ b);
                place ^= fold(mover ^ c, opponent ^ d);
            }
        }
        Self { place: place ^ mix(check), check }
    }
}

/// The memory of the table, which lasts from search to search.
#[derive(Default)]
pub(super) struct TranspositionTable {
    /// Comes zeroed from the system, so that only the pages in use cost time or memory.
    words: Box<[AtomicU64]>,
    /// How many buckets this search uses.
    active: usize,
    /// The most buckets that any search has used.
    touched: usize,
    /// Changing it makes every entry unreadable.
    salt: u64,
    searches: u64,
    searches_when_zeroed: u64,
}

impl TranspositionTable {
    /// Gets ready for a search that can use about `wanted` bytes: a smaller table stays in the
    /// cache. Unless it is to `remember`, it then behaves just as an empty one would.
    ///
    /// It grows only as searches need, up to `most` bytes, and makes do with less if it must.
    pub(super) fn prepare(&mut self, wanted: usize, most: usize, remember: bool) -> TableView<'_> {
        let buckets = |bytes: usize| bytes / size_of::<Bucket>();
        let wanted = buckets(wanted).next_power_of_two().min(buckets(most)).max(64);
        let mut tried = wanted;
        while tried > self.words.len() / 8 {
            match bytemuck::try_zeroed_slice_box(tried * 8 + 7) {
                Ok(words) => {
                    (self.words, self.touched) = (words, 0);
                    prefer_huge_pages(&self.words);
                }
                Err(()) => tried = (tried / 2).max(1),
            }
        }
        self.active = wanted.max(if remember { self.active } else { 0 }).min(self.words.len() / 8);
        self.touched = self.touched.max(self.active);
        self.searches += 1;
        if !remember {
            self.salt = mix(self.searches);
            // Or an old entry could pass for one of this search, and be kept.
            if self.searches - self.searches_when_zeroed >= AGES {
                self.words[..self.touched * 8 + 7].iter().for_each(|word| word.store(0, Relaxed));
                self.searches_when_zeroed = self.searches;
            }
        }
        let aligned = self.words.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / 8;
        TableView {
            buckets: &self.words[aligned..].as_chunks().0[..self.active],
            salt: self.salt,
            age: self.searches % AGES,
            remembers: remember,
        }
    }
}

/// The table, as one search sees it.
///
/// An entry is its data, and its check XORed with its data, so one that two threads have written
/// half each belongs to no position.
#[derive(Clone, Copy)]
pub(super) struct TableView<'a> {
    buckets: &'a [Bucket],
    salt: u64,
    age: u64,
    remembers: bool,
}

impl TableView<'_> {
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.place) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        for [seal, data] in self.bucket(key).as_chunks().0 {
            let data = data.load(Relaxed);
            if seal.load(Relaxed) ^ data == key.check ^ self.salt {
                return Some(Entry::unpack(data));
            }
        }
        None
    }

    /// Adds to what is known of this position, or else replaces the entry that cost least.
    #[inline]
    pub(super) fn put(&self, key: Key, mut entry: Entry) {
        let slots = self.bucket(key).as_chunks::<2>().0;
        let (mut chosen, mut least) = (0, u64::MAX);
        for (i, [seal, data]) in slots.iter().enumerate() {
            let data = data.load(Relaxed);
            let old = Entry::unpack(data);
            if seal.load(Relaxed) ^ data == key.check ^ self.salt {
                (chosen, entry) = (i, merge(old, entry));
                break;
            }
            let is_current = data >> 52 == self.age && data != 0;
            let worth = u64::from(is_current) << 8
                | if is_current || self.remembers { old.depth as u64 } else { 0 };
            if worth < least {
                (chosen, least) = (i, worth);
            }
        }
        let data = entry.pack(self.age);
        slots[chosen][0].store(key.check ^ self.salt ^ data, Relaxed);
        slots[chosen][1].store(data, Relaxed);
    }
}

#[inline(always)]
fn merge(old: Entry, mut new: Entry) -> Entry {
    if old.quality() > new.quality() {
        return old;
    }
    // Selective searches can contradict each other. Then the newer stands alone.
    if old.quality() == new.quality()
        && let Some(both) = old.bounds.intersection(new.bounds)
    {
        new.bounds = both;
    }
    if new.best == Entry::NO_MOVE {
        new.best = old.best;
    }
    new
}

/// Arbitrary numbers, four for each word of the largest board.
const SALTS: [[u64; 4]; 16] = {
    let (mut salts, mut i) = ([[0; 4]; 16], 0);
    while i < 64 {
        salts[i / 4][i % 4] = mix(mix(i as u64));
        i += 1;
    }
    salts
};

/// Spreads every bit of `word` over the result.
#[inline(always)]
const fn mix(word: u64) -> u64 {
    fold(word ^ 0x2d35_8dcc_aa6c_78a5, 0x9e37_79b9_7f4a_7c15)
}

/// The two halves of the product, one over the other.
#[inline(always)]
const fn fold(a: u64, b: u64) -> u64 {
    let product = a as u128 * b as u128;
    product as u64 ^ (product >> 64) as u64
}
