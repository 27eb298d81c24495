//! Reading and writing records.

use std::ffi::c_char;
use std::fmt;
use std::io::Cursor;
use std::mem::MaybeUninit;
use std::sync::{Mutex, PoisonError};

use xreversi_formats::{Format, Reader, Record, Writer};

use crate::game::{XrGame, open};
use crate::moves::size_of;
use crate::pointers::{self, Buffer, constant, free, given, make};
use crate::status::{Failure, XrStatus, guard};

/// The games of a file, which are read one at a time.
pub struct XrReader(Mutex<Reader<Cursor<Vec<u8>>>>);

impl fmt::Debug for XrReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("XrReader").finish_non_exhaustive()
    }
}

/// A format to write.
#[derive(Debug)]
#[repr(i32)]
#[expect(dead_code, clippy::enum_variant_names, reason = "it only names numbers for the header")]
pub enum XrFormat {
    /// SGF, which keeps the most, and has every size.
    XrFormatSgf = 0,
    XrFormatGgf = 1,
    XrFormatPgn = 2,
    XrFormatObf = 3,
    XrFormatTranscript = 4,
}

/// A text that a record has about its game.
#[derive(Debug)]
#[repr(i32)]
#[expect(dead_code, clippy::enum_variant_names, reason = "it only names numbers for the header")]
pub enum XrDetail {
    /// The name of the player with black.
    XrDetailBlack = 0,
    /// The name of the player with white.
    XrDetailWhite = 1,
    XrDetailEvent = 2,
    XrDetailPlace = 3,
    XrDetailDate = 4,
}

fn detail_of(record: &mut Record, detail: i32) -> Result<&mut Option<String>, Failure> {
    let Record { black, white, event, place, date, .. } = record;
    let at = constant("XrDetail", detail, &[0, 1, 2, 3, 4])?;
    Ok(Vec::from([black, white, event, place, date]).swap_remove(at))
}

fn bad_record(cause: impl fmt::Display) -> Failure {
    XrStatus::XrBadRecord.because(cause)
}

/// Reads the one game in a file's `bytes`, or in pasted moves, in any format and encoding. `size` is
/// the board of a game that does not say its own. For a file of several games, use an XrReader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_read(
    bytes: *const c_char,
    length: usize,
    size: i32,
    out: Option<&mut MaybeUninit<Option<Box<XrGame>>>>,
) -> XrStatus {
    make(out, || {
        // SAFETY: the header asks this of an array.
        let bytes = unsafe { pointers::bytes("bytes", bytes.cast(), length) }?;
        let mut reader = Reader::new(bytes).size(size_of(size)?);
        let record =
            reader.next().ok_or_else(|| bad_record("there is no game"))?.map_err(bad_record)?;
        match reader.next().transpose().map_err(bad_record)? {
            None => Ok(XrGame::of_record(record)),
            Some(_) => Err(bad_record("there are several games; read them with xr_reader_new")),
        }
    })
}

/// Writes the game in an XrFormat, with the variations and comments that it was read with.
/// `is_whole`, which may be NULL, is set to whether the format could keep everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_write(
    game: Option<&XrGame>,
    format: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    is_whole: Option<&mut MaybeUninit<bool>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill_with_text(|| {
        let formats = [Format::Sgf, Format::Ggf, Format::Pgn, Format::Obf, Format::Transcript];
        let mut writer = Writer::new(Vec::new(), constant("XrFormat", format, &formats)?);
        let mut contents = open(game)?.clone();
        contents.record.update_game(&contents.game);
        let omissions = writer.write(&contents.record).map_err(bad_record)?;
        if let Some(is_whole) = is_whole {
            is_whole.write(omissions.is_empty());
        }
        String::from_utf8(writer.into_inner()).map_err(bad_record)
    })
}

/// The text of an XrDetail, or "" if the record has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_detail(
    game: Option<&XrGame>,
    detail: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> XrStatus {
    // SAFETY: the header asks this of a buffer.
    let buffer = unsafe { Buffer::new(buffer, capacity, length) };
    buffer.fill_with_text(|| {
        Ok(detail_of(&mut open(game)?.record, detail)?.clone().unwrap_or_default())
    })
}

/// Sets the text of an XrDetail. "" takes it away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_game_set_detail(
    game: Option<&XrGame>,
    detail: i32,
    text: *const c_char,
) -> XrStatus {
    guard(|| {
        // SAFETY: the header asks this of a string.
        let text = unsafe { pointers::text("text", text) }?;
        *detail_of(&mut open(game)?.record, detail)? = (!text.is_empty()).then(|| text.into());
        Ok(())
    })
}

/// Makes a reader of a copy of a file's `bytes`. `size` is as in xr_game_read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xr_reader_new(
    bytes: *const c_char,
    length: usize,
    size: i32,
    out: Option<&mut MaybeUninit<Option<Box<XrReader>>>>,
) -> XrStatus {
    make(out, || {
        // SAFETY: the header asks this of an array.
        let bytes = unsafe { pointers::bytes("bytes", bytes.cast(), length) }?;
        let size = size_of(size)?;
        Ok(XrReader(Mutex::new(Reader::new(Cursor::new(bytes.to_vec())).size(size))))
    })
}

/// Reads the next game, or returns XR_NO_MORE. After XR_BAD_RECORD, it goes on with the game after.
#[unsafe(no_mangle)]
pub extern "C" fn xr_reader_next(
    reader: Option<&XrReader>,
    out: Option<&mut MaybeUninit<Option<Box<XrGame>>>>,
) -> XrStatus {
    make(out, || {
        let next = given("reader", reader)?.0.lock().unwrap_or_else(PoisonError::into_inner).next();
        let record = next.ok_or_else(|| XrStatus::XrNoMore.because("there are no more games"))?;
        record.map(XrGame::of_record).map_err(bad_record)
    })
}

/// Frees a reader.
#[unsafe(no_mangle)]
pub extern "C" fn xr_reader_free(reader: Option<Box<XrReader>>) -> XrStatus {
    free("reader", reader)
}
