//! Forms that need only be spelled otherwise: links, and Fairy-Stockfish's moves and FEN.

use percent_encoding::percent_decode_str;
use xreversi_core::{BoardSize, Move, Size, Square, Symmetry};

use crate::error::{Fault, malformed};
use crate::format::fen;
use crate::format::lines::row::is_cells;
use crate::format::lines::side;
use crate::format::lines::squares::{
    first_moves, has_squares, holds_a_run, opens_a_game, pieces, squares,
};

/// The line with each such word replaced. `None` if it has none.
pub(super) fn rewrite(line: &str, mut size: BoardSize) -> Result<Option<String>, Fault> {
    if !line.contains(['/', '?', '@']) {
        return Ok(None);
    }
    let mut line = line.to_owned();
    let is_link = |word: &str| word.contains("://") || word.contains('?') && word.contains('=');
    // What stands after moves is a remark. Only the first few links are looked into.
    for _ in 0..16 {
        let link = pieces(&line, char::is_whitespace).find(|(_, word)| is_link(word));
        let Some((at, link)) = link.filter(|&(at, _)| first_moves(&line[..at], size).is_none())
        else {
            break;
        };
        line.replace_range(at..at + link.len(), &game_in_link(link, size)?);
    }
    let fen = pieces(&line, char::is_whitespace).find(|(_, word)| fen::is_board(word));
    if let Some((at, _)) = fen {
        let (position, moves) = fen::read_pasted(&line[at..])?;
        size = position.size();
        line = format!("{position} {moves}");
    }
    if line.contains("P@") || line.contains("p@") {
        let is_gap = |c: char| !c.is_ascii_alphanumeric() && c != '@';
        let spell = |word: &str| {
            let name = word.trim_end_matches(is_gap);
            drop_move(name, size).map_or(word.into(), |m| format!("{m}{}", &word[name.len()..]))
        };
        line = line.split_inclusive(is_gap).map(spell).collect();
        if let Some(moves) = line.find("moves ").filter(|&at| line[..at].ends_with("startpos ")) {
            line.insert(moves + "moves".len(), ':');
        }
    }
    Ok(Some(line))
}

/// A move as Fairy-Stockfish writes it: `P@e3`, with row 1 at the bottom. A pass goes from a square
/// to itself.
pub(crate) fn drop_move(word: &str, size: BoardSize) -> Option<Move> {
    match word.split_once('@') {
        Some(("P" | "p", name)) => {
            let square: Square = name.parse().ok().filter(|&square| size.contains(square))?;
            Some(square.transformed(Symmetry::MirrorTopBottom, size).into())
        }
        _ => {
            let (from, to) = word.split_at_checked(word.len() / 2)?;
            (from == to && from.parse::<Square>().is_ok()).then_some(Move::Pass)
        }
    }
}

/// The position and the moves that a link holds, after a label.
fn game_in_link(link: &str, size: BoardSize) -> Result<String, Fault> {
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().replace('+', " ");
    let (path, query) = link.split_once(['?', '#']).unwrap_or((link, ""));
    let in_path = path.split('/').map(|part| ("", decoded(part), false));
    let in_query = query.split(['&', '#', '?']).map(|pair| {
        let (key, value) = pair.split_once('=').unwrap_or(("", pair));
        (key, decoded(value), true)
    });
    let (mut board, mut turn, mut moves) = (String::new(), String::new(), String::new());
    for (key, value, is_in_query) in in_path.chain(in_query) {
        // Ids and hashes often hold a square or two.
        let is_game = holds_a_run(&value) || opens_a_game(&value, 2, size);
        let is_squares = value.len() <= 3 * squares(&value).filter(|&s| size.contains(s)).count();
        let slot = if value.len() >= 16 && value.split_whitespace().all(is_cells) {
            &mut board
        } else if ["turn", "side", "move"].iter().any(|name| key.contains(name))
            && side::named(&value).is_some()
        {
            &mut turn
        } else if is_game || is_in_query && is_squares && has_squares(&value, 1) {
            &mut moves
        } else {
            continue;
        };
        if !slot.is_empty() && *slot != value {
            return Err(malformed!("the link holds more than one list of moves or position"));
        }
        *slot = value;
    }
    let start = if board.is_empty() { board } else { format!("{board} {turn}") };
    let game = format!("{start} {moves}").replace(['/', '?', '#', '%'], " ");
    Ok(if game.trim().is_empty() { "link".into() } else { format!("link: {game}") })
}
