//! Position rating arrays, and how they rate a move.

use std::fmt;
use std::sync::{Arc, OnceLock};

use xreversi_core::{BoardSize, Position, Size, Square};

use super::trained::TRAINED;
use crate::classic::judge::Judge;
use crate::player::choice::Measure;

/// A number for each square of a board.
///
/// ```
/// use xreversi_ai::RatingArray;
/// use xreversi_core::S6;
///
/// let array = RatingArray::from_corner(S6, &[[90, 5], [5, -20]]);
/// assert_eq!(array.get("f6".parse()?), Some(90));
/// println!("{array}");
/// # Ok::<(), xreversi_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatingArray {
    size: BoardSize,
    ratings: Arc<[i16]>,
}

impl RatingArray {
    /// The ratings row by row from `a1`.
    ///
    /// # Errors
    ///
    /// If there is not one for each square.
    pub fn new(size: impl Size, ratings: &[i16]) -> Result<Self, RatingsError> {
        let size = size.board_size();
        if ratings.len() != size.squares() {
            return Err(RatingsError(Fault::Length(ratings.len(), size)));
        }
        Ok(Self { size, ratings: ratings.into() })
    }

    /// Asks `rating` for each square.
    pub fn from_fn(size: impl Size, rating: impl FnMut(Square) -> i16) -> Self {
        Self { size: size.board_size(), ratings: Square::all(size).map(rating).collect() }
    }

    /// Mirrors the ratings of the top left corner into all four. Its last row and column are
    /// repeated up to the centre, so one small table serves every size.
    pub fn from_corner<const N: usize>(size: impl Size, corner: &[[i16; N]; N]) -> Self {
        const { assert!(N > 0, "the corner needs a rating") };
        let from_edge = |line: usize| line.min(size.side() - 1 - line).min(N - 1);
        Self::from_fn(size, |square| corner[from_edge(square.row())][from_edge(square.column())])
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.size
    }

    /// The rating of `square`, or `None` if it is off the board.
    #[inline]
    pub fn get(&self, square: Square) -> Option<i16> {
        square.index(self.size).map(|index| self.ratings[index])
    }

    /// The rating of each square, by its index.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn values(&self) -> &[i16] {
        &self.ratings
    }
}

/// Writes the ratings as a table, a line for each row.
impl fmt::Display for RatingArray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.ratings.iter().map(|rating| rating.to_string().len()).max().unwrap_or(0);
        let line =
            |row: &[i16]| row.iter().map(|r| format!("{r:width$}")).collect::<Vec<_>>().join(" ");
        f.write_str(&self.ratings.chunks(self.size.side()).map(line).collect::<Vec<_>>().join("\n"))
    }
}

/// The arrays for one stage of the game.
///
/// A move rates what its square does, plus the rating in [`flips`](Self::flips) of each disc that
/// it flips. The square's rating comes from one of two arrays, by whether the nearest corner has
/// been taken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Stage {
    corner_open: RatingArray,
    corner_taken: RatingArray,
    flips: RatingArray,
}

impl Stage {
    /// Rates a move by its square alone.
    pub fn new(squares: RatingArray) -> Self {
        let flips = RatingArray::from_fn(squares.size, |_| 0);
        Self { corner_open: squares.clone(), corner_taken: squares, flips }
    }

    /// Rates a square by this array once its nearest corner has a disc.
    pub fn with_corner_taken(self, corner_taken: RatingArray) -> Self {
        Self { corner_taken, ..self }
    }

    /// Adds the rating in this array of each disc flipped.
    pub fn with_flips(self, flips: RatingArray) -> Self {
        Self { flips, ..self }
    }

    /// The ratings of squares whose nearest corner is empty.
    pub fn corner_open(&self) -> &RatingArray {
        &self.corner_open
    }

    /// The ratings of squares whose nearest corner has a disc.
    pub fn corner_taken(&self) -> &RatingArray {
        &self.corner_taken
    }

    /// The ratings of flipped discs.
    pub fn flips(&self) -> &RatingArray {
        &self.flips
    }

    /// No move's rating is further from zero.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn highest_sum(&self) -> i32 {
        let highest = |array: &RatingArray| {
            i32::from(array.ratings.iter().map(|it| it.unsigned_abs()).max().unwrap_or(0))
        };
        let most_flips = 4 * self.flips.size.side() as i32;
        highest(&self.corner_open).max(highest(&self.corner_taken))
            + most_flips * highest(&self.flips)
    }
}

impl Judge for Stage {
    const MEASURE: Measure = Measure::Rating;

    fn rate<S: Size>(&self, position: &Position<S>, square: Square) -> i32 {
        let last = position.size().side() - 1;
        let edge = |line: usize| if 2 * line < last { 0 } else { last };
        let corner = Square::new(edge(square.column()), edge(square.row()));
        let is_open = corner.is_some_and(|corner| position.empty_squares().contains(corner));
        let squares = if is_open { &self.corner_open } else { &self.corner_taken };
        let flipped = position.flips(square).into_iter().filter_map(|disc| self.flips.get(disc));
        flipped.chain(squares.get(square)).map(i32::from).sum()
    }
}

/// The arrays of a [`Rated`](crate::Rated) player for one board size, stage by stage.
///
/// ```
/// use xreversi_ai::{Rated, RatingArray, Ratings, Stage};
/// use xreversi_core::S10;
///
/// let squares = RatingArray::from_corner(S10, &[[99, -8, 6], [-8, -24, -3], [6, -3, 0]]);
/// let early = Stage::new(squares.clone());
/// let late = Stage::new(squares).with_flips(RatingArray::from_fn(S10, |_| 2));
/// let player = Rated::with_ratings(1, Ratings::new([early, late])?);
///
/// println!("{}", Ratings::trained(S10).stages()[0].corner_open());
/// # Ok::<(), xreversi_ai::RatingsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratings {
    /// Never empty, and all of one size.
    stages: Vec<Stage>,
}

impl Ratings {
    /// Stages that share the game equally, by how full the board is.
    ///
    /// # Errors
    ///
    /// If there are none, or their arrays are not all of one size.
    pub fn new(stages: impl IntoIterator<Item = Stage>) -> Result<Self, RatingsError> {
        let stages: Vec<_> = stages.into_iter().collect();
        let first = stages.first().ok_or(RatingsError(Fault::NoStage))?.corner_open.size;
        let arrays = stages.iter().flat_map(|s| [&s.corner_open, &s.corner_taken, &s.flips]);
        let other = arrays.map(RatingArray::size).find(|&size| size != first);
        match other {
            Some(other) => Err(RatingsError(Fault::MixedSizes(first, other))),
            None => Ok(Self { stages }),
        }
    }

    /// Our own arrays, learned by self-play. Rutt's are unknown. They may improve between releases.
    pub fn trained(size: impl Size) -> &'static Self {
        static BY_SIZE: [OnceLock<Ratings>; 14] = [const { OnceLock::new() }; 14];
        BY_SIZE[size.side() / 2].get_or_init(|| {
            let nearest = TRAINED.iter().min_by_key(|(side, _)| side.abs_diff(size.side()));
            let stages = nearest.unwrap_or(&TRAINED[0]).1.iter().map(|arrays| {
                let [corner_open, corner_taken, flips] =
                    arrays.each_ref().map(|corner| RatingArray::from_corner(size, corner));
                Stage { corner_open, corner_taken, flips }
            });
            Self { stages: stages.collect() }
        })
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.stages[0].flips.size
    }

    /// The stages, from the opening to the end.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The stage that `position` is in.
    pub fn stage_of<S: Size>(&self, position: &Position<S>) -> &Stage {
        &self.stages[self.stage_number(position.size().squares() - position.empty_squares().len())]
    }

    /// The place among the stages of a position with so many discs.
    #[inline]
    pub(crate) fn stage_number(&self, discs: usize) -> usize {
        (discs * self.stages.len() / self.size().squares()).min(self.stages.len() - 1)
    }

    /// The ratings that count the flips, as [`Greedy`](crate::Greedy) does.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of_flips(size: BoardSize) -> &'static Self {
        static BY_SIZE: [OnceLock<Ratings>; 14] = [const { OnceLock::new() }; 14];
        let all = |rating| RatingArray::from_fn(size, |_| rating);
        BY_SIZE[size.side() / 2]
            .get_or_init(|| Self { stages: vec![Stage::new(all(0)).with_flips(all(1))] })
    }
}

/// Arrays that do not fit a board, or each other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RatingsError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("{0} ratings were given for the {squares} squares of {1}", squares = .1.squares())]
    Length(usize, BoardSize),
    #[error("ratings need at least one stage")]
    NoStage,
    #[error("the rating arrays are of different sizes: {0} and {1}")]
    MixedSizes(BoardSize, BoardSize),
}
