//! GGF's spelling of results and of clocks.

use std::time::Duration;

use xreversi_core::Color;

use crate::format::pgn;
use crate::number::{clock_time, decimal, finite_number, parse_time};
use crate::record::time_control::TimeControl;
use crate::record::verdict::{Ending, Verdict};

/// Reads `+6.000`, or `-64:r`. Edax writes a lead beyond the board for an unfinished game.
pub(super) fn parse_result(text: &str, squares: usize) -> Option<Verdict> {
    let (lead, suffix) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    let ending = match suffix {
        "r" | "R" => Ending::Resignation,
        "t" | "T" => Ending::Time,
        "s" | "S" => Ending::Agreement,
        // A player left, and the game is adjourned.
        "l" | "L" => return None,
        _ => Ending::Played,
    };
    let Some(lead) = finite_number(lead) else { return pgn::result::parse_result(text) };
    ((lead.abs(), squares) != (127.0, 64)).then(|| Verdict { ending, ..Verdict::black_lead(lead) })
}

/// GGF has no win without a margin. A game given up counts as lost by the whole board.
pub(super) fn format_result(verdict: Verdict, squares: usize) -> String {
    let (suffix, given_up) = match verdict.ending {
        Ending::Resignation | Ending::Forfeit => (":r", Some(squares as f64)),
        Ending::Time => (":t", Some(squares as f64)),
        Ending::Agreement => (":s", None),
        Ending::Played => ("", None),
    };
    let sign = if verdict.winner == Some(Color::White) { '-' } else { '+' };
    verdict
        .margin
        .or(given_up)
        .map_or("?".into(), |margin| format!("{sign}{}{suffix}", decimal(margin, 3)))
}

/// Reads `main/increment/extension`, of which the later parts may be blank or left out.
pub(super) fn parse_time_control(text: &str) -> Option<TimeControl> {
    let mut parts = text.split('/');
    let main = parse_time(parts.next()?)?;
    let mut next =
        || parts.next().filter(|it| !it.trim().is_empty()).map_or(Some(Duration::ZERO), parse_time);
    let control = TimeControl { main, increment: next()?, extension: next()? };
    parts.next().is_none().then_some(control)
}

pub(super) fn format_time_control(control: TimeControl) -> String {
    let part =
        |time: Duration| if time.is_zero() { String::new() } else { clock_time(time, false) };
    let main = clock_time(control.main, false);
    format!("{main}/{}/{}", part(control.increment), part(control.extension))
        .trim_end_matches('/')
        .into()
}

/// The clocks along the main line. GGF says what each move took, where the other formats say what
/// is left.
pub(super) struct Clocks {
    /// The time that each colour has left, as long as it is known.
    left: [Option<Duration>; 2],
    increment: Duration,
}

impl Clocks {
    pub(super) fn new(control: Option<TimeControl>) -> Self {
        let increment = control.map_or(Duration::ZERO, |control| control.increment);
        Self { left: [control.map(|control| control.main); 2], increment }
    }

    /// What a move took that leaves this much.
    pub(super) fn used_to_leave(&self, color: Color, left: Duration) -> Option<Duration> {
        self.left[color as usize]?.saturating_add(self.increment).checked_sub(left)
    }

    /// Charges a move, and says what is left. A pass with no time takes none.
    pub(super) fn charge(
        &mut self,
        color: Color,
        used: Option<Duration>,
        is_pass: bool,
    ) -> Option<Duration> {
        if used.is_none() && is_pass {
            return None;
        }
        self.left[color as usize] = used.and_then(|used| self.used_to_leave(color, used));
        self.left[color as usize]
    }
}
