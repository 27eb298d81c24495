//! What stands in for each of our signs on a terminal that has only ASCII.

use ratatui::symbols::border;

pub(super) const BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Any other character, as in a player's name, becomes `?`.
pub(super) fn spell(text: &str) -> String {
    let sign = |(at, c): (usize, char)| match c {
        '●' | '█' => "X",
        '○' | '░' => "O",
        // The edge of a large disc.
        '▌' | '▐' | '▖' | '▗' | '▘' | '▝' => " ",
        '┏' | '┗' => "[",
        '┓' | '┛' => "]",
        '▁' | '▂' | '▃' => "_",
        '▄' | '▅' | '▆' | '▇' => "x",
        '▔' | '▀' => "\"",
        '│' => "|",
        '─' => "-",
        '━' => "=",
        '·' => ".",
        '✓' => "*",
        '▶' => ">",
        // Alone, `<` and `>` are the keys for undo and redo.
        '←' => "<-",
        '→' => "->",
        '↑' => "^",
        '↓' => "v",
        _ if c.is_ascii() => &text[at..=at],
        _ => "?",
    };
    text.char_indices().map(sign).collect()
}
