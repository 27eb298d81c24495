//! How a game starts: the modern opening, or that of 1888 with its toss.

use core::ops::Not;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::board::color::Color;
use crate::board::size::BoardSize;
use crate::board::square::Square;

/// The way in which the four centre squares are filled.
///
/// ```
/// use xreversi_core::{BoardSize, Color, Game, Opening};
///
/// let opening = Opening::OriginalRandom { seed: 7 };
/// let game = Game::new(BoardSize::STANDARD, opening);
/// let toss = opening.toss().unwrap();
/// println!("{:?} won the toss and elected to go {:?}", toss.winner(), toss.election());
/// assert_eq!(toss.color_of(toss.first_mover()), Color::Black);
/// assert_eq!(game.moves().len(), 4); // the placements
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Opening {
    /// The centre is already filled, each colour on a diagonal.
    #[default]
    Modern,
    /// The opening of 1888: the board starts empty, and the first four moves fill the centre,
    /// flipping nothing. A [`Toss`] decides who has black and so places first.
    Original,
    /// The opening of 1888, simulated: the toss, the election and the four placements all come
    /// from the seed. A seed gives the same opening in every release.
    OriginalRandom {
        /// Any number.
        seed: u64,
    },
}

impl Opening {
    /// The toss, if this opening simulates one.
    pub fn toss(self) -> Option<Toss> {
        match self {
            Self::OriginalRandom { seed } => Some(Toss::random(seed)),
            Self::Modern | Self::Original => None,
        }
    }

    /// The placements, if this opening simulates them.
    pub(crate) fn placements(self, size: BoardSize) -> Option<[Square; 4]> {
        let Self::OriginalRandom { seed } = self else { return None };
        let mut draws = Draws::new(seed);
        draws.toss();
        let mut squares = size.center();
        for placed in 0..3 {
            squares.swap(placed, placed + draws.below(4 - placed));
        }
        Some(squares)
    }
}

/// One of the two people at the board, before the toss has given them colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Seat {
    /// The person whom the caller lists first.
    One,
    /// The person whom the caller lists second.
    Two,
}

/// The other seat.
impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

/// What the winner of the toss chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Election {
    /// To move first, with black.
    First,
    /// To move second, with white.
    Second,
}

/// The toss of the 1888 opening: who won it, what they elected, and so who moves first.
///
/// A [`Game`](crate::Game) knows only colours, so whoever seats the players asks the toss first.
///
/// ```
/// use xreversi_core::{Color, Election, Seat, Toss};
///
/// let winner = Toss::random(3).winner(); // toss the disc, then ask the winner
/// let toss = Toss::new(winner, Election::Second);
/// assert_eq!(toss.color_of(winner), Color::White);
/// assert_eq!(toss.first_mover(), !winner);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Toss {
    winner: Seat,
    election: Election,
}

impl Toss {
    /// A toss that has been made.
    pub const fn new(winner: Seat, election: Election) -> Self {
        Self { winner, election }
    }

    /// A fair toss and a random election: those of [`Opening::OriginalRandom`] with this seed.
    pub fn random(seed: u64) -> Self {
        Draws::new(seed).toss()
    }

    /// Who won the toss.
    pub const fn winner(self) -> Seat {
        self.winner
    }

    /// What the winner chose.
    pub const fn election(self) -> Election {
        self.election
    }

    /// Who takes the first move.
    pub fn first_mover(self) -> Seat {
        match self.election {
            Election::First => self.winner,
            Election::Second => !self.winner,
        }
    }

    /// The colour that `seat` plays.
    pub fn color_of(self, seat: Seat) -> Color {
        if seat == self.first_mover() { Color::Black } else { Color::White }
    }
}

/// The draws of a simulated opening. Their order and arithmetic are fixed for good, since saved
/// games name only the seed.
struct Draws(Xoshiro256PlusPlus);

impl Draws {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    fn toss(&mut self) -> Toss {
        let winner = [Seat::One, Seat::Two][self.below(2)];
        Toss::new(winner, [Election::First, Election::Second][self.below(2)])
    }
}
