//! One 8x8 position in a `u64`, with no call and no table.
//!
//! In a build that is not optimised, every vector operation and every iterator is a chain of
//! calls, which makes this many times faster there than the other kernels.

/// Leaving out the first and last columns stops a run from wrapping round to the next row.
pub(super) const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The union of the body over the eight directions. In it `$run` is the opponent's discs in
/// unbroken lines from `$from`, and `$past` is those moved one step on.
macro_rules! each_way {
    ($from:ident, $opponent:ident, |$run:ident, $past:ident| $body:expr) => {{
        let inner = $opponent & INNER;
        each_way!($from, $run, $past, $body;
            << 1 inner, << 7 inner, << 9 inner, << 8 $opponent,
            >> 1 inner, >> 7 inner, >> 9 inner, >> 8 $opponent)
    }};
    ($from:ident, $run:ident, $past:ident, $body:expr; $($shift:tt $by:literal $through:ident),*) => {
        $(({
            let (mut front, mut $run) = ($from $shift $by & $through, 0);
            while front != 0 {
                $run |= front;
                front = front $shift $by & $through;
            }
            let $past = $run $shift $by;
            $body
        }))|*
    };
}

/// The empty squares from which `mover` would flip a disc.
pub(crate) fn flipping_squares(mover: u64, opponent: u64) -> u64 {
    each_way!(mover, opponent, |run, past| past) & !(mover | opponent)
}

/// The one bit of `disc`, if it has one, and the discs that `mover` flips from it.
pub(crate) fn changes(mover: u64, opponent: u64, disc: u64) -> u64 {
    each_way!(disc, opponent, |run, past| if past & mover != 0 { run } else { 0 }) | disc
}
