//! Studying openings: books, the explorer and names.

pub mod book;
pub mod openings;
