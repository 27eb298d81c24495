//! Opening books by name.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use xreversi_ai::{Book, BookSource};

/// `built-in`, `none`, `-` for standard input, or a file.
pub fn named(name: &Path) -> Result<BookSource> {
    Ok(match name.to_str() {
        Some("built-in") => BookSource::BuiltIn,
        Some("none") => BookSource::None,
        Some("-") => Book::read(io::stdin()).context("standard input")?.into(),
        _ => read(name)?.into(),
    })
}

pub fn read(path: &Path) -> Result<Book> {
    let name = || path.display().to_string();
    Book::read(File::open(path).with_context(name)?).with_context(name)
}
