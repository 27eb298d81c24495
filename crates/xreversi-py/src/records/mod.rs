//! Game records: their trees, reading and writing them, and drawing them.

pub mod drawing;
pub mod node;
pub mod reading;
pub mod record;
pub mod writing;
