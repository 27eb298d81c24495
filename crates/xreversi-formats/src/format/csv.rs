//! CSV: a header, then a game to a row, with its moves in one column.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder};
use xreversi_core::BoardSize;

use crate::error::{Fault, malformed};
use crate::format::lines::squares::has_squares;
use crate::format::lines::{may_be_game, read_field};
use crate::record::unknown::Origin;
use crate::record::{Record, says_something};
use crate::source::Source;
use crate::text::plain;

/// What the name of the column of moves may hold.
const MOVES: [&str; 5] = ["move", "transcript", "kifu", "sequence", "position"];
/// The words that a column's name may be made of, for each text of a record.
const NAMES: [(&str, &[&str]); 9] = [
    ("black", &["player", "name"]),
    ("white", &["player", "name"]),
    ("date", &["game"]),
    ("event", &["name"]),
    ("place", &[]),
    ("round", &[]),
    ("title", &[]),
    ("black_rating", &[]),
    ("white_rating", &[]),
];

pub(crate) struct Csv {
    splitter: csv_core::Reader,
    /// In lower case.
    header: Vec<String>,
    /// The line of the header.
    line: u64,
    moves: usize,
}

impl Csv {
    /// The table that `text` would head, on this line.
    pub(crate) fn with_header(text: &str, line: u64) -> Option<Self> {
        let text = plain(text).to_lowercase();
        MOVES.iter().find(|name| text.contains(*name))?;
        let count = |&delimiter: &u8| text.bytes().filter(|&byte| byte == delimiter).count();
        let delimiter = b",;\t".iter().copied().max_by_key(count).filter(|d| count(d) > 0)?;
        let splitter = ReaderBuilder::new().delimiter(delimiter).build();
        let mut csv = Self { splitter, header: Vec::new(), line, moves: 0 };
        csv.header = csv.row(&mut Some(text).into_iter())?;
        Some(csv)
    }

    /// The table, if `lines` open with a row for it. Moves that are spread over several fields are
    /// not a column, and are left to be read as a line.
    pub(crate) fn fitted_to(
        mut self,
        mut lines: impl Iterator<Item = String>,
        size: BoardSize,
    ) -> Option<Self> {
        let row = self.row(&mut lines).filter(|row| row.len() > 1 && !self.is_too_long(row))?;
        let longest = |name: &str| {
            let columns = 0..row.len().min(self.header.len());
            let named = columns.filter(|&at| self.header[at].contains(name));
            named.filter(|&at| may_be_game(&row[at], size)).max_by_key(|&at| row[at].len())
        };
        let moves = MOVES.into_iter().find_map(longest)?;
        // An id may look like one square, and an opening may have a column of its own.
        let least = if has_squares(&row[moves], 2) { 2 } else { 1 };
        let is_more = |(at, field): (usize, &String)| {
            at != moves && has_squares(field, least) && !row[moves].starts_with(field)
        };
        let is_spread = row.iter().enumerate().any(is_more);
        (!is_spread).then_some(Self { moves, ..self })
    }

    fn is_too_long(&self, row: &[String]) -> bool {
        row.iter().skip(self.header.len()).any(|field| !field.trim().is_empty())
    }

    /// Takes lines until they make a row. `None` if they end first.
    fn row(&mut self, lines: &mut impl Iterator<Item = String>) -> Option<Vec<String>> {
        // Past the header a row holds nothing to read, and must not cost memory.
        let most = if self.header.is_empty() { 1000 } else { self.header.len() + 1 };
        let (mut row, mut field, mut chunk) = (Vec::<String>::new(), Vec::new(), [0; 256]);
        self.splitter.reset();
        for line in lines {
            let line = line + "\n";
            let mut rest = line.as_bytes();
            while !rest.is_empty() {
                let (result, read, written) = self.splitter.read_field(rest, &mut chunk);
                field.extend_from_slice(&chunk[..written]);
                rest = &rest[read..];
                if let ReadFieldResult::Field { record_end } = result {
                    let text = String::from_utf8_lossy(&field);
                    match row.get_mut(most - 1) {
                        Some(last) => last.push_str(text.trim()),
                        None => row.push(text.trim().into()),
                    }
                    field.clear();
                    if record_end {
                        return Some(row);
                    }
                }
            }
        }
        None
    }

    /// The next game or its fault, and its line.
    pub(crate) fn next<R: Read>(
        &mut self,
        source: &mut Source<R>,
        size: BoardSize,
    ) -> Option<(u64, Result<Record, Fault>)> {
        while source.line() <= self.line {
            source.rest_of_line()?;
        }
        source.begin_game();
        loop {
            // Not all blanks: a tab may end an empty first field.
            source.take_while(|byte| b" \n\r".contains(&byte), drop);
            let line = source.line();
            if matches!(source.peek()?, b'#' | b'%') {
                source.rest_of_line()?;
                continue;
            }
            let row = self.row(&mut std::iter::from_fn(|| source.rest_of_line()));
            let Some(row) = row else {
                let unclosed = malformed!("a quotation mark is never closed");
                return (!source.has_failed()).then_some((line, Err(unclosed)));
            };
            // Files that were joined repeat their header.
            let is_header = |field: &String| field.eq_ignore_ascii_case(&self.header[self.moves]);
            // An empty row, or a remark under the table.
            let is_text =
                !row[0].contains(char::is_numeric) && row[1..].iter().all(String::is_empty);
            if !is_text && !row.get(self.moves).is_some_and(is_header) {
                return Some((line, self.record(&row, size)));
            }
        }
    }

    fn record(&self, row: &[String], size: BoardSize) -> Result<Record, Fault> {
        let moves = row.get(self.moves).filter(|moves| !moves.is_empty());
        let moves = moves.ok_or_else(|| malformed!("the row has no moves"))?;
        if self.is_too_long(row) {
            return Err(malformed!("the row has more fields than the header; is a quote missing?"));
        }
        let stated = self
            .column("size", &["board"])
            .filter(|&at| row.get(at).is_some_and(|it| !it.is_empty()));
        let mut record = read_field(moves, stated.map_or(Ok(size), |at| row[at].parse())?)?;
        let mut understood = Vec::from_iter(stated.into_iter().chain([self.moves]));
        for (text, (name, others)) in record.texts().into_iter().zip(NAMES) {
            let Some(at) = self.column(name, others).filter(|&at| at < row.len()) else { continue };
            // Under `black` a number is a count of discs.
            if !["black", "white"].contains(&name) || row[at].parse::<f64>().is_err() {
                *text = Some(row[at].clone()).filter(|it| says_something(it)).or(text.take());
                understood.push(at);
            }
        }
        for (at, (name, field)) in self.header.iter().zip(row).enumerate() {
            if !field.is_empty() && !understood.contains(&at) {
                record.unknown.keep(Origin::Table, name, field);
            }
        }
        Ok(record)
    }

    /// The column whose header is `name`, perhaps with some of `others`.
    fn column(&self, name: &str, others: &[&str]) -> Option<usize> {
        let is_it = |header: &String| {
            let rest = others.iter().fold(header.clone(), |rest, other| rest.replace(other, ""));
            rest.trim_matches(|c: char| !c.is_alphabetic()) == name
        };
        self.header.iter().position(|header| header.contains(name) && is_it(header))
    }
}
