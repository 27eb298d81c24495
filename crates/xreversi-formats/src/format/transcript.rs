//! Writing transcripts, with their names and remarks. `lines` reads them.

use std::fmt::Write;
use std::mem::take;

use xreversi_core::{BoardSize, Game, Move};

use crate::format::lines::comment::size_named;
use crate::format::lines::movetext::Movetext;
use crate::record::omission::Unwritten;
use crate::record::tree::NodeId;
use crate::record::unknown::Origin;

/// Writes a game on a line. `assumed_size` is the board that a reader of the lines so far would
/// take the next one to be on.
pub(crate) fn write(rest: &mut Unwritten, assumed_size: &mut BoardSize) -> String {
    let (moves, size, mut out) = (rest.main_line(0), rest.record.size(), String::new());
    if !moves.is_empty() && std::mem::replace(assumed_size, size) != size {
        let _ = writeln!(out, "// {size}");
    }
    let name = take_heading(rest, &mut out, "//", true);
    if !moves.is_empty() {
        let comment = take_comment(rest, NodeId::ROOT);
        push_comment_lines(&mut out, "//", &comment);
    }
    // An empty line would not count as a game.
    if moves.is_empty() || Game::from_position(rest.game.start()).opening().is_none() {
        let _ = write!(out, "{}{}", rest.game.start(), if moves.is_empty() { "" } else { " " });
    }

    // Whoever reads a game to a line must get that, unless the game came with lines of its own.
    let may_wrap = rest.record.free_layout == Some(Origin::Lines);
    let (mut placed, end) = (0, rest.record.end().id());
    for &(id, m) in &moves {
        let notes = rest.record.tree.given_notes(id);
        let judgement = notes.and_then(|notes| notes.judgement.take());
        let comment = if may_wrap && id != end { take_comment(rest, id) } else { String::new() };
        let _ = match m {
            Move::Place(square) => write!(out, "{square}"),
            Move::Pass if id == end || judgement.is_some() || !comment.is_empty() => {
                write!(out, "pa")
            }
            Move::Pass => Ok(()),
        };
        out.extend(judgement.map(|judgement| judgement.symbol()));
        placed += usize::from(m != Move::Pass);
        if !comment.is_empty() {
            push_remark(&mut out, "//", &comment, true);
            // The number tells the reader that the game goes on.
            let _ = write!(out, "{}. ", (placed / 2 + 1).max(2));
        }
    }
    if let Some(name) = name {
        out.extend([if moves.is_empty() { "; " } else { "  " }, &name]);
    }
    push_remark(&mut out, "//", &take_comment(rest, end), may_wrap);
    out
}

/// Writes the comment on the whole game, on lines that start with `mark`. Gives the title if it
/// `may_follow` the game and would be read back as a name there, and otherwise writes that too.
pub(super) fn take_heading(
    rest: &mut Unwritten,
    out: &mut String,
    mark: &str,
    may_follow: bool,
) -> Option<String> {
    let preface = rest.record.tree.given_notes(NodeId::ROOT).map(|notes| take(&mut notes.preface));
    push_comment_lines(out, mark, &rest.comment(&preface.unwrap_or_default()));
    let title = rest.record.title.take()?;
    let title = rest.name(title.trim());
    if may_follow && Movetext::is_a_name(&title) {
        return Some(title);
    }
    push_comment_lines(out, mark, &title);
    None
}

pub(super) fn take_comment(rest: &mut Unwritten, id: NodeId) -> String {
    let comment = rest.record.tree.given_notes(id).map(|notes| take(&mut notes.comment));
    rest.comment(comment.unwrap_or_default().trim())
}

/// Ends the line with a comment. Its other lines are run into the first, unless it `may_wrap`.
pub(super) fn push_remark(out: &mut String, mark: &str, comment: &str, may_wrap: bool) {
    let (first, others) = comment.split_once('\n').filter(|_| may_wrap).unwrap_or((comment, ""));
    if !first.is_empty() {
        let words: Vec<_> = first.lines().filter(|line| !line.is_empty()).collect();
        out.extend([" ", mark, " ", &words.join(" ")]);
    }
    out.push('\n');
    push_comment_lines(out, mark, others);
}

fn push_comment_lines(out: &mut String, mark: &str, comment: &str) {
    for line in comment.lines() {
        // A size alone would name the board of the games below.
        let quote = if size_named(line).is_some() { "\"" } else { "" };
        out.extend([format!("{mark} {quote}{line}{quote}").trim_end(), "\n"]);
    }
}
