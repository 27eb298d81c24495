//! A game: a start, a handicap and the moves played.

use alloc::vec::Vec;

use crate::board::color::Color;
use crate::board::size::{BoardSize, Size};
use crate::rules::handicap::{Handicap, HandicapError};
use crate::rules::illegal::{IllegalMove, IllegalReason};
use crate::rules::moves::Move;
use crate::rules::opening::Opening;
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;

/// A game with its history, on a board whose size is chosen at run time.
///
/// Passes are moves like any other: when [`to_move`](Self::to_move) names a side with nowhere to
/// play, it plays [`Move::Pass`]. Two games are equal if they have the same opening, start,
/// handicap and moves, dealt or chosen, whatever either could [`redo`](Self::redo).
///
/// ```
/// use xreversi_core::{BoardSize, Color, Game, Opening};
///
/// let mut game = Game::new(BoardSize::new(10)?, Opening::Modern);
/// game.play("g6".parse()?)?;
/// game.play("e7".parse()?)?;
/// assert!(game.play("a1".parse()?).is_err()); // and the game is unchanged
/// assert_eq!(game.transcript(), "g6e7");
///
/// game.undo();
/// assert_eq!(game.to_move(), Some(Color::White));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    opening: Option<Opening>,
    start: Position,
    handicap: Option<Handicap>,
    /// The moves played, then those taken back.
    line: Vec<Move>,
    played: usize,
    /// How many discs of `line` were dealt, a simulated opening aside.
    dealt: usize,
    position: Position,
}

impl Game {
    /// A new game. A simulated 1888 opening has its four placements already played.
    pub fn new(size: impl Size, opening: Opening) -> Self {
        let size = size.board_size();
        let start = match opening {
            Opening::Modern => Position::new(size),
            Opening::Original | Opening::OriginalRandom { .. } => Position::empty(size),
        };
        let mut game = Self::starting(Some(opening), start);
        game.line.extend(opening.placements(size).into_iter().flatten().map(Move::Place));
        game.go_to(game.line.len());
        game
    }

    /// A game that starts from any position.
    pub fn from_position<S: Size>(start: Position<S>) -> Self {
        let start = start.to_runtime();
        let is_start_of = |&opening: &Opening| Self::new(start.size(), opening).start == start;
        Self::starting([Opening::Modern, Opening::Original].into_iter().find(is_start_of), start)
    }

    fn starting(opening: Option<Opening>, start: Position) -> Self {
        Self {
            opening,
            start,
            handicap: None,
            line: Vec::new(),
            played: 0,
            dealt: 0,
            position: start,
        }
    }

    /// The same game with a handicap.
    ///
    /// # Errors
    ///
    /// As for [`set_handicap`](Self::set_handicap), which keeps the game when it refuses.
    pub fn with_handicap(mut self, handicap: Handicap) -> Result<Self, HandicapError> {
        self.set_handicap(Some(handicap))?;
        Ok(self)
    }

    /// Sets or removes the handicap.
    ///
    /// # Errors
    ///
    /// If the margin is 0, or more than the board has squares.
    pub fn set_handicap(&mut self, handicap: Option<Handicap>) -> Result<(), HandicapError> {
        if let Some(handicap) = handicap {
            handicap.check(self.size())?;
        }
        self.handicap = handicap;
        Ok(())
    }

    /// The size of the board.
    pub fn size(&self) -> BoardSize {
        self.start.size()
    }

    /// The opening, or `None` if the game starts from a position that is not one.
    pub fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// The handicap, if there is one.
    pub fn handicap(&self) -> Option<Handicap> {
        self.handicap
    }

    /// The position before the first move. In an 1888 opening that is the empty board.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The present position.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves played, passes and 1888 placements included.
    pub fn moves(&self) -> &[Move] {
        &self.line[..self.played]
    }

    /// The moves taken back, in the order in which [`redo`](Self::redo) plays them again.
    pub fn undone(&self) -> &[Move] {
        &self.line[self.played..]
    }

    /// Each move played, with the position in which it was played.
    pub fn history(&self) -> impl Iterator<Item = (Position, Move)> + '_ {
        self.moves().iter().scan(self.start, |position, &m| {
            Some((core::mem::replace(position, position.after_unchecked(m)), m))
        })
    }

    /// The number of discs placed: the moves played that are not passes.
    pub fn placements(&self) -> usize {
        self.position.occupied().len() - self.start.occupied().len()
    }

    /// How many of the first discs were dealt, and were not the players' choice: those of a random
    /// or balanced start, or of a simulated opening. A review blames nobody for them.
    pub fn dealt(&self) -> usize {
        self.dealt.max(self.simulated()).min(self.placements())
    }

    /// Says that this many of the first discs were [dealt](Self::dealt), or all if there are fewer.
    ///
    /// ```
    /// use xreversi_core::{Color, Game};
    ///
    /// let mut game: Game = "f5d6c3".parse()?;
    /// game.set_dealt(2);
    /// assert_eq!(game.undo_last_choice(Color::White), None);
    /// # Ok::<(), xreversi_core::TranscriptError>(())
    /// ```
    pub fn set_dealt(&mut self, placements: usize) {
        self.dealt = placements.min(self.placements());
    }

    /// The side that must move or pass, or `None` when the game is over.
    pub fn to_move(&self) -> Option<Color> {
        (!self.position.is_over()).then(|| self.position.to_move())
    }

    /// The result, or `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.is_over().then(|| Outcome::new(&self.position, self.handicap))
    }

    /// Plays a move, and forgets the moves taken back.
    ///
    /// # Errors
    ///
    /// If the move is not legal. The game is unchanged.
    pub fn play(&mut self, m: Move) -> Result<(), IllegalMove> {
        let after = self.position.after(m).map_err(|error| self.numbered(error))?;
        self.record(&[m], after);
        Ok(())
    }

    /// As [`play`](Self::play), but first passes if the side to move must and `m` is a square.
    /// This is how records that leave passes out are read.
    ///
    /// # Errors
    ///
    /// If the move is not legal after that pass. The game is unchanged, without the pass.
    pub fn play_implying_pass(&mut self, m: Move) -> Result<(), IllegalMove> {
        match self.play(m) {
            Err(error) if error.reason() == IllegalReason::MustPass => {
                let after = self.position.passed().after(m);
                self.record(&[Move::Pass, m], after.map_err(|error| self.numbered(error))?);
                Ok(())
            }
            result => result,
        }
    }

    /// Takes back the last move, which may be a pass, and returns it. The placements of a
    /// simulated opening were nobody's choice, and stay.
    pub fn undo(&mut self) -> Option<Move> {
        let m = *self.moves()[self.simulated()..].last()?;
        self.go_to(self.played - 1);
        Some(m)
    }

    /// Takes back the last disc that `color` chose and everything since, passes and replies
    /// alike, and returns that move. If there is none, nothing changes.
    pub fn undo_last_choice(&mut self, color: Color) -> Option<Move> {
        let first_is_theirs = self.start.to_move() == color;
        let ply = (self.moves_up_to(self.dealt())?..self.played)
            .rfind(|&ply| (ply % 2 == 0) == first_is_theirs && self.line[ply] != Move::Pass)?;
        self.go_to(ply);
        Some(self.line[ply])
    }

    /// Plays again the move last taken back, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let m = *self.undone().first()?;
        self.position = self.position.after_unchecked(m);
        self.played += 1;
        Some(m)
    }

    /// The game as it stood just after `placements` discs had been placed, or `None` if it has
    /// fewer.
    pub fn up_to(&self, placements: usize) -> Option<Self> {
        let (played, mut game) = (self.moves_up_to(placements)?, self.clone());
        if played < self.simulated() {
            game.opening = Some(Opening::Original);
        }
        game.line.truncate(played);
        game.go_to(played);
        Some(game)
    }

    /// How many moves, passes among them, place this many discs.
    fn moves_up_to(&self, placements: usize) -> Option<usize> {
        let placed = (1..).zip(self.moves()).filter(|(_, m)| **m != Move::Pass);
        core::iter::once(0).chain(placed.map(|(played, _)| played)).nth(placements)
    }

    /// The number of moves that belong to the opening.
    pub(crate) fn simulated(&self) -> usize {
        if matches!(self.opening, Some(Opening::OriginalRandom { .. })) { 4 } else { 0 }
    }

    fn numbered(&self, error: IllegalMove) -> IllegalMove {
        error.numbered(self.placements() + 1)
    }

    fn record(&mut self, moves: &[Move], after: Position) {
        // A move in place of one that was dealt is a choice.
        if self.dealt > 0 {
            self.dealt = self.dealt.min(self.placements());
        }
        self.line.truncate(self.played);
        self.line.extend(moves);
        (self.played, self.position) = (self.line.len(), after);
    }

    fn go_to(&mut self, played: usize) {
        self.played = played;
        self.position = self.moves().iter().fold(self.start, |at, &m| at.after_unchecked(m));
    }

    fn identity(&self) -> (Option<Opening>, &Position, Option<Handicap>, &[Move], usize) {
        (self.opening, &self.start, self.handicap, self.moves(), self.dealt())
    }
}

/// The modern opening on 8x8.
impl Default for Game {
    fn default() -> Self {
        Self::new(BoardSize::STANDARD, Opening::Modern)
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Game {}

impl core::hash::Hash for Game {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
