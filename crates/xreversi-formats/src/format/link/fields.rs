//! The fields that come before the game in a link of version 2. Each ends with its `&`.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use xreversi_core::{Color, Handicap};

use super::{Invitation, Link, cut_short};
use crate::error::Fault;
use crate::record::Record;
use crate::record::verdict::{Ending, Verdict};

/// The fields that say how the link is opened.
pub(super) fn of_opening(link: &Link) -> String {
    let (record, mut text) = (&link.record, String::new());
    if let Some(Invitation { game, color }) = link.invitation {
        // The count shows a link that has lost its last moves, or the last digit of one.
        let length = record.game().transcript().len();
        text += &format!("friend={game:x}-{color}&length={length}&");
    }
    let shown = link.shown.as_ref().and_then(|line| record.find(line));
    if let Some(at) = shown.and_then(|shown| record.nodes().position(|it| it.id() == shown.id())) {
        text += &format!("at={at}&");
    }
    text + if link.is_puzzle { "puzzle=1&" } else { "" }
}

/// The fields for what a game between friends has beside its moves.
pub(super) fn of_head(record: &Record) -> String {
    let (mut text, dealt) = (String::new(), record.game().dealt());
    for (name, value) in
        [("black", &record.black), ("white", &record.white), ("date", &record.date)]
    {
        if let Some(value) = value {
            text += &format!("{name}={}&", utf8_percent_encode(value, NON_ALPHANUMERIC));
        }
    }
    if let Some(handicap) = record.handicap() {
        text += &format!("handicap={}-{}&", handicap.margin(), handicap.stronger());
    }
    if dealt > 0 {
        text += &format!("dealt={dealt}&");
    }
    let resignation = record.recorded_result().filter(|it| it.ending == Ending::Resignation);
    if let Some(winner) = resignation.and_then(|it| it.winner) {
        text += &format!("resigned={}&", !winner);
    }
    text
}

/// The link that these fields make of the record.
pub(super) fn read(fields: &str, record: Record) -> Result<Link, Fault> {
    let (mut link, mut seen) = (Link::new(record), Vec::new());
    for field in fields.split_terminator('&') {
        let (name, value) = field.split_once('=').ok_or_else(cut_short)?;
        if seen.contains(&name) {
            return Err(cut_short());
        }
        seen.push(name);
        take(&mut link, name, value).ok_or_else(cut_short)?;
    }
    Ok(link)
}

/// `None` if the field is not one of ours, or does not fit the game.
fn take(link: &mut Link, name: &str, value: &str) -> Option<()> {
    let record = &mut link.record;
    let text = || Some(percent_decode_str(value).decode_utf8().ok()?.into_owned());
    let with_color =
        || value.split_once('-').and_then(|(it, color)| Some((it, color.parse().ok()?)));
    match name {
        "friend" => {
            let (game, color) = with_color()?;
            link.invitation = Some(Invitation { game: u64::from_str_radix(game, 16).ok()?, color });
        }
        "length" => (value.parse() == Ok(record.game().transcript().len())).then_some(())?,
        "at" => link.shown = Some(record.nodes().nth(value.parse().ok()?)?.line()),
        "puzzle" => link.is_puzzle = (value == "1").then_some(true)?,
        "black" => record.black = Some(text()?),
        "white" => record.white = Some(text()?),
        "date" => record.date = Some(text()?),
        "handicap" => {
            let (margin, stronger) = with_color()?;
            record
                .set_handicap(Some(Handicap::must_win_by(stronger, margin.parse().ok()?)))
                .ok()?;
        }
        "dealt" => {
            let mut game = record.game();
            game.set_dealt(value.parse().ok()?);
            record.set_game(&game);
        }
        "resigned" => {
            let loser: Color = value.parse().ok()?;
            record.set_result(Some(Verdict::win(!loser, Ending::Resignation)));
        }
        _ => return None,
    }
    Some(())
}
