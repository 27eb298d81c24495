//! Our own links, and saved games as the browser reads them.

#![no_main]

use xreversi_formats::{Link, Record};

libfuzzer_sys::fuzz_target!(|text: &str| {
    xreversi_fuzz::read_and_write(b"#xreversi=", text.as_bytes());
    for input in [format!("#xreversi={text}"), text.into()] {
        if let Ok(link) = input.parse::<Link>() {
            let again: Link = link.to_string().parse().unwrap();
            let how = |it: Link| (it.shown, it.is_puzzle, it.invitation);
            assert_eq!(how(again), how(link));
        }
        match Record::from_saved(&input) {
            Ok(record) => {
                let (link, saved) = (record.to_link(), record.to_sgf());
                let linked = Record::from_saved(&link).unwrap();
                assert_eq!(linked.to_sgf(), Record::from_saved(&saved).unwrap().to_sgf(), "{link}");
                assert_eq!(link.parse::<Record>().unwrap().to_sgf(), linked.to_sgf(), "{link}");
            }
            Err(error) => xreversi_fuzz::check_message(error),
        }
    }
});
