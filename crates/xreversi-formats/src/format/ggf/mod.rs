//! The Generic Game Format of the GGS server and of NBoard.

mod comment;
mod read;
mod values;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

use crate::record::Labels;

const LABELS: Labels = ["PB", "PW", "DT", "EV", "PC", "RO", "GN", "RB", "RW"];
const COMMENT: &str = "CO";
/// The size of the board, with letters for the kind of match.
const TYPE: &str = "TY";
/// Marks an agreed score in our comment, since NBoard and NTest refuse GGF's own `:s`.
const AGREED: (&str, &str) = ("XRE", "agreed");
