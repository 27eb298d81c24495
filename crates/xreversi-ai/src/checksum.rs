//! The checksum of the weights' files and of books.

/// FNV-1a, a word at a time, with a rotation so that the high bits count too.
pub(crate) fn checksum(side: u16, body: &[u8]) -> u64 {
    let (words, last) = body.as_chunks();
    let words = words.iter().map(|word| u64::from_le_bytes(*word));
    let all = [side.into(), body.len() as u64].into_iter().chain(words);
    all.chain(last.iter().map(|&byte| byte.into())).fold(0xcbf2_9ce4_8422_2325, |sum, word: u64| {
        (sum ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(29)
    })
}
