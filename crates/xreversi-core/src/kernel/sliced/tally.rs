//! Counting the squares of a plane in every lane, and picking the n-th.
//!
//! The count is a binary counter, worked one digit at a time. A digit takes its inputs in pairs,
//! and each pair gives one carry, so the next digit has half as many inputs.
//!
//! ```text
//! squares   1 0  1 1  0 1  1 0     digit 0 ends as 1
//! carries   0    1    1    0       digit 1 ends as 0
//! carries   1         1  ...       and so on
//! ```
//!
//! To pick square number `n`, the counter starts `n + 1` short of overflowing. The overflow is
//! then traced back, through the input of each pair that caused its carry, to that square.

use alloc::vec;
use alloc::vec::Vec;

use crate::kernel::vector::Vector;

/// Enough for the 676 squares of the largest board, and one more for the overflow.
const MAX_DIGITS: usize = 11;

/// A number in every lane: vector `i` holds binary digit `i` of them all.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<V> {
    pub(crate) digits: [V; MAX_DIGITS],
    /// The digits from here on are zero.
    pub(crate) len: usize,
}

impl<V: Vector> Numbers<V> {
    #[inline(always)]
    pub(crate) fn zeros(zero: V) -> Self {
        Self { digits: [zero; MAX_DIGITS], len: 0 }
    }

    /// The lanes whose number is not 0.
    #[inline(always)]
    pub(crate) fn nonzero(&self) -> V {
        let mut any = self.digits[0];
        for &digit in &self.digits[..self.len] {
            any = any | digit;
        }
        any
    }

    /// The sum of the numbers in `lanes`.
    #[inline(always)]
    pub(crate) fn sum(&self, lanes: V) -> u64 {
        let mut sum = 0;
        for (place, &digit) in self.digits[..self.len].iter().enumerate() {
            sum += (digit & lanes).count_ones() << place;
        }
        sum
    }
}

#[derive(Clone)]
pub(crate) struct Tally<V> {
    zero: V,
    /// The carries of each digit in turn, padded to even lengths.
    carries: Vec<V>,
    /// For each carry, the lanes in which the first input of its pair caused it.
    causes: Vec<V>,
    /// The carries into digit 3 of a plain count.
    eights: Vec<V>,
}

impl<V: Vector> Tally<V> {
    pub(crate) fn new(zero: V, cells: usize) -> Self {
        let room = cells + 2 * MAX_DIGITS;
        Self {
            zero,
            carries: vec![zero; room],
            causes: vec![zero; room],
            eights: vec![zero; cells / 8 + 2],
        }
    }

    /// The number of squares in each lane of `plane`, whose length is even.
    #[inline(always)]
    pub(crate) fn count(&mut self, plane: &[V]) -> Numbers<V> {
        let mut count = Numbers::zeros(self.zero);
        let mut eights = core::mem::take(&mut self.eights);
        // The first three digits stay in registers, which spares most of the carries their stores.
        let (whole, rest) = plane.as_chunks::<8>();
        let (mut last, mut low) = ([self.zero; 8], [self.zero; 3]);
        for (carry, squares) in eights.iter_mut().zip(whole) {
            *carry = add_eight(&mut low, squares);
        }
        let mut len = whole.len();
        if !rest.is_empty() {
            last[..rest.len()].copy_from_slice(rest);
            (eights[len], len) = (add_eight(&mut low, &last), len + 1);
        }
        eights[len] = self.zero;
        count.digits[..3].copy_from_slice(&low);
        self.add::<false>(&eights[..len.next_multiple_of(2)], 3, &mut count);
        self.eights = eights;
        while count.len > 1 && count.digits[count.len - 1].is_zero() {
            count.len -= 1;
        }
        count
    }

    /// Writes square number `index` of each lane, from 0, to `picked`. A lane with too few
    /// squares gets none.
    #[inline(always)]
    pub(crate) fn pick(&mut self, plane: &[V], index: &Numbers<V>, ones: V, picked: &mut [V]) {
        let mut counter = *index;
        for digit in &mut counter.digits {
            *digit = *digit ^ ones;
        }
        let starts = self.add::<true>(plane, 0, &mut counter);
        for digit in (0..counter.len - 1).rev() {
            let (below, carries) = self.carries.split_at_mut(starts[digit]);
            let inputs = if digit == 0 { &mut *picked } else { &mut below[starts[digit - 1]..] };
            let causes = carries.iter().zip(&self.causes[starts[digit]..]);
            for (pair, (&hit, &first)) in inputs.as_chunks_mut().0.iter_mut().zip(causes) {
                *pair = [hit & first, hit.without(first)];
            }
        }
    }

    /// Adds `plane` to digit `lowest` of `counter`, and returns where each digit's carries start.
    #[inline(always)]
    fn add<const TRACE: bool>(
        &mut self,
        plane: &[V],
        lowest: usize,
        counter: &mut Numbers<V>,
    ) -> [usize; MAX_DIGITS] {
        let mut starts = [0; MAX_DIGITS];
        for digit in lowest..MAX_DIGITS - 1 {
            let (below, carries) = self.carries.split_at_mut(starts[digit]);
            let inputs = if digit == lowest { plane } else { &below[starts[digit - 1]..] };
            let pairs = inputs.as_chunks().0;
            let outputs = carries.iter_mut().zip(&mut self.causes[starts[digit]..]);
            let mut sum = counter.digits[digit];
            for (&[a, b], (carry, cause)) in pairs.iter().zip(outputs) {
                if TRACE {
                    *cause = sum & a;
                }
                *carry = add_two(&mut sum, a, b);
            }
            counter.digits[digit] = sum;
            if pairs.len() == 1 {
                (counter.digits[digit + 1], counter.len) = (carries[0], digit + 2);
                break;
            }
            carries[pairs.len()] = self.zero;
            starts[digit + 1] = starts[digit] + pairs.len().next_multiple_of(2);
        }
        starts
    }
}

/// Adds to one digit, and returns the carry.
#[inline(always)]
fn add_two<V: Vector>(digit: &mut V, a: V, b: V) -> V {
    let carry = (a & b) | ((a ^ b) & *digit);
    *digit = *digit ^ a ^ b;
    carry
}

/// Adds to three digits, and returns the carry.
#[inline(always)]
fn add_eight<V: Vector>([ones, twos, fours]: &mut [V; 3], &[a, b, c, d, e, f, g, h]: &[V; 8]) -> V {
    let first = add_two(twos, add_two(ones, a, b), add_two(ones, c, d));
    let second = add_two(twos, add_two(ones, e, f), add_two(ones, g, h));
    add_two(fours, first, second)
}
