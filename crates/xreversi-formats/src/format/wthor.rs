//! The binary WTHOR database of the Fédération Française d'Othello.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xreversi_core::{BoardSize, Game, Move, Opening, Square};

use crate::error::{Fault, malformed};
use crate::record::place::{Given, Place};
use crate::record::verdict::Verdict;
use crate::record::{Record, says_something};
use crate::source::decode::padded_name;

pub(crate) const NAME_FILES: [&str; 2] = ["WTHOR.JOU", "WTHOR.TRN"];
const HEADER: usize = 16;
const WIDEST_NAME: usize = 26;
/// Edax pads a short game with this instead of 0.
const EDAX_PADDING: u8 = 92;

pub(crate) struct Wthor<R> {
    input: BufReader<R>,
    offset: u64,
    size: BoardSize,
    year: u16,
    /// The empty squares at which each game's theoretical score was solved.
    solved_empties: usize,
    /// What the header promises, and how many have been read. `None` once it has gone wrong.
    games: Option<(u32, u32)>,
    players: NameFile,
    tournaments: NameFile,
}

/// Where `WTHOR.JOU` and `WTHOR.TRN` are.
pub(crate) enum Names {
    InFolder(PathBuf),
    Given([Arc<[u8]>; 2]),
}

impl Default for Names {
    fn default() -> Self {
        Self::Given(Default::default())
    }
}

impl Names {
    pub(crate) fn read_file(input: impl Read) -> io::Result<Arc<[u8]>> {
        // An index has 16 bits, so nothing further on could be named.
        take(input, HEADER + (WIDEST_NAME << 16)).map(Arc::from)
    }

    /// The content of both files, which are read only once.
    fn load(&mut self) -> io::Result<[Arc<[u8]>; 2]> {
        let both = match self {
            Self::Given(both) => both.clone(),
            Self::InFolder(folder) => [load(folder, NAME_FILES[0])?, load(folder, NAME_FILES[1])?],
        };
        *self = Self::Given(both.clone());
        Ok(both)
    }
}

impl<R: Read> Wthor<R> {
    pub(crate) fn new(input: R, names: &mut Names) -> Result<Self, Fault> {
        let mut input = BufReader::new(input);
        let header: [u8; HEADER] = take(&mut input, HEADER)?
            .try_into()
            .map_err(|_| malformed!("the WTHOR header is cut short"))?;
        let [_, _, _, _, g0, g1, g2, g3, n0, n1, y0, y1, side, puzzles, solved, _] = header;
        let games = u32::from_le_bytes([g0, g1, g2, g3]);
        let size = match side {
            _ if games == 0 && [n0, n1] != [0, 0] => {
                return Err(malformed!("this WTHOR file holds names, not games"));
            }
            _ if puzzles == 1 => {
                return Err(malformed!("this WTHOR file holds puzzles, not games"));
            }
            0 | 8 => BoardSize::STANDARD,
            10 => BoardSize::new(10)?,
            _ => return Err(malformed!("the WTHOR header gives board size {side}, not 8 or 10")),
        };
        let [players, tournaments] = names.load()?;
        Ok(Self {
            input,
            offset: HEADER as u64,
            size,
            year: u16::from_le_bytes([y0, y1]),
            solved_empties: if solved == 0 { 22 } else { solved.into() },
            games: Some((games, 0)),
            players: NameFile { bytes: players, width: 20 },
            tournaments: NameFile { bytes: tournaments, width: WIDEST_NAME },
        })
    }

    /// How many bytes have been read as the header and as games.
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// The next game or its fault. The outer error is a failure of the input.
    pub(crate) fn next(&mut self) -> io::Result<Option<Result<Record, Fault>>> {
        let Some((promised, read)) = self.games.take() else { return Ok(None) };
        let length = 8 + self.size.squares() - 4;
        let bytes = take(&mut self.input, length)?;
        self.offset += bytes.len() as u64;
        if read == promised {
            let surplus = malformed!("the header promises {promised} games, but the file goes on");
            return Ok((!bytes.is_empty()).then_some(Err(surplus)));
        } else if bytes.len() < length {
            let cut = malformed!("the file is cut short: the header promises {promised} games");
            return Ok(Some(Err(cut)));
        }
        self.games = Some((promised, read + 1));
        Ok(Some(self.record(&bytes)))
    }

    fn record(&self, bytes: &[u8]) -> Result<Record, Fault> {
        let mut record = Record::new(Game::new(self.size, Opening::Modern));
        let (side, squares) = (self.size.side(), self.size.squares());
        let is_padding = |&byte: &u8| byte == 0 || (byte == EDAX_PADDING && side == 8);
        let moves =
            bytes[8..].iter().rposition(|byte| !is_padding(byte)).map_or(0, |last| last + 1);
        let (mut place, mut solved) = (Place::end_of(&record), None);
        for (placed, &byte) in (1..).zip(&bytes[8..8 + moves]) {
            // The board has a border all round, so a row is two longer than the side.
            let (row, column) = (usize::from(byte) / (side + 2), usize::from(byte) % (side + 2));
            let square = Square::new(column.wrapping_sub(1), row.wrapping_sub(1));
            let word = if square.is_some() { String::new() } else { format!("byte {byte}") };
            place.play(
                &mut record,
                Given { color: None, m: square.map(Move::Place), word: &word },
            )?;
            solved = solved.or((4 + placed + self.solved_empties == squares).then_some(place.node));
        }
        record.end_at(place.node);
        let index = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        record.event = self.tournaments.get(index(0));
        [record.black, record.white] = [2, 4].map(|at| self.players.get(index(at)));
        record.date = (self.year > 0).then(|| self.year.to_string());

        // Edax marks an unfinished game with a score beyond the board.
        let [actual, theoretical] = [bytes[6], bytes[7]].map(|discs| {
            (usize::from(discs) <= squares).then(|| 2.0 * f64::from(discs) - squares as f64)
        });
        record.set_result(actual.map(Verdict::black_lead));
        if theoretical.is_some() {
            // A game that stops sooner was solved where it stops.
            record.tree.notes_mut(solved.unwrap_or(place.node)).score = theoretical;
        }
        Ok(record)
    }
}

/// The next `count` bytes, or fewer at the end.
pub(super) fn take(input: impl Read, count: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count);
    input.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads `name`, in any case, from `folder`. A file that is not there holds no names.
fn load(folder: &Path, name: &str) -> io::Result<Arc<[u8]>> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let Some(entry) = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)) else {
        return Ok(Arc::default());
    };
    File::open(entry.path())
        .and_then(Names::read_file)
        .map_err(|error| io::Error::new(error.kind(), format!("{name} beside it: {error}")))
}

/// A file of names, each padded with zeros to the same width.
struct NameFile {
    bytes: Arc<[u8]>,
    width: usize,
}

impl NameFile {
    /// `None` past the end, since a newer file of games may name someone whom an older file of
    /// names lacks.
    fn get(&self, index: u16) -> Option<String> {
        let entry =
            self.bytes.get(HEADER + usize::from(index) * self.width..)?.get(..self.width)?;
        Some(padded_name(entry)).filter(|name| says_something(name))
    }
}
