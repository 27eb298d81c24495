//! The option `--symmetry`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use xreversi_core::Symmetry;

/// The names of the symmetries, in the order of [`Symmetry::ALL`].
const NAMES: [&str; 8] = [
    "identity",
    "rotate-90",
    "rotate-180",
    "rotate-270",
    "mirror-left-right",
    "mirror-top-bottom",
    "transpose",
    "anti-transpose",
];

#[derive(clap::Args)]
pub struct Turning {
    /// Turn the game clockwise, or mirror it
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(NAMES).map(|name| named(&name)))]
    pub symmetry: Option<Symmetry>,
}

fn named(name: &str) -> Symmetry {
    Symmetry::ALL[NAMES.iter().position(|it| it.eq_ignore_ascii_case(name)).unwrap_or_default()]
}
