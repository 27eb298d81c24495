//! One line of a board: cells, perhaps with a row number before them and a remark after.

use crate::format::lines::squares::{is_number, pieces};

/// The sign that `xreversi-core` reads for a cell.
fn cell(c: char) -> Option<char> {
    match c {
        '●' | '⚫' => Some('X'),
        '○' | '⚪' => Some('O'),
        '·' | '・' | '□' => Some('-'),
        _ => "XxOoBbWw*@0-._".contains(c).then_some(c),
    }
}

/// What may stand between cells.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || "|│,'\"[]/\u{fe0f}".contains(c)
}

/// Whether a word is cells. A long one may have a typing error or two, to be named later.
pub(super) fn is_cells(word: &str) -> bool {
    let (all, cells) = word
        .chars()
        .fold((0, 0), |(all, cells), c| (all + 1, cells + usize::from(cell(c).is_some())));
    cells == all || all >= 8 && cells * 5 >= all * 4
}

/// The words of a line that could be cells, and the others, each with its offset.
pub(super) fn cell_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    pieces(text, |c| is_gap(c) || ";:=".contains(c))
}

pub(super) struct Row<'a> {
    pub(super) number: Option<usize>,
    /// One byte each. A sign that is no cell is `?`.
    pub(super) cells: String,
    /// The cells again, with a space wherever they stood apart.
    pub(super) spaced: String,
    pub(super) rest: &'a str,
    /// Whether one cell stands apart after others that do not, as a side to move does.
    pub(super) ends_in_side: bool,
    pub(super) is_run_together: bool,
}

impl<'a> Row<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let (number, text) = split_number(text, false);
        let (mut spaced, mut end, mut words, mut last) = (String::new(), 0, 0, 0);
        for (at, word) in pieces(text, |c| is_gap(c) || c == ';') {
            if !is_cells(word) || text[end..at].contains(';') {
                break;
            }
            spaced.extend((words > 0).then_some(' ').into_iter().chain(word.chars().map(sign)));
            (end, words, last) = (at + word.len(), words + 1, word.chars().count());
        }
        let cells = spaced.replace(' ', "");
        let ends_in_side = last == 1 && cells.len() > words + 2;
        let rest = text[end..].trim_start_matches(is_gap);
        Self { number, cells, spaced, rest, ends_in_side, is_run_together: words == 1 }
    }

    /// Whether it has discs of both colours, as a ruled line has not.
    pub(super) fn has_both_colors(&self) -> bool {
        self.cells.contains(['X', 'x', 'B', 'b', '*', '@'])
            && self.cells.contains(['O', 'o', 'W', 'w', '0'])
    }

    /// Whether the row is one sign over and over, as people rule a line.
    pub(super) fn is_rule(&self) -> bool {
        let is_uniform = self.cells.bytes().all(|sign| Some(sign) == self.cells.bytes().next());
        is_uniform && self.is_run_together && self.number.is_none() && self.rest.is_empty()
    }
}

fn sign(c: char) -> char {
    cell(c).unwrap_or(if c.is_ascii_graphic() { c } else { '?' })
}

/// Splits off the number of a row. `0` is a cell, unless the rows are numbered `from_zero`.
fn split_number(text: &str, from_zero: bool) -> (Option<usize>, &str) {
    let start = text.trim_start_matches(is_gap);
    let (digits, rest) = start.split_at(start.bytes().take_while(u8::is_ascii_digit).count());
    match digits.parse() {
        Ok(number) if from_zero || !digits.starts_with('0') => {
            let after = [". ", ":", ")"].iter().find_map(|mark| rest.strip_prefix(mark));
            (Some(number), after.unwrap_or(rest))
        }
        _ => (None, text),
    }
}

/// The letters or numbers above the columns of a diagram.
pub(super) struct Columns {
    /// Where each stands in its line, in characters.
    places: Vec<usize>,
    /// The board is drawn from the far side, with `a` at the right.
    is_reversed: bool,
    pub(super) from_zero: bool,
}

impl Columns {
    pub(super) fn read(line: &str) -> Option<Self> {
        let start = line.trim_start_matches(is_gap).bytes().next()?;
        let places: Vec<usize> = if start.is_ascii_digit() {
            let counted = pieces(line, is_gap).zip(usize::from(start - b'0')..).take(27);
            let in_order = |&((_, word), n): &((usize, &str), usize)| {
                is_number(word) && word.parse() == Ok(n) && start <= b'1'
            };
            counted.take_while(in_order).map(|((at, _), _)| line[..at].chars().count()).collect()
        } else {
            let step = if start.eq_ignore_ascii_case(&b'a') { 1 } else { -1 };
            let letters = line.chars().enumerate().filter(|&(_, c)| !is_gap(c));
            let expected = (0..26).map(|n| start.wrapping_add_signed(step * n));
            let in_order = |&((_, c), letter): &((usize, char), u8)| {
                c.is_ascii_alphabetic() && c == char::from(letter)
            };
            letters.zip(expected).take_while(in_order).map(|((at, _), _)| at).collect()
        };
        let is_reversed = !b"01aA".contains(&start);
        let reaches_a =
            usize::from(start.to_ascii_lowercase()) + 1 == usize::from(b'a') + places.len();
        ((4..=26).contains(&places.len()) && (reaches_a || !is_reversed)).then_some(Self {
            places,
            is_reversed,
            from_zero: start == b'0',
        })
    }

    pub(super) fn count(&self) -> usize {
        self.places.len()
    }

    /// Reads a row under these columns, with its cells from `a` on. A row that lacks some is read
    /// by where they stand, and then its blanks are kept.
    pub(super) fn row<'a>(&self, line: &'a str) -> Row<'a> {
        let (mut number, mut cells) = split_number(line, self.from_zero);
        if number == Some(0) && Row::read(cells).cells.len() + 1 == self.count() {
            (number, cells) = (None, line);
        }
        let mut row = Row { number, ..Row::read(cells) };
        if row.cells.len() < self.count()
            && number.is_some()
            && let Some((cells, rest)) = self.by_place(line, line.len() - cells.len())
        {
            (row.cells, row.rest) = (cells, rest);
        }
        if self.is_reversed && row.cells.len() == self.count() {
            row.cells = row.cells.chars().rev().collect();
        }
        row
    }

    /// `None` unless the row lines up with the columns, from just after its number at `from`.
    fn by_place<'a>(&self, line: &'a str, from: usize) -> Option<(String, &'a str)> {
        let (first, last) = (*self.places.first()?, *self.places.last()?);
        if first.checked_sub(line[..from].chars().count())? > 3 {
            return None;
        }
        let mut cells = vec![' '; self.count()];
        let end = line.char_indices().nth(last + 2).map_or(line.len(), |(at, _)| at);
        for (place, (at, c)) in line[..end].char_indices().enumerate() {
            if at >= from && !is_gap(c) {
                cells[self.places.binary_search(&place).ok()?] = cell(c)?;
            }
        }
        Some((cells.into_iter().collect(), &line[end..]))
    }
}
