//! Smart Game Format, `GM[2]`, in the dialects of Quarry and of Edax. It is our saved game, and
//! holds all of a record.

mod foreign;
mod head;
mod notes;
mod output;
mod read;
pub(super) mod result;
mod setup;
mod squares;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;
