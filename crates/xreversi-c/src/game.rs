//! Games.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

use xreversi_core::{Bitboard, BoardSize, Color, Game, Handicap, Move, Opening, Position, Square};
use xreversi_formats::Record;

use crate::moves::{XrColor, XrMove, move_of, number_of, size_of};
use crate::pointers::{Buffer, bytes, constant, free, give, given, make};
use crate::status::{Failure, XrStatus, guard, invalid};

/// A game: its start, its handicap and its moves, with all else that its record held.
#[derive(Debug)]
pub struct XrGame(Mutex<Contents>);

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    pub(crate) game: Game,
    /// Its main line is brought up to date only when it is written.
    pub(crate) record: Record,
}

impl XrGame {
    fn new(game: Game) -> Self {
        Self(Mutex::new(Contents { record: game.clone().into(), game }))
    }

    pub(crate) fn of_record(record: Record) -> Self {
        Self(Mutex::new(Contents { game: record.game(), record }))
    }
}

pub(crate) fn open(game: Option<&XrGame>) -> Result<MutexGuard<'_, Contents>, Failure> {
    Ok(given("game", game)?.0.lock().unwrap_or_else(PoisonError::into_inner))
}

/// How a game begins.
#[derive(Debug)]
#[repr(i32)]
#[expect(dead_code, clippy::enum_variant_names, reason = "it only names numbers for the header")]
pub enum XrOpening {
    /// The game starts with four discs on the board.
    XrOpeningModern = 0,
    /// As in 1888, where the players place the first four.
    XrOpeningOriginal = 1,
    /// The opening of 1888, with the four discs placed by the seed.
    XrOpeningOriginalRandom = 2,
}

/// How a game stands.
#[derive(Debug)]
#[repr(C)]
pub struct XrResult {
    /// Whether neither side can move.
    pub is_over: bool,
    /// The handicap is counted. It is XR_NONE in a draw, and until the game is over.
    pub winner: XrColor,
    /// The black discs on the board.
    pub black: i32,
    /// The white discs on the board.
    pub white: i32,
}

/// Makes a game on a board with `size` squares along a side. `opening` is an XrOpening.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_new(
    size: i32,
    opening: i32,
    seed: u64,
    out: Option<&mut MaybeUninit<Option<Box<XrGame>>>>,
) -> XrStatus {
    make(out, || {
        let openings = [Opening::Modern, Opening::Original, Opening::OriginalRandom { seed }];
        Ok(XrGame::new(Game::new(size_of(size)?, constant("XrOpening", opening, &openings)?)))
    })
}

/// Makes a game that starts from a position. Each of the `length` cells, and `to_move`, is an XrColor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_from_cells(
    cells: *const u8,
    length: usize,
    to_move: i32,
    out: Option<&mut MaybeUninit<Option<Box<XrGame>>>>,
) -> XrStatus {
    make(out, || {
        let no_board = || invalid(format_args!("no board has {length} squares"));
        let size = BoardSize::with_squares(length).ok_or_else(no_board)?;
        // SAFETY: the header asks this of an array.
        let cells = unsafe { bytes("cells", cells, length) }?;
        let cells: Vec<_> =
            cells.iter().map(|&cell| XrColor::read(cell.into())).collect::<Result<_, _>>()?;
        let [black, white] = Color::ALL.map(|color| {
            let discs = Square::all(size).zip(&cells).filter(|&(_, &cell)| cell == Some(color));
            Bitboard::from_squares(size, discs.map(|(square, _)| square))
        });
        let to_move = XrColor::read(to_move)?.ok_or_else(|| invalid("a side must be to move"))?;
        let position = Position::from_discs(black, white, to_move).map_err(invalid)?;
        Ok(XrGame::new(Game::from_position(position)))
    })
}

/// Makes a game that goes on by itself from here.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_copy(
    game: Option<&XrGame>,
    out: Option<&mut MaybeUninit<Option<Box<XrGame>>>>,
) -> XrStatus {
    make(out, || Ok(XrGame(Mutex::new(open(game)?.clone()))))
}

/// Frees a game.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_free(game: Option<Box<XrGame>>) -> XrStatus {
    free("game", game)
}

/// Has the `stronger` side, an XrColor, need to win by `margin` discs. XR_NONE takes a handicap away.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_set_handicap(
    game: Option<&XrGame>,
    stronger: i32,
    margin: u32,
) -> XrStatus {
    guard(|| {
        let handicap = XrColor::read(stronger)?.map(|color| Handicap::must_win_by(color, margin));
        open(game)?.game.set_handicap(handicap).map_err(invalid)
    })
}

/// The number of squares along a side.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_size(
    game: Option<&XrGame>,
    out: Option<&mut MaybeUninit<i32>>,
) -> XrStatus {
    give(out, || Ok(open(game)?.game.size().side() as i32))
}

/// The side to move, or XR_NONE when the game is over.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_to_move(
    game: Option<&XrGame>,
    out: Option<&mut MaybeUninit<XrColor>>,
) -> XrStatus {
    give(out, || Ok(XrColor::of(open(game)?.game.to_move())))
}

/// The XrColor on each square, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_cells(
    game: Option<&XrGame>,
    buffer: *mut u8,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill(|| {
        let position = open(game)?.game.position();
        Ok(Square::all(position.size()).map(|it| XrColor::of(position.disc_at(it)) as u8).collect())
    })
}

/// The legal moves: only the pass when that is forced, and none at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_legal_moves(
    game: Option<&XrGame>,
    buffer: *mut XrMove,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill(|| {
        let position = open(game)?.game.position();
        Ok(position.legal_moves().iter().map(|m| number_of(m, position.size())).collect())
    })
}

/// The discs that a move would flip. There are none if it is not legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_flips(
    game: Option<&XrGame>,
    r#move: XrMove,
    buffer: *mut XrMove,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill(|| {
        let position = open(game)?.game.position();
        let flips = move_of(r#move, position.size())?.square().map(|square| position.flips(square));
        Ok(flips.into_iter().flatten().map(|square| number_of(square, position.size())).collect())
    })
}

/// Plays a move. A forced pass must be played too.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_play(game: Option<&XrGame>, r#move: XrMove) -> XrStatus {
    guard(|| {
        let game = &mut open(game)?.game;
        game.play(move_of(r#move, game.size())?).map_err(|why| XrStatus::XrIllegalMove.because(why))
    })
}

/// Takes the last move back. It returns XR_NO_MORE if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_undo(game: Option<&XrGame>) -> XrStatus {
    step(game, Game::undo, "there is no move to take back")
}

/// Plays the move that was last taken back. It returns XR_NO_MORE if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_redo(game: Option<&XrGame>) -> XrStatus {
    step(game, Game::redo, "no move has been taken back")
}

fn step(game: Option<&XrGame>, step: fn(&mut Game) -> Option<Move>, lack: &str) -> XrStatus {
    guard(|| step(&mut open(game)?.game).map(drop).ok_or_else(|| XrStatus::XrNoMore.because(lack)))
}

/// The moves so far, passes included. There are at most twice as many as squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_moves(
    game: Option<&XrGame>,
    buffer: *mut XrMove,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill(|| {
        let game = &open(game)?.game;
        Ok(game.moves().iter().map(|&m| number_of(m, game.size())).collect())
    })
}

/// The moves as one string, such as "f5d6c3", after the start if that is not the modern one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_transcript(
    game: Option<&XrGame>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill_with_text(|| Ok(open(game)?.game.transcript()))
}

/// The discs of each side, and the winner once there is one.
#[unsafe(no_mangle)]
pub extern "C" fn xr_game_result(
    game: Option<&XrGame>,
    out: Option<&mut MaybeUninit<XrResult>>,
) -> XrStatus {
    give(out, || {
        let game = &open(game)?.game;
        let [black, white] = Color::ALL.map(|color| game.position().count(color) as i32);
        let winner = XrColor::of(game.outcome().and_then(|outcome| outcome.winner()));
        Ok(XrResult { is_over: game.to_move().is_none(), winner, black, white })
    })
}
