//! Whatever is read can be written, and comes back but for the omissions that the writer names.

use std::io::Read;

use xreversi_formats::{Format, Omission, Reader, Record, WriteError, Writer};

use crate::check_message;

/// Reads `data` after `start`, which settles the format.
pub fn read_and_write(start: &[u8], data: &[u8]) {
    let skipped = usize::from(start.ends_with(b"\n"));
    Reader::new(start.chain(data)).line_by_line().filter_map(Result::err).for_each(check_message);
    for record in Reader::new(start.chain(data)).skip(skipped) {
        match record {
            Ok(record) => {
                for format in
                    [Format::Sgf, Format::Ggf, Format::Pgn, Format::Transcript, Format::Obf]
                {
                    round_trip(&record, format);
                }
            }
            Err(error) => check_message(error),
        }
    }
}

fn round_trip(record: &Record, format: Format) {
    let mut writer = Writer::new(Vec::new(), format);
    let omissions = match writer.write(record) {
        Err(WriteError::Size { .. }) => return,
        written => written.unwrap(),
    };
    let text = String::from_utf8(writer.into_inner()).unwrap();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    let back: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
    let Ok([back]) = back.as_deref() else { panic!("{text} gives {back:?}") };

    let (game, kept) = (&record.game, |omission| !omissions.contains(&omission));
    assert_eq!(back.game.position(), game.position(), "{text}");
    if format == Format::Obf {
        return;
    }
    assert_eq!((back.game.start(), back.game.moves()), (game.start(), game.moves()), "{text}");
    assert!(!kept(Omission::Moves) || back.game.undone() == game.undone(), "{text}");
    assert!(!kept(Omission::Handicap) || back.game.handicap() == game.handicap(), "{text}");
    assert!(!kept(Omission::Toss) || back.toss == record.toss, "{text}");
    if format == Format::Transcript {
        return;
    } else if format == Format::Sgf {
        // The same text again means the same variations and comments.
        assert_eq!(back.is_annotated(), record.is_annotated(), "{text}");
        assert!(!kept(Omission::Characters) || back.to_sgf() == text, "{text}");
    }
    assert!(
        !kept(Omission::Result) || record.result.is_none() || back.result == record.result,
        "{text}"
    );
    let names = |r: &Record| [&r.black, &r.white, &r.date, &r.event, &r.place].map(Clone::clone);
    assert!(!kept(Omission::Characters) || names(back) == names(record), "{text}");
}
