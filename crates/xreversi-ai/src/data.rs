//! The built-in weights and books, as files. This serves the browser game, and is not public API.
//!
//! They are compiled in, unless the build has `--cfg xreversi_supplied_data`. The program must
//! then [`supply`] the [`files_for`] a board before anything searches on it.

use std::sync::OnceLock;

use xreversi_core::BoardSize;

use crate::checksum::checksum;

/// One of the files, by its path in this crate.
pub(crate) struct File {
    path: &'static str,
    compiled_in: Option<&'static [u8]>,
    supplied: OnceLock<Vec<u8>>,
}

macro_rules! files {
    ($($path:literal),*) => {[$(File {
        path: $path,
        #[cfg(not(xreversi_supplied_data))]
        compiled_in: Some(include_bytes!(concat!("../", $path))),
        #[cfg(xreversi_supplied_data)]
        compiled_in: None,
        supplied: OnceLock::new(),
    }),*]};
}

pub(crate) static WEIGHTS: [File; 5] =
    files!("weights/6.bin", "weights/8.bin", "weights/10.bin", "weights/16.bin", "weights/20.bin");
pub(crate) static BOOKS: [File; 2] = files!("books/8.book", "books/10.book");

impl File {
    pub(crate) fn bytes(&'static self) -> Option<&'static [u8]> {
        self.compiled_in.or_else(|| Some(self.supplied.get()?))
    }
}

/// The place in [`WEIGHTS`] of the nearest size that has its own.
pub(crate) fn weights_for(size: BoardSize) -> usize {
    match size.side() {
        ..=6 => 0,
        8 => 1,
        9..=12 => 2,
        13..=16 => 3,
        _ => 4,
    }
}

/// The place in [`BOOKS`] of this board's.
pub(crate) fn book_for(size: BoardSize) -> Option<usize> {
    [8, 10].iter().position(|&side| side == size.side())
}

/// The paths of this board's weights, and of its book if it has one.
pub fn files_for(size: BoardSize) -> (&'static str, Option<&'static str>) {
    (WEIGHTS[weights_for(size)].path, book_for(size).map(|at| BOOKS[at].path))
}

/// Takes the content of the file at this path, unless it has that already.
pub fn supply(path: &str, bytes: Vec<u8>) {
    if let Some(file) = WEIGHTS.iter().chain(&BOOKS).find(|file| file.path == path) {
        file.supplied.get_or_init(|| bytes);
    }
}

/// Tells the engine of this build from any other on this board: the release, and its data.
pub(crate) fn engine_version(size: BoardSize) -> String {
    let files = [Some(&WEIGHTS[weights_for(size)]), book_for(size).map(|at| &BOOKS[at])];
    let sums = files.into_iter().flatten().filter_map(File::bytes).map(|bytes| checksum(0, bytes));
    format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), sums.fold(0, |all, sum| all ^ sum) as u32)
}
