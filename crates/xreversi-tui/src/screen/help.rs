//! The help: one page for playing, and one for study.

use ratatui::layout::Rect;
use xreversi_session::Mode;

use super::overlays::centered;
use super::{Canvas, Screen};

const PLAYING: [(&str, &str); 15] = [
    ("", "Put a disc so that it traps a straight line of the other"),
    ("", "side's discs against one of yours. They all flip. With no"),
    ("", "such move you pass. The most discs at the end wins."),
    ("", ""),
    ("Mouse", "Left plays, right shows the flips, middle hints"),
    ("Arrows", "Move the cursor; Return plays, / shows the flips"),
    ("f5 Return", "Plays column f, row 5"),
    ("5 6", "The same, as row then column, up to 10x10; 0 is 10"),
    ("? < >", "Hint, undo, redo"),
    ("! or Esc", "The computer moves now; Space pauses it"),
    ("Tab or F10", "The menus; or Alt and the underlined letter"),
    ("Replay", "← → step, ↑ ↓ mistakes, * why, Return plays on"),
    ("F2", "Studies the game, with scores and variations"),
    ("F4 F5", "Lists my games; sums up the review"),
    ("", "Every game is saved after each move, so quit when you like."),
];

const STUDYING: [(&str, &str); 15] = [
    ("", "Each legal square shows the final lead that its move should"),
    ("", "bring. An underlined score, or one after =, is proven. A"),
    ("", "move that you try is a variation, and the game stays."),
    ("", ""),
    ("f5 Return", "Tries a move, as a click does; Space tries the best"),
    ("← → Home End", "Step; so does the wheel, or a click on the graph"),
    ("↑ ↓", "Another variation in place of the last move"),
    ("PgUp PgDn *", "The mistake before; the next; play out why"),
    ("\"", "Reads or writes the comment"),
    ("+ Del", "Promote this line; delete it from this move on"),
    ("< >", "Take back such a change; make it again"),
    ("F3", "Moves, values, the book, or the games of a file"),
    ("Ctrl-L", "The list of those games"),
    ("Ctrl-G", "Plays on from here"),
    ("F2 or Esc", "Back to the game"),
];

impl Screen {
    pub(super) fn draw_help(&self, canvas: &mut Canvas, area: Rect) {
        let (title, lines, indent) = match self.session().mode() {
            Mode::Study => ("How to study", STUDYING, 13),
            _ => ("How to play", PLAYING, 12),
        };
        let inner = canvas.frame(centered(area, 68, lines.len() as u16 + 2), title);
        for (y, (keys, text)) in (inner.y..).zip(lines) {
            canvas.text(inner.x, y, keys, canvas.theme.key());
            let x = inner.x + if keys.is_empty() { 0 } else { indent };
            canvas.text(x, y, text, canvas.theme.raised());
        }
    }
}
