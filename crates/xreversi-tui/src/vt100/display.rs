//! Drawing in X and O, and updating in place, with only a VT-100's escape sequences.

use std::fmt::Write;
use std::io;

use xreversi_core::{Color, Square};

use crate::host::Host;
use crate::words::wrap;

/// The size of a line's characters, as the digit of its `ESC #` sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    TopHalf = 3,
    BottomHalf = 4,
    Single = 5,
    Wide = 6,
}

/// What is on the screen.
#[derive(Default)]
pub(super) struct Display {
    lines: Vec<(Size, String)>,
}

impl Display {
    /// What to send to show the game, leaving the cursor after `prompt`.
    pub(super) fn update(
        &mut self,
        host: &Host,
        prompt: &str,
        window: (u16, u16),
    ) -> io::Result<String> {
        let lines = lay_out(host, window.0.into(), window.1.into())?;
        let mut out = String::new();
        if !self.lines.iter().map(|line| line.0).eq(lines.iter().map(|line| line.0)) {
            out += "\x1b[H\x1b[2J";
            self.lines = lines.iter().map(|&(size, _)| (size, String::new())).collect();
            for (row, &(size, _)) in (1..).zip(&lines) {
                let _ = write!(out, "\x1b[{row};1H\x1b#{}", size as u8);
            }
        }
        for (row, ((_, old), (_, new))) in (1..).zip(self.lines.iter().zip(&lines)) {
            let (old, width) = (old.as_bytes(), old.len().max(new.len()));
            let new = format!("{new:width$}");
            let differs =
                |&column: &usize| old.get(column).unwrap_or(&b' ') != &new.as_bytes()[column];
            if let (Some(first), Some(last)) = ((0..width).find(differs), (0..width).rfind(differs))
            {
                let _ = write!(out, "\x1b[{row};{}H{}", first + 1, &new[first..=last]);
            }
        }
        self.lines = lines;
        let _ = write!(out, "\x1b[{};1H\x1b[K{prompt}", self.lines.len() + 1);
        Ok(out)
    }

    /// Leaves the board on the screen, and the cursor below it.
    pub(super) fn leave(&self) -> String {
        format!("\x1b[{};1H\x1b[K", self.lines.len() + 1)
    }
}

/// The largest characters that fit, above the prompt and a last line for its Return to land on.
fn lay_out(host: &Host, columns: usize, rows: usize) -> io::Result<Vec<(Size, String)>> {
    let (side, position) = (host.session().game().size().side(), host.session().game().position());
    let width = 2 + 3 * side;
    if columns < width.max(80) || rows < side + 4 {
        let (size, columns, rows) = (position.size(), width.max(80), side + 4);
        return Err(io::Error::other(format!(
            "{size} needs a terminal of {columns} columns and {rows} rows"
        )));
    }
    let is_double = 2 * width <= columns && 2 * side + 4 <= rows;
    let spare = rows - 4 - if is_double { 2 * side } else { side };
    let (sizes, labels): (&[_], _) = match is_double {
        true => (&[Size::TopHalf, Size::BottomHalf], Size::Wide),
        false => (&[Size::Single], Size::Single),
    };

    let mut lines = Vec::new();
    if spare >= 2 {
        lines.push((Size::Single, "XREVERSI     Letters are ROWS, numbers are COLUMNS.".into()));
    }
    lines.push((labels, (1..=side).fold(" ".into(), |line, column| format!("{line}{column:>3}"))));
    let squares: Vec<_> = Square::all(position.size()).collect();
    for (letter, row) in ('A'..).zip(squares.chunks(side)) {
        let cell = |&square: &Square| {
            position.disc_at(square).map_or(".", |color| ["X", "O"][color as usize])
        };
        let line =
            row.iter().map(cell).fold(letter.to_string(), |line, cell| format!("{line}  {cell}"));
        lines.extend(sizes.iter().map(|&size| (size, line.clone())));
    }

    let [x, o] = Color::ALL.map(|color| position.count(color));
    let mut news = vec![format!("X {x}, O {o}.")];
    news.extend(
        host.session().passer().map(|color| {
            format!("** {} HAS NO MOVE AND PASSES **", host.vocabulary().color(color))
        }),
    );
    news.extend(host.session().is_over().then(|| format!("{}.", host.narrator().state())));
    news.push(host.message().into());
    news.extend(
        host.session()
            .game()
            .handicap()
            .map(|handicap| format!("({}.)", host.vocabulary().handicap(handicap))),
    );
    let text = host.dialog().map_or(news.join(" "), |dialog| dialog.text);
    // A VT-100 has only ASCII.
    let text = text.replace(|c: char| !c.is_ascii() || c.is_ascii_control(), "?");
    let mut wrapped = wrap(&text, columns - 1);
    let room = 1 + spare.saturating_sub(usize::from(spare >= 2)).min(2);
    // A question must be read whole, so it may take rows from the board.
    if host.dialog().is_some() && wrapped.len() > room {
        lines.truncate(lines.len().saturating_sub((wrapped.len() - room).next_multiple_of(2)));
    } else {
        wrapped.resize(room, String::new());
    }
    lines.extend(wrapped.into_iter().map(|line| (Size::Single, line)));
    Ok(lines)
}
