//! The weights of one feature, packed so that plain additions add them all.
//!
//! A word is the number `a + b·2^16 + c·2^32 + d·2^48`. A negative channel borrows from the one
//! above, and the sum of such numbers is still the number of the sums. So a row takes one vector
//! addition where there are vectors, and four where there are none or the build is not optimised.

/// How many weights a feature has.
pub const CHANNELS: usize = 16;

pub(in crate::eval) type Row = [u64; CHANNELS / 4];

/// The top bit of each channel. Adding it makes every channel positive, so that none borrows.
const SIGNS: u64 = 0x8000_8000_8000_8000;

#[inline(always)]
pub(in crate::eval) fn add(a: Row, b: &Row) -> Row {
    [
        a[0].wrapping_add(b[0]),
        a[1].wrapping_add(b[1]),
        a[2].wrapping_add(b[2]),
        a[3].wrapping_add(b[3]),
    ]
}

#[inline(always)]
pub(in crate::eval) fn subtract(a: Row, b: &Row) -> Row {
    [
        a[0].wrapping_sub(b[0]),
        a[1].wrapping_sub(b[1]),
        a[2].wrapping_sub(b[2]),
        a[3].wrapping_sub(b[3]),
    ]
}

#[inline(always)]
pub(in crate::eval) fn pack(channels: [i16; CHANNELS]) -> Row {
    bytemuck::cast::<_, Row>(channels).map(|word| (word ^ SIGNS).wrapping_sub(SIGNS))
}

#[inline(always)]
pub(in crate::eval) fn unpack(row: Row) -> [i16; CHANNELS] {
    let [a, b, c, d] = add(row, &[SIGNS; 4]);
    bytemuck::cast([a ^ SIGNS, b ^ SIGNS, c ^ SIGNS, d ^ SIGNS])
}

#[cfg(test)]
#[test]
fn packed_rows_add_up_channel_by_channel() {
    let a: [i16; CHANNELS] = std::array::from_fn(|i| [-1, 0, 16_000, -16_384, 1][i % 5]);
    let b: [i16; CHANNELS] = std::array::from_fn(|i| [1, -16_384, 16_767][i % 3]);
    assert_eq!(unpack(add(pack(a), &pack(b))), std::array::from_fn(|i| a[i] + b[i]));
}
