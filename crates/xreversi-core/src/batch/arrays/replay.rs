//! Playing rows of actions over, and writing out each ply.

use core::ops::{ControlFlow, Range};

use crate::batch::arrays::check_length;
use crate::batch::arrays::error::ArrayError;
use crate::batch::arrays::games::Games;
use crate::board::bitboard::Bitboard;
use crate::board::color::Color;
use crate::board::layout::for_each_stretch;
use crate::board::size::{Size, with_usual_size};
use crate::board::square::Square;
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
use crate::rules::position::Position;

/// So many games are replayed between two reports.
const GAMES_PER_REPORT: usize = 256;

/// The arrays that [`Games::replay`] fills. Leave out those that you do not need.
///
/// Each has an entry for every game and every place in its row, which tells of the position after
/// that placement. It is zero from a game's end or its first illegal action.
#[derive(Debug, Default)]
pub struct Trace<'a> {
    /// For each square, 1 for a black disc, -1 for a white one, or 0.
    pub boards: Option<&'a mut [i8]>,
    /// For each square, whether it is legal for whoever places next, after any forced pass.
    pub legal: Option<&'a mut [bool]>,
    /// For each square, whether the placement flipped its disc.
    pub flips: Option<&'a mut [bool]>,
    /// Whether black places next, after any forced pass. Once the game is over, nobody does.
    pub black_to_move: Option<&'a mut [bool]>,
}

impl Games {
    /// Plays every game over, and writes each ply to the arrays of the `trace`.
    ///
    /// ```
    /// use xreversi_core::{RandomGames, S8, Trace};
    ///
    /// let games = RandomGames::new(S8, 100).play()?;
    /// let mut boards = vec![0; games.len() * games.width() * 64];
    /// games.replay(Trace { boards: Some(&mut boards), ..Trace::default() })?;
    /// assert_eq!(boards[..64].iter().sum::<i8>(), 4 - 1);
    /// # Ok::<(), xreversi_core::ArrayError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing is written.
    pub fn replay(&self, trace: Trace) -> Result<(), ArrayError> {
        self.replay_watching(trace, |_| ControlFlow::Continue(())).map(drop)
    }

    /// As [`replay`](Self::replay), and tells `watcher` the fraction done, from 0 to 1, after every
    /// few hundred games. The watcher may stop it, and then the result is `None`.
    ///
    /// # Errors
    ///
    /// If a slice has the wrong length. Nothing is written.
    pub fn replay_watching(
        &self,
        mut trace: Trace,
        mut watcher: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Option<()>, ArrayError> {
        let squares = self.size().squares();
        for (name, given, each) in [
            ("boards", trace.boards.as_deref().map(<[_]>::len), squares),
            ("legal squares", trace.legal.as_deref().map(<[_]>::len), squares),
            ("flips", trace.flips.as_deref().map(<[_]>::len), squares),
            ("sides to move", trace.black_to_move.as_deref().map(<[_]>::len), 1),
        ] {
            given
                .map_or(Ok(()), |given| check_length(name, given, self.len(), self.width * each))?;
        }
        for first in (0..self.len()).step_by(GAMES_PER_REPORT) {
            let games = first..self.len().min(first + GAMES_PER_REPORT);
            self.replay_some(games.clone(), &mut trace);
            if watcher(games.end as f64 / self.len() as f64).is_break() {
                return Ok(None);
            }
        }
        Ok(Some(()))
    }

    /// It is not generic, so that the kernels are compiled once, in this crate.
    fn replay_some(&self, games: Range<usize>, trace: &mut Trace) {
        with_kernel!(Cpu::detect(), |k| with_usual_size!(self.size(), |size| k.run(
            #[inline(always)]
            || for index in games {
                let mut at = Cursor::new(k, self.starts.at(self.start_of[index], size));
                let mut plies = index * self.width..(index + 1) * self.width;
                for &action in self.row(index) {
                    let Some(flips) = at.place(k, action) else { break };
                    trace.write(k, plies.start, &at, flips);
                    plies.start += 1;
                }
                trace.clear(plies, size.squares());
            }
        )));
    }
}

impl Trace<'_> {
    /// May spoil later plies.
    #[inline(always)]
    fn write<K: Kernel, S: Size>(&mut self, k: K, ply: usize, at: &Cursor<S>, flips: Bitboard<S>) {
        let (size, Cursor { position, legal }) = (flips.size(), at);
        let first = ply * size.squares();
        if let Some(boards) = &mut self.boards {
            let boards = &mut boards[first..];
            spread(k, position.discs(Color::Black), boards, |_, disc| disc.into());
            spread(k, position.discs(Color::White), boards, |black, disc| black - i8::from(disc));
        }
        if let Some(squares) = &mut self.legal {
            spread(k, *legal, &mut squares[first..], |_, is_legal| is_legal);
        }
        if let Some(squares) = &mut self.flips {
            spread(k, flips, &mut squares[first..], |_, is_flipped| is_flipped);
        }
        if let Some(black_to_move) = &mut self.black_to_move {
            black_to_move[ply] = position.to_move() == Color::Black && !legal.is_empty();
        }
    }

    fn clear(&mut self, plies: Range<usize>, squares: usize) {
        let cells = plies.start * squares..plies.end * squares;
        self.boards.iter_mut().for_each(|boards| boards[cells.clone()].fill(0));
        let planes = self.legal.iter_mut().chain(&mut self.flips);
        planes.for_each(|plane| plane[cells.clone()].fill(false));
        self.black_to_move.iter_mut().for_each(|sides| sides[plies.clone()].fill(false));
    }
}

/// Makes a value for each square, from the one at the start of `out` and whether `set` has it. Whole
/// vectors are stored where there is room, so up to 63 values more get the result for `false`.
#[inline(always)]
fn spread<K: Kernel, S: Size, T: Copy>(
    k: K,
    set: Bitboard<S>,
    out: &mut [T],
    value: impl Fn(T, bool) -> T,
) {
    let mut at = 0;
    for_each_stretch(
        set.size().side(),
        set.words.as_ref(),
        #[inline(always)]
        |bits, len| {
            let bits = k.spread(bits);
            match out[at..].first_chunk_mut::<64>() {
                Some(out) => (0..64).for_each(|i| out[i] = value(out[i], bits[i])),
                None => {
                    out[at..].iter_mut().zip(bits).for_each(|(out, bit)| *out = value(*out, bit))
                }
            }
            at += len;
        },
    );
}

/// A position in which any forced pass has been made.
struct Cursor<S: Size> {
    position: Position<S>,
    legal: Bitboard<S>,
}

impl<S: Size> Cursor<S> {
    #[inline(always)]
    fn new<K: Kernel>(k: K, position: Position<S>) -> Self {
        match position.legal_squares_on(k) {
            legal if legal.is_empty() => Self::stuck(position),
            legal => Self { position, legal },
        }
    }

    #[cold]
    fn stuck(position: Position<S>) -> Self {
        let legal = position.passed().legal_squares();
        Self { position: if legal.is_empty() { position } else { position.passed() }, legal }
    }

    /// Plays the action if it is a legal square, and gives the discs that it flips.
    #[inline(always)]
    fn place<K: Kernel>(&mut self, k: K, action: i16) -> Option<Bitboard<S>> {
        let square = Square::from_index(action as usize, self.position.size())?;
        if !self.legal.contains(square) {
            return None;
        }
        let after = self.position.after_on(k, square);
        let flips = self.position.opponent_discs() - after.mover_discs();
        *self = Self::new(k, after);
        Some(flips)
    }
}

/// Plays the actions up to the first illegal one. Gives how many those were, and the position after
/// them and any forced pass.
pub(super) fn follow(start: Position, actions: &[i16]) -> (usize, Position) {
    with_kernel!(Cpu::detect(), |k| with_usual_size!(start.size(), |size| k.run(
        #[inline(always)]
        || {
            let (mut at, mut played) = (Cursor::new(k, start.stored_as(size)), 0);
            while played < actions.len() && at.place(k, actions[played]).is_some() {
                played += 1;
            }
            (played, at.position.to_runtime())
        }
    )))
}
