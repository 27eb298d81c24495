//! The coach: why one move is worse than another, as a teacher would say it.

mod comparison;
mod line;

use xreversi_core::{Color, Move, Position, Square};

use comparison::Comparison;

/// Something that is true of the line after a worse move, and not of the line after a better one.
///
/// The *mover* is the side that chooses between the two moves.
///
/// ```
/// use xreversi_ai::Reason;
/// use xreversi_core::{Game, Move};
///
/// let game: Game = "d3c3c4e3".parse()?;
/// let line = |moves: &str| moves.split(' ').map(str::parse).collect::<Result<Vec<Move>, _>>();
/// let reason = Reason::between(&game.position(), &line("b2 b3")?, &line("f4 c5")?);
/// assert_eq!(reason, Some(Reason::BesideCorner("a1".parse()?)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The mover loses every disc.
    WipeOut,
    /// The mover does not take every disc, which the better line does.
    MissesWipeOut,
    /// The opponent soon takes this corner.
    GivesCorner(Square),
    /// The mover does not take this corner, which the better line soon does.
    MissesCorner(Square),
    /// The opponent fills this square, which is the last of its empty region.
    Parity(Square),
    /// The move is next to this corner, which is still empty.
    BesideCorner(Square),
    /// This side has so many `moves` at its next turn, and would have had `instead`.
    #[allow(missing_docs)]
    Mobility { color: Color, moves: usize, instead: usize },
    /// A few moves later this side has so many stable `discs`, and would have had `instead`.
    #[allow(missing_docs)]
    StableDiscs { color: Color, discs: usize, instead: usize },
    /// The move leaves the mover so many `discs` next to empty squares, and would have left `instead`.
    #[allow(missing_docs)]
    Frontier { discs: usize, instead: usize },
}

impl Reason {
    /// The weightiest reason why the `worse` line is worse than the `better`, if one shows in them.
    ///
    /// Each line starts with a move in `position`, has its passes, and counts as far as it is legal.
    /// It is for the caller to know which is the better: nothing is searched.
    pub fn between(position: &Position, worse: &[Move], better: &[Move]) -> Option<Self> {
        Comparison::new(position, worse, better)?.reason()
    }

    /// Its kind, as `analyze --json` gives it: `gives_corner`, `mobility` and so on.
    pub fn name(self) -> &'static str {
        match self {
            Self::WipeOut => "wipe_out",
            Self::MissesWipeOut => "misses_wipe_out",
            Self::GivesCorner(_) => "gives_corner",
            Self::MissesCorner(_) => "misses_corner",
            Self::Parity(_) => "parity",
            Self::BesideCorner(_) => "beside_corner",
            Self::Mobility { .. } => "mobility",
            Self::StableDiscs { .. } => "stable_discs",
            Self::Frontier { .. } => "frontier",
        }
    }

    /// The reason in plain English, for the move `played` by `mover`.
    pub(crate) fn explanation(self, played: Move, mover: Color) -> String {
        let count = |count: usize, noun: &str| match count {
            0 => format!("no {noun}"),
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let leaves = |color, what: String, instead| {
            let verb = if color == mover { "leaves" } else { "gives" };
            format!("{played} {verb} {color} {what} instead of {instead}")
        };
        match self {
            Self::WipeOut => format!("{played} lets {} take every disc", !mover),
            Self::MissesWipeOut => format!("{played} misses the chance to take every disc"),
            Self::GivesCorner(corner) => format!("{played} lets {} take {corner}", !mover),
            Self::MissesCorner(corner) => format!("{played} misses the corner {corner}"),
            Self::Parity(last) => {
                format!("{played} gives {} the last move in the region of {last}", !mover)
            }
            Self::BesideCorner(corner) => format!("{played} is next to the empty corner {corner}"),
            Self::Mobility { color, moves, instead } => {
                leaves(color, count(moves, "move"), instead)
            }
            Self::StableDiscs { color, discs, instead } => {
                leaves(color, count(discs, "stable disc"), instead)
            }
            Self::Frontier { discs, instead } => {
                leaves(mover, count(discs, "frontier disc"), instead)
            }
        }
    }
}
