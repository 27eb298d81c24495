//! Games of one size, as an array of actions.

use core::fmt;
use core::ops::ControlFlow;

use alloc::vec::Vec;

use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::positions::Positions;
use crate::batch::arrays::replay::follow;
use crate::batch::arrays::reserve;
use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::rules::game::Game;
use crate::rules::position::Position;

/// Any number of games of one size, each a row of actions.
///
/// An action is the [index](Square::index) of a square. Passes are left out, and a row is padded
/// with -1. A row may stop early or break the rules, as a model's do, and spoils no other.
///
/// ```
/// use xreversi_core::{Games, Position, S8};
///
/// let mut games = Games::new(S8);
/// games.push(&"f5d6c3".parse()?)?;
/// games.push_actions(&Position::new(S8), &[37, 0])?; // f5, and a1, which is not legal
/// assert_eq!(games.actions(), [37, 43, 18, 37, 0, -1]);
/// assert_eq!((games.lengths(), games.first_illegal()), (&[3, 2][..], &[-1, 1][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Games {
    pub(super) width: usize,
    pub(super) actions: Vec<i16>,
    /// The starts, each of which many games may share.
    pub(super) starts: Positions,
    /// For each game, its place among the starts.
    pub(super) start_of: Vec<usize>,
    pub(super) lengths: Vec<i32>,
    pub(super) scores: Vec<i32>,
    pub(super) first_illegal: Vec<i32>,
    pub(super) is_over: Vec<bool>,
}

impl Games {
    /// The most actions in a row.
    pub const MAX_WIDTH: usize = 4096;

    /// No games yet.
    pub fn new(size: impl Size) -> Self {
        Self {
            width: 0,
            actions: Vec::new(),
            starts: Positions::new(size),
            start_of: Vec::new(),
            lengths: Vec::new(),
            scores: Vec::new(),
            first_illegal: Vec::new(),
            is_over: Vec::new(),
        }
    }

    /// Adds the start and the placements of a game. Its handicap is not kept.
    ///
    /// # Errors
    ///
    /// If it is on another board, or memory is short.
    pub fn push(&mut self, game: &Game) -> Result<(), ArrayError> {
        let squares = game.moves().iter().filter_map(|m| m.square()?.index(game.size()));
        self.push_actions(&game.start(), &squares.map(|action| action as i16).collect::<Vec<_>>())
    }

    /// Adds a row of any actions. Passes and the padding at its end are dropped. A -1 before another
    /// action is illegal, as is an action after the end of the game.
    ///
    /// # Errors
    ///
    /// If `start` is on another board, the row is longer than [`MAX_WIDTH`](Self::MAX_WIDTH), or
    /// memory is short.
    pub fn push_actions<S: Size>(
        &mut self,
        start: &Position<S>,
        row: &[i16],
    ) -> Result<(), ArrayError> {
        let (index, found, size) = (self.len(), start.size().board_size(), self.size());
        if found != size {
            return Err(ArrayError::OtherSize { index, found, size });
        }
        let pass = size.squares() as i16;
        let end = row.iter().rposition(|&action| action != -1 && action != pass);
        let placements =
            row[..end.map_or(0, |end| end + 1)].iter().filter(|&&action| action != pass);
        let len = placements.clone().count();
        self.pad_to(len)?;
        self.reserve(1)?;
        let start = start.to_runtime();
        if self.starts.iter().next_back() != Some(start) {
            self.starts.push(&start)?;
        }
        self.actions.extend(placements);
        let (played, last) = follow(start, &self.actions[index * self.width..]);
        self.actions.resize((index + 1) * self.width, -1);
        self.start_of.push(self.starts.len() - 1);
        self.lengths.push(len as i32);
        self.scores.push(last.count(Color::Black) as i32 - last.count(Color::White) as i32);
        self.first_illegal.push(if played < len { played as i32 } else { -1 });
        self.is_over.push(played == len && last.is_over());
        Ok(())
    }

    /// Pads the rows to at least `width` actions.
    ///
    /// # Errors
    ///
    /// If that is more than [`MAX_WIDTH`](Self::MAX_WIDTH), or memory is short.
    pub fn pad_to(&mut self, width: usize) -> Result<(), ArrayError> {
        let (len, old) = (self.len(), self.width);
        if width > Self::MAX_WIDTH {
            return Err(ArrayError::TooWide { width });
        } else if width > old {
            reserve(&mut self.actions, len, width - old)?;
            self.actions.resize(len * width, -1);
            for row in (0..len).rev() {
                self.actions.copy_within(row * old..(row + 1) * old, row * width);
                self.actions[row * width + old..(row + 1) * width].fill(-1);
            }
            self.width = width;
        }
        Ok(())
    }

    pub(super) fn reserve(&mut self, more: usize) -> Result<(), ArrayError> {
        reserve(&mut self.actions, more, self.width)?;
        reserve(&mut self.start_of, more, 1)?;
        reserve(&mut self.is_over, more, 1)?;
        let columns = [&mut self.lengths, &mut self.scores, &mut self.first_illegal];
        columns.into_iter().try_for_each(|column| reserve(column, more, 1))
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.starts.size()
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.start_of.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The length of every row, with its padding.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows, one after another.
    pub fn actions(&self) -> &[i16] {
        &self.actions
    }

    /// For each game, the actions in its row, legal or not.
    pub fn lengths(&self) -> &[i32] {
        &self.lengths
    }

    /// For each game, black's lead on the board after the last legal action.
    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    /// For each game, the place in its row of the first illegal action, from 0, or -1.
    pub fn first_illegal(&self) -> &[i32] {
        &self.first_illegal
    }

    /// For each game, whether its row is legal and goes to the end of the game.
    pub fn is_over(&self) -> &[bool] {
        &self.is_over
    }

    /// The actions of a game whose index is in range, without the padding.
    pub(super) fn row(&self, index: usize) -> &[i16] {
        &self.actions[index * self.width..][..self.lengths[index] as usize]
    }

    /// The position that each game starts from.
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn starts(&self) -> Result<Positions, ArrayError> {
        self.starts.select(self.start_of.iter().copied())
    }

    /// Each game's position after so many placements, or after its last legal one. A forced pass has
    /// been made.
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn positions(&self, placements: usize) -> Result<Positions, ArrayError> {
        let positions = self.positions_watching(placements, |_| ControlFlow::Continue(()))?;
        Ok(positions.unwrap_or_else(|| Positions::new(self.size())))
    }

    /// As [`positions`](Self::positions), and tells `watcher` the fraction done, from 0 to 1. The
    /// watcher may stop it, and then there are none.
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn positions_watching(
        &self,
        placements: usize,
        mut watcher: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<Positions>, ArrayError> {
        let mut positions = Positions::new(self.size());
        positions.reserve(self.len())?;
        for (index, &start) in self.start_of.iter().enumerate() {
            if index % 1024 == 0 && watcher(index as f64 / self.len() as f64).is_break() {
                return Ok(None);
            }
            let (start, row) = (self.starts.at(start, self.size()), self.row(index));
            positions.push(&follow(start, &row[..row.len().min(placements)]).1)?;
        }
        Ok(Some(positions))
    }

    /// The game at `index`, with its passes put back.
    ///
    /// # Errors
    ///
    /// If there is no such row, or it has an illegal action.
    pub fn game(&self, index: usize) -> Result<Game, ArrayError> {
        let mut game = Game::from_position(self.starts.at(self.start_at(index)?, self.size()));
        for (ply, &action) in self.row(index).iter().enumerate() {
            let square = Square::from_index(action as usize, self.size());
            let played = square.and_then(|square| game.play_implying_pass(square.into()).ok());
            played.ok_or(ArrayError::Illegal { index, ply, action })?;
        }
        Ok(game)
    }

    fn start_at(&self, index: usize) -> Result<usize, ArrayError> {
        self.start_of.get(index).copied().ok_or(ArrayError::NoSuchRow { index, rows: self.len() })
    }

    /// The games at these indexes, in their order, with rows of the same width.
    ///
    /// # Errors
    ///
    /// If an index is past the last game, or memory is short.
    pub fn select(&self, indexes: impl IntoIterator<Item = usize>) -> Result<Self, ArrayError> {
        let (mut chosen, mut last_start) =
            (Self { width: self.width, ..Self::new(self.size()) }, None);
        let indexes = indexes.into_iter();
        chosen.reserve(indexes.size_hint().0)?;
        for index in indexes {
            let start = self.start_at(index)?;
            if last_start.replace(start) != Some(start) {
                chosen.starts.push_from(&self.starts, start)?;
            }
            chosen.reserve(1)?;
            chosen.start_of.push(chosen.starts.len() - 1);
            chosen.actions.extend_from_slice(&self.actions[index * self.width..][..self.width]);
            chosen.lengths.push(self.lengths[index]);
            chosen.scores.push(self.scores[index]);
            chosen.first_illegal.push(self.first_illegal[index]);
            chosen.is_over.push(self.is_over[index]);
        }
        Ok(chosen)
    }
}

/// Equal games have the same starts and actions, however they are padded.
impl PartialEq for Games {
    fn eq(&self, other: &Self) -> bool {
        let start = |games: &Self, index: usize| games.starts.get(games.start_of[index]);
        let is_same = |index| {
            self.row(index) == other.row(index) && start(self, index) == start(other, index)
        };
        (self.size(), self.len()) == (other.size(), other.len()) && (0..self.len()).all(is_same)
    }
}

impl Eq for Games {}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Games");
        fields.field("size", &self.size()).field("len", &self.len()).finish_non_exhaustive()
    }
}
