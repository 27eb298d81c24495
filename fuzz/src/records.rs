//! Whatever is read can be written, and comes back but for the omissions that the writer names.

use std::io::Read;

use xreversi_formats::{Format, Omission, Reader, Record, WriteError, Writer};

use crate::check_message;

/// Reads `data` after `start`, which settles the format.
pub fn read_and_write(start: &[u8], data: &[u8]) {
    let is_forged = data
        .windows(3)
        .any(|it| it.eq_ignore_ascii_case(b"XRX") || it.eq_ignore_ascii_case(b"XRK"));
    let skipped = usize::from(start.ends_with(b"\n"));
    Reader::new(start.chain(data)).line_by_line().filter_map(Result::err).for_each(check_message);
    for record in Reader::new(start.chain(data)).skip(skipped) {
        match record {
            Ok(record) => {
                for format in
                    [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript, Format::Obf]
                {
                    round_trip(&record, format, is_forged);
                }
            }
            Err(error) => check_message(error),
        }
    }
}

fn round_trip(record: &Record, format: Format, is_forged: bool) {
    let mut writer = Writer::new(Vec::new(), format);
    let omissions = match writer.write(record) {
        Err(WriteError::Size { .. }) => return,
        written => written.unwrap(),
    };
    let text = String::from_utf8(writer.into_inner()).unwrap();
    assert!(!text.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{text:?}");
    // Our private properties can be made to hold any text as another format's.
    if is_forged && format != Format::Sgf {
        return;
    }
    let back: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
    let Ok([back]) = back.as_deref() else { panic!("{text} gives {back:?}") };

    let (game, kept) = (record.game(), |omission| !omissions.contains(&omission));
    assert_eq!(back.game().position(), game.position(), "{text}");
    match format {
        Format::Obf => return,
        Format::Sgf if !is_forged => assert_eq!(back, record, "{text}"),
        _ => {}
    }
    assert_eq!((back.game().start(), back.game().moves()), (game.start(), game.moves()), "{text}");
    assert!(!kept(Omission::Cursor) || back.game().undone() == game.undone(), "{text}");
    assert!(!kept(Omission::Handicap) || back.handicap() == game.handicap(), "{text}");
    assert!(!kept(Omission::Toss) || back.toss == record.toss, "{text}");
    let winner = |record: &Record| record.result().map(|result| result.winner);
    assert!(!kept(Omission::Result) || winner(back) == winner(record), "{text}");
    let has_all_lines = kept(Omission::Variations) && kept(Omission::Scores);
    assert!(!has_all_lines || back.nodes().count() == record.nodes().count(), "{text}");
    let words = |name: &Option<String>| {
        name.iter().flat_map(|it| it.split_whitespace()).collect::<String>()
    };
    let players = |record: &Record| [&record.black, &record.white].map(words);
    let has_players = kept(Omission::Characters) && kept(Omission::Players);
    assert!(!has_players || players(back) == players(record), "{text}");
}
