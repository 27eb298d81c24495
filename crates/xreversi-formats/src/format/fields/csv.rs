//! CSV: a header, then a game to a row.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder};
use xreversi_core::BoardSize;

use crate::error::{Fault, malformed};
use crate::format::fields::role::Role;
use crate::format::fields::{self, Field, game};
use crate::format::lines::holds_a_game;
use crate::format::lines::squares::has_squares;
use crate::record::Record;
use crate::source::Source;
use crate::text::{plain, quoted};

pub(crate) struct Csv {
    splitter: csv_core::Reader,
    delimiter: u8,
    /// Fields with no values.
    header: Vec<Field>,
    /// The line of the header.
    line: u64,
}

impl Csv {
    /// The table that `text` would head, on this line. It must hold no game, and have some name
    /// that we know.
    pub(crate) fn with_header(text: &str, line: u64, size: BoardSize) -> Option<Self> {
        let text = plain(text.trim_start_matches('\u{feff}')).into_owned();
        let count = |&delimiter: &u8| text.bytes().filter(|&byte| byte == delimiter).count();
        let delimiter = b",;\t".iter().copied().max_by_key(count).filter(|d| count(d) > 0)?;
        let splitter = ReaderBuilder::new().delimiter(delimiter).build();
        let mut csv = Self { splitter, delimiter, header: Vec::new(), line };
        let names = csv.row(&mut (!holds_a_game(&text, size)).then_some(text).into_iter())?;
        csv.header = names.iter().map(|name| Field::new(name, "")).collect();
        csv.header.iter().any(|field| field.role != Role::Other).then_some(csv)
    }

    /// Whether `lines` open with a row of this table. One move to a row, or moves in two fields,
    /// are left to be read as lines, since such a game may go on below.
    pub(crate) fn heads(
        &mut self,
        mut lines: impl Iterator<Item = String>,
        size: BoardSize,
    ) -> bool {
        let Some(first) = lines.next() else { return false };
        let is_comment = first.trim_start().starts_with(['#', '%', '/']);
        let row = self.row(&mut [first].into_iter().chain(lines.take_while(|_| !is_comment)));
        let Some(row) = row.filter(|row| row.len() > 1 && !self.is_too_long(row)) else {
            return false;
        };
        if row.len() < self.header.len() && (is_comment || self.header[0].name.starts_with('#')) {
            return false;
        }
        let fields = self.fields(row);
        let is_tree = fields.iter().any(|it| it.value.contains("(;"));
        match game::read(&fields, size) {
            _ if is_tree || game::is_one_move(&fields, size) => false,
            Ok(Some((record, _))) if game::count_lines(&fields, size) == 2 => {
                let placed = record.game().placements();
                fields
                    .iter()
                    .any(|it| it.role.may_hold_the_game() && has_squares(&it.value, placed))
            }
            Ok(None) => {
                let is_column = |it: &Field| {
                    matches!(it.role, Role::Moves | Role::Board | Role::Answer)
                        && !it.name.contains(' ')
                };
                fields.len() == self.header.len()
                    && self.header.iter().any(is_column)
                    && !is_comment
                    && !fields
                        .iter()
                        .any(|it| matches!(it.role, Role::Color(_)) && has_squares(&it.value, 1))
            }
            _ => true,
        }
    }

    pub(crate) fn has_width_of(&self, line: &str) -> bool {
        line.bytes().filter(|&byte| byte == self.delimiter).count() + 1 == self.header.len()
    }

    fn fields(&self, row: Vec<String>) -> Vec<Field> {
        self.header.iter().zip(row).map(|(field, value)| Field { value, ..field.clone() }).collect()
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
            let first = source.rest_of_line()?;
            // A row may start with `#2 Open`, and a comment may have a stray quotation mark.
            if first.starts_with(['#', '%'])
                && !holds_a_game(&first, size)
                && !self.is_a_game(&first, size)
            {
                continue;
            }
            let others = std::iter::from_fn(|| source.rest_of_line());
            let Some(row) = self.row(&mut [first].into_iter().chain(others)) else {
                let unclosed = malformed!("a quotation mark is never closed");
                return (!source.has_failed()).then_some((line, Err(unclosed)));
            };
            // Files that were joined repeat their header.
            let is_name = |(value, field): (&String, &Field)| {
                value.trim_start_matches('\u{feff}').eq_ignore_ascii_case(&field.name)
            };
            // An empty row, or a remark under the table.
            let is_text = row[1..].iter().all(String::is_empty)
                && (!row[0].contains(char::is_numeric) || row[0].starts_with(['#', '%']))
                && !holds_a_game(&row[0], size);
            if !is_text && !row.iter().zip(&self.header).all(is_name) {
                return Some((line, self.record(row, size)));
            }
        }
    }

    fn is_a_game(&mut self, line: &str, size: BoardSize) -> bool {
        let row =
            self.row(&mut [line.into()].into_iter()).filter(|row| row.len() == self.header.len());
        row.is_some_and(|row| self.record(row, size).is_ok())
    }

    fn record(&self, row: Vec<String>, size: BoardSize) -> Result<Record, Fault> {
        if self.is_too_long(&row) {
            return Err(malformed!("the row has more fields than the header; is a quote missing?"));
        }
        let fields = self.fields(row);
        fields::read(&fields, size)?.ok_or_else(|| {
            let named = fields.iter().find(|it| {
                matches!(it.role, Role::Moves | Role::Board)
                    && it.value.contains(char::is_alphabetic)
            });
            match named {
                Some(field) => {
                    malformed!("{} is neither moves nor a position", quoted(&field.value))
                }
                None => malformed!("the row has no moves"),
            }
        })
    }
}
