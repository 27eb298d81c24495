//! A small number in every lane, and counting into it.
//!
//! The count is a binary counter. A digit takes its inputs in pairs, and each pair gives one
//! carry, so the next digit has half as many inputs.
//!
//! ```text
//! squares   1 0  1 1  0 1  1 0     digit 0 ends as 1
//! carries   0    1    1    0       digit 1 ends as 0
//! carries   1         1  ...       and so on
//! ```

use crate::kernel::vector::Vector;

/// Enough for the 676 squares of the largest board.
pub(crate) const MAX_DIGITS: usize = 10;

/// A number in every lane: vector `i` holds binary digit `i` of them all.
#[derive(Clone, Copy)]
pub(crate) struct Numbers<V, const DIGITS: usize>(pub(crate) [V; DIGITS]);

impl<V: Vector, const DIGITS: usize> Numbers<V, DIGITS> {
    /// The number of squares in each lane of `plane`, whose length is even.
    #[inline(always)]
    pub(crate) fn count(zero: V, plane: &[V]) -> Self {
        let mut count = Self([zero; DIGITS]);
        count.add_squares(plane);
        count
    }

    /// Adds the squares in each lane of `cells`, whose length is even.
    #[inline(always)]
    pub(crate) fn add_squares(&mut self, cells: &[V]) {
        let (sixteens, rest) = cells.as_chunks::<16>();
        for sixteen in sixteens {
            let eights = sixteen.as_chunks().0;
            let (first, second) = (self.add_eight(&eights[0]), self.add_eight(&eights[1]));
            let carry = self.add_two(3, first, second);
            self.add_one(4, carry);
        }
        let (eights, rest) = rest.as_chunks::<8>();
        if let [eight] = eights {
            let carry = self.add_eight(eight);
            self.add_one(3, carry);
        }
        let (fours, rest) = rest.as_chunks::<4>();
        if let [four] = fours {
            let carry = self.add_four(four);
            self.add_one(2, carry);
        }
        if let &[a, b] = rest {
            let carry = self.add_two(0, a, b);
            self.add_one(1, carry);
        }
    }

    /// Adds to digit `place` and carries on upwards. Returns the overflow.
    #[inline(always)]
    pub(crate) fn add_one(&mut self, place: usize, mut carry: V) -> V {
        for place in place..DIGITS {
            (self.0[place], carry) = (self.0[place] ^ carry, self.0[place] & carry);
        }
        carry
    }

    /// Adds to one digit, and returns the carry.
    #[inline(always)]
    pub(crate) fn add_two(&mut self, place: usize, a: V, b: V) -> V {
        let carry = (a & b) | ((a ^ b) & self.0[place]);
        self.0[place] = self.0[place] ^ (a ^ b);
        carry
    }

    #[inline(always)]
    fn add_four(&mut self, &[a, b, c, d]: &[V; 4]) -> V {
        let (first, second) = (self.add_two(0, a, b), self.add_two(0, c, d));
        self.add_two(1, first, second)
    }

    #[inline(always)]
    fn add_eight(&mut self, cells: &[V; 8]) -> V {
        let fours = cells.as_chunks().0;
        let (first, second) = (self.add_four(&fours[0]), self.add_four(&fours[1]));
        self.add_two(2, first, second)
    }

    /// Adds another number, of which it reads as many digits as it has itself.
    #[inline(always)]
    pub(crate) fn add(&mut self, zero: V, other: &[V]) {
        let mut carry = zero;
        for (place, &digit) in other[..DIGITS].iter().enumerate() {
            carry = self.add_two(place, digit, carry);
        }
    }

    /// The lanes whose number is not 0.
    #[inline(always)]
    pub(crate) fn nonzero(&self) -> V {
        let mut any = self.0[0];
        for digit in self.0 {
            any = any | digit;
        }
        any
    }

    /// The sum of the numbers in `lanes`.
    #[inline(always)]
    pub(crate) fn sum(&self, lanes: V) -> u64 {
        let mut sum = 0;
        for place in 0..DIGITS {
            sum += (self.0[place] & lanes).count_ones() << place;
        }
        sum
    }
}
