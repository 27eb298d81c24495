//! Games as named values: CSV and JSON.

use xreversi_formats::{Format, Omission, Reader, Record};

use crate::{read, read_one, refused, write};

const TIGER: &str = "f5d6c3d3c4";
const AFTER_F5: &str = "---------------------------OX------XXX--------------------------";

#[test]
fn csv_gives_its_column_of_moves_and_its_names() {
    let table = "id,Black,White,num_moves,game_moves,note\n\
                 a1,\"Lee, Ann\",Bob,5,f5d6c3d3c4,\"c4 \"\"best\"\"\nor e3\"\n\
                 ,,,,,\n\
                 b2,33,31,2,\"f5, f6\"\n";
    for text in [
        table.into(),
        format!("Season 1,,,,,\n\n{table}").replace('\n', "\r\n"),
        table.replace(',', ";").replace("; ", ", "),
        table.replace(',', "\t").replace("\t ", ", "),
    ] {
        assert_eq!(read(&text), [TIGER, "f5f6"], "{text:?}");
        let records: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        let names = |at: usize| (records[at].black.as_deref(), records[at].white.as_deref());
        assert_eq!([names(0), names(1)], [(Some("Lee, Ann"), Some("Bob")), (None, None)]);
        assert!(write(&records[0], Format::Ggf).1.contains(&Omission::Properties));
    }
    assert_eq!(read("move1,move2,move3\nf5,d6,c3"), ["f5d6c3"]);
    assert_eq!(read("Moves, in pairs\nf5d6, c3d3"), ["f5d6c3d3"]);
    assert_eq!(read("Moves, annotated\n(;GM[2]C[so, then];B[fe])"), ["f5"]);
    assert_eq!(read("opening,moves\nf5d6,f5d6c3"), ["f5d6c3"]);
    assert_eq!(read_one("black,moves\n\"Ann\nLee\",f5").black.unwrap(), "Ann\nLee");
    assert_eq!(read("size,moves\n10,g6e7\nsize,moves\n8,f5"), ["g6e7", "f5"]);
    for (row, cause) in [
        ("2,", "no moves"),
        ("2,f5,d6", "more fields"),
        ("2,f5a1", "(a1)"),
        ("2,\"f5", "never closed"),
    ] {
        let games = read(format!("id,moves\n1,f5d6\n{row}\n"));
        assert!(games[1].starts_with("game 2: line 3: ") && games[1].contains(cause), "{games:?}");
    }
}

#[test]
fn json_gives_a_game_for_each_object() {
    let quest = r#"{"players":[{"name":"Ann"},{"name":"Zo\u00e9"}],
        "position":{"moves":[{"t":1,"m":"F5"},{"m":"d6"},{"t":0,"s":"LOSE:RESIGN"}]}}"#;
    let record = read_one(quest);
    assert_eq!((record.black.unwrap(), record.white.unwrap()), ("Ann".into(), "Zoé".into()));
    assert_eq!(read(format!("[\n{quest},\n{quest}]")), ["f5d6"; 2]);
    let lines = "{\"moves\":[\"f5\",\"d6\"]}\n{\"moves\":\"g6\",\"size\":10}\n{\"moves\":[\"f5\",\n\
                 {\"position\":\"-----OX--XO----- O\",\"legal\":[\"c1\"]}\n";
    assert_eq!(read(lines)[..2], ["f5d6", "g6"]);
    assert!(read(lines)[2].contains("JSON is damaged"));
    refused(r#"{"moves":[{"m":"f5"},{"m":"dd"}]}"#, "move 2: \"dd\" is not a move");
    refused(r#"{"moves":[{"m":"f5"},{"row":5,"col":3}]}"#, "move 2: ");
    refused(r#"{"moves":["f5",]}"#, "the JSON is damaged on line 1: trailing comma");
    assert_eq!(read("{\"id\":é}\n{\"moves\":\"f5\"}")[1], "f5");
    refused(r#"{"name":"Ann"}"#, "no \"moves\"");
}

/// The same fields as a table of one row, and as an object.
fn both(fields: &[(&str, &str)]) -> [String; 2] {
    let join = |part: &dyn Fn(&(&str, &str)) -> String| {
        fields.iter().map(part).collect::<Vec<_>>().join(",")
    };
    let csv = format!("{}\n{}\n", join(&|it| it.0.into()), join(&|it| it.1.into()));
    [csv, format!("{{{}}}", join(&|(name, value)| format!("{name:?}:{value:?}")))]
}

#[test]
fn every_field_of_moves_or_cells_fits_the_one_game() {
    let (position, then_d6) = (format!("{AFTER_F5} O"), format!("{AFTER_F5} O d6"));
    for (fields, game) in [
        (&[("position", &*position), ("moves", "d6")][..], &*then_d6),
        (&[("moves", "d6"), ("initialBoard", AFTER_F5), ("turn", "white")], &then_d6),
        (&[("whatever", &position), ("moves", "d6")], &then_d6),
        (&[("moves", "f5"), ("final_position", AFTER_F5)], "f5"),
        (&[("best_move", "d6"), ("position", &position)], &position),
        (&[("cells", AFTER_F5), ("side", "O"), ("move", "d6")], &position),
        (&[("board", &position), ("legal_moves", "f4 d6 f6")], &position),
        (&[("position", "f5d6"), ("moves", "c3")], "f5d6c3"),
        (&[("black", "Ann"), ("partie", TIGER)], TIGER),
        (&[("opening moves", "f5d6"), ("first_move", "f5"), ("kifu", TIGER)], TIGER),
        (&[("moves", TIGER), ("normalized_moves", "d3c5")], TIGER),
        (&[("moves", "f5d6"), ("note", "c3d3c4 is the Tiger")], "f5d6"),
        (&[("id", "c4"), ("move1", "f5"), ("move2", "d6"), ("move3", "c3")], "f5d6c3"),
    ] {
        both(fields).iter().for_each(|text| assert_eq!(read(text), [game], "{text}"));
    }
    for (fields, cause) in [
        (&[("moves", "f5d6c3"), ("rematch", "f5f6e6")][..], "not clear which is the game"),
        (&[("position", &position), ("moves", "c4d3")], "(c4)"),
        (&[("board", &position), ("turn", "black")], "white to move"),
        (&[("board", AFTER_F5), ("best_move", "d6")], "side to move"),
        (
            &[("board", &position), ("next_board", &position), ("state", "-----OX--XO----- X")],
            "does not pass",
        ),
        (&[("position", ""), ("best_move", "d3")], "no "),
        (&[("position", ""), ("move", "d3")], "no "),
        (&[("variant", "AntiOthello"), ("moves", "f5")], "anti game"),
        (&[("mine", "0x810000000"), ("theirs", "0x1008000000"), ("moves", "d3")], "bitboards"),
    ] {
        both(fields).iter().for_each(|text| refused(text, cause));
    }
}

#[test]
fn names_dates_and_results_are_kept() {
    let head = |record: &Record| {
        let result = record.recorded_result().map(|it| it.to_string());
        [&record.black, &record.white, &record.date, &result]
            .map(|it| it.clone().unwrap_or_default())
            .join("|")
    };
    for (fields, expected) in [
        (&[("blackPlayer", "12"), ("White name", "inf"), ("year", "2024")][..], "12|inf|2024|"),
        (
            &[("black", "1001"), ("white", "1002"), ("result", "B+R")],
            "1001|1002||black won on resignation",
        ),
        (&[("black", "33"), ("white", "31"), ("winner", "1")], "|||"),
        (&[("black", "Ann"), ("white", "Bob"), ("winner", "Bob")], "Ann|Bob||white won"),
        (
            &[("black_discs", "40"), ("white_discs", "24"), ("winner", "black")],
            "|||black won by 16",
        ),
        (
            &[("result", "white won by 4 on time"), ("created_at", "May")],
            "||May|white won by 4 on time",
        ),
    ] {
        for text in both(&[fields, &[("moves", "f5")]].concat()) {
            assert_eq!(head(&read_one(&text)), expected, "{text}");
        }
    }
    for players in [
        r#""players": {"white": "Bob", "black": {"name": "Ann", "rating": 1500}}"#,
        r#""players": [{"name": "Bob", "color": "W"}, {"name": "Ann", "rating": 1500}]"#,
        r#""game": {"black": {"name": "Ann", "elo": 1500}, "white": {"name": "Bob"}}"#,
    ] {
        let record = read_one(format!(r#"{{{players}, "moves": "f5"}}"#));
        assert_eq!((&*head(&record), record.black_rating.as_deref()), ("Ann|Bob||", Some("1500")));
    }
}

#[test]
fn a_hash_hides_no_row() {
    let table = "# Games\n# event,moves\n#1 Open,f5\n# a \"remark, here\n%,f5d6\n";
    assert_eq!(read(table), ["f5", "f5d6"]);
    assert!(read("id,moves\n1,f5\n#2,f5d6a1\n")[1].contains("(a1)"));
}

#[test]
fn json_may_list_its_games_under_a_key() {
    let listed = r#"{"size": 10, "event": "Cup", "data": {"games": [{"moves": "g6"}, "g6e7", ["g6", "e7"], 5]}}"#;
    assert_eq!(read(listed)[..3], ["g6", "g6e7", "g6e7"]);
    assert!(read(listed)[3].starts_with("game 4: "));
    assert_eq!(Reader::new(listed.as_bytes()).next().unwrap().unwrap().event.unwrap(), "Cup");
    let rows = r#"{"board": ["----", "-OX-", "-XO-", "----"], "current_player": "black", "history": ["b1"]}"#;
    assert_eq!(
        read_one(rows).game().position(),
        read_one("-----OX--XO----- X b1").game().position()
    );
    refused(r#"{"board": [[0,0,0,0],[0,2,1,0],[0,1,2,0],[0,0,0,0]], "moves": ["d3"]}"#, "digit");

    let moves =
        r#"{"moves": [{"move": "f5", "color": "black"}, {"move": "d6", "comment": "Usual"}]}"#;
    assert_eq!(read_one(moves).end().notes().comment, "Usual");
    refused(moves.replace("black", "white"), "move 1 (f5) is given to white");
}

#[test]
fn the_shape_of_a_file_hides_no_game() {
    let below = format!("Position: {AFTER_F5} O\nMoves: f4 e3");
    for (text, games) in [
        (
            r#"{"opening": "f5d6", "about": "After f5d6", "games": [{"moves": "f5d6c3"}]}"#,
            &["f5d6c3"][..],
        ),
        (r#"{"moves": "f5", "games": [{"moves": "f5f6"}]}"#, &["f5", "f5f6"]),
        (r#"{"a": {"moves": "f5d6"}, "b": {"moves": "f5d6c3"}}"#, &["f5d6", "f5d6c3"]),
        (r#"[{"move": "f5"}, {"move": "d6"}] [{"move": "c4"}]"#, &["f5d6", "c4"]),
        ("ply,move\n1,f5\n2,d6\n3,c3", &["f5d6c3"]),
        (
            "black,white,moves\nAnn,Bob,\nCy,Di,f5d6",
            &["game 1: line 2: the row has no moves", "f5d6"],
        ),
        (&below, &[&*format!("{AFTER_F5} O f4e3")]),
    ] {
        assert_eq!(read(text), games, "{text}");
    }
    refused(r#"{"move": "f5", "score": 1}"#, "has one move");
}
