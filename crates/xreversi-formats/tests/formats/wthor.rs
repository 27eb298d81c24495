//! WTHOR files, built here from the layout.

use crate::{read, read_one};

fn header(games: u32, names: u16, side: u8) -> Vec<u8> {
    [
        &[20, 26, 12, 25][..],
        &games.to_le_bytes(),
        &names.to_le_bytes(),
        &1999u16.to_le_bytes(),
        &[side, 0, 22, 0],
    ]
    .concat()
}

/// In tournament 1, player 2 has black against player 9.
fn game(score: u8, moves: &[u8], length: usize, padding: u8) -> Vec<u8> {
    let mut bytes = [&[1, 0, 2, 0, 9, 0, score, 0], moves].concat();
    bytes.resize(length, padding);
    bytes
}

#[test]
fn both_sizes_are_read() {
    let record = read_one([header(1, 0, 0), game(44, &[56, 64, 33], 68, 0)].concat());
    assert_eq!(
        (record.game().transcript(), record.date.clone(), record.black.clone()),
        ("f5d6c3".into(), Some("1999".into()), None)
    );
    assert_eq!(record.recorded_result().unwrap().to_string(), "black won by 24");

    let record = read_one([header(1, 0, 10), game(50, &[79, 89], 104, 0)].concat());
    assert_eq!((record.game().size().side(), record.game().transcript()), (10, "g6e7".into()));
    assert_eq!(record.recorded_result().unwrap().winner, None);

    let from_edax = read_one([header(1, 0, 8), game(200, &[56], 68, 92)].concat());
    assert_eq!((from_edax.game().transcript(), from_edax.recorded_result()), ("f5".into(), None));
}

#[test]
fn damage_is_named() {
    let good = game(32, &[56], 68, 0);
    assert_eq!(
        read(
            [
                header(u32::MAX, 0, 8),
                game(0, &[56, 11], 68, 0),
                game(0, &[56, 0, 64], 68, 0),
                good.clone(),
                vec![1]
            ]
            .concat()
        ),
        [
            "game 1: move 2 (a1) is not legal: it flips no black disc",
            "game 2: move 2: \"byte 0\" is not a move",
            "f5",
            "game 4: the file is cut short: the header promises 4294967295 games",
        ]
    );
    assert!(read([header(0, 0, 8), good].concat())[0].contains("the file goes on"));
    assert_eq!(read(header(0, 5, 0)), ["this WTHOR file holds names, not games"]);
    assert_eq!(read(header(1, 0, 12)), ["the WTHOR header gives board size 12, not 8 or 10"]);
    assert_eq!(read(&header(1, 0, 8)[..9]), ["the WTHOR header is cut short"]);
}

#[test]
#[cfg(not(target_family = "wasm"))]
fn names_come_from_the_files_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let names = |file: &str, width: usize, names: &[&[u8]]| {
        let entries = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
        std::fs::write(folder.path().join(file), [header(0, 3, 0), entries.collect()].concat())
            .unwrap();
    };
    names("Wthor.jou", 20, &[b"???", b"Bob", b"Zo\xe9"]);
    names("WTHOR.TRN", 26, &[b"???", b"Open"]);
    let path = folder.path().join("games.wtb");
    std::fs::write(&path, [header(1, 0, 8), game(32, &[56], 68, 0)].concat()).unwrap();
    let record = xreversi_formats::Reader::open(&path).unwrap().next().unwrap().unwrap();
    let [games, players, events] = ["games.wtb", "Wthor.jou", "WTHOR.TRN"]
        .map(|name| std::fs::read(folder.path().join(name)).unwrap());
    let mut given = xreversi_formats::Reader::new(&games[..]).wthor_names(players, events);
    assert_eq!(given.next().unwrap().unwrap(), record);
    assert_eq!(
        [record.black, record.white, record.event],
        [Some("Zoé".into()), None, Some("Open".into())]
    );
}

#[test]
fn the_theoretical_score_is_that_of_the_position_that_was_solved() {
    let mut file = [header(1, 0, 0), game(44, &[56, 64, 33], 68, 0)].concat();
    // Solved at 58 empty squares, for 40 black discs.
    (file[14], file[16 + 7]) = (58, 40);
    let record = read_one(file);
    let scores: Vec<_> = record.nodes().map(|node| node.notes().score).collect();
    assert_eq!(scores, [None, None, Some(16.0), None]);
    assert_eq!(read_one(record.to_sgf()), record);
}
