//! Moves as people paste them: decorated, labelled and wrapped.

use std::io::{self, Read};

use xreversi_core::{BoardSize, Game, Opening};
use xreversi_formats::{Reader, Record};

use crate::{BEFORE_A_PASS, read, read_one, refused};

const TIGER: &str = "f5d6c3d3c4";

/// A game to its end, by moves that depend on `seed`.
pub fn whole_game(side: usize, seed: usize) -> Game {
    let mut game = Game::new(BoardSize::new(side).unwrap(), Opening::Modern);
    while let moves @ [_, ..] = &game.position().legal_moves().iter().collect::<Vec<_>>()[..] {
        game.play(moves[(seed + 7 * game.placements()) % moves.len()]).unwrap();
    }
    game
}

#[test]
fn decorations_and_labels_change_nothing() {
    for text in [
        "['f5', 'd6', 'c3', 'd3', 'c4']",
        "[\n  \"f5\",\n  \"d6\",\n  \"c3\",\n  \"d3\",\n  \"c4\"\n]",
        "[('f5', 'd6'), ('c3', 'd3'), ('c4',)]",
        "“f5d6c3d3c4”",
        "1. f5! d6?! 2. c3 d3?? 3. c4!!",
        "f5 -> d6 --> c3 → d3 / c4",
        "1\tf5\td6\n2\tc3\td3\n3\tc4",
        "| 1 | f5 | d6 |\n| 2 | c3 | d3 |\n| 3 | c4 |",
        "+f5-d6+c3-d3+c4: +08 10",
        "Ｆ５ｄ６　ｃ３、ｄ３、ｃ４",
        "f5d6\u{200b}c3d3\u{ad}c4",
        "\u{200e}f5 d6 c\u{200b}3 d3 c4",
        "17 f5d6c3d3c4",
        "17. f5d6c3d3c4",
        "Game #17: f5d6c3d3c4",
        "Game 17 f5 d6 c3 d3 c4",
        "Tiger = F5D6C3D3C4",
        "R2D2 - Bob | f5d6c3d3c4 | 33-31",
        "Tiger\tf5d6c3d3c4",
        "Best game: f5 d6 c3 d3 c4",
        "Ann,Bob,f5d6c3d3c4,1",
        "棋譜：f5d6c3d3c4",
        "Black: bot_v2\nDate: 2024-03-09T10:15:00Z\n--------\nMoves: f5d6\nc3d3c4\nBest move: e3\n--\nAnn",
        "Moves:\nf5d6c3d3c4\n\nLegal moves: b3 b5 f3",
        "See https://example.org/v2/a1b2?id=c3po&moves=f5%20d6%2Cc3+d3c4&move=3 for more",
        "https://example.org/view/f5d6c3d3c4",
        "https://example.org/#F5D6C3D3C4",
        "position startpos moves P@f4 P@d3 P@c6 P@d6 P@c5",
        "8/8/8/3pP3/3Pp3/8/8/8[PPpp] w - - 0 1 moves P@f4 P@d3 P@c6 P@d6 P@c5",
        "[Event \"?\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/8[Pp] w 0 1\"]\n1. P@f4 P@d3 2. P@c6 P@d6 3. P@c5",
        "[Event \"?\"]\n１. Ｆ５ Ｄ６ 2. c3 d3 3. c4 ½-½",
    ] {
        assert_eq!(read(text), [TIGER], "{text:?}");
    }
    assert_eq!(
        read("P@c5 P@c6 P@e3 P@b5 P@a5 P@a4 P@b7 P@a6 d4d4"),
        [format!("{BEFORE_A_PASS}pa")]
    );
}

#[test]
fn a_damaged_game_never_passes_as_a_shorter_one() {
    for (text, cause) in [
        ("f5 d6 (c3 d3)", "(c3"),
        ("f5 d6 ? d3", "d3"),
        ("f5 d6 с3", "с3"),
        ("f5 d6 c-3", "c-3"),
        ("['f5', 'd6', 'c']", "'c'"),
        ("f5pa", "move 2 (pass)"),
        ("Moves: f5dd6", "f5dd6"),
        ("Moves: ff5 d6 c3 d3", "ff5"),
        ("Moves: f5 d6 cc3", "cc3"),
        ("Moves: f6 d6 c3", "move 1 (f6)"),
        ("Last game: f6 d6 c3", "move 1 (f6)"),
        ("f5 oops d6: c4", "d6"),
        ("I think d3 is best", "d3"),
        ("https://example.org/?moves=f5d6c3dx", "looks like a move"),
        ("https://example.org/?opening=f5d6&moves=c3d3", "more than one"),
        ("f5d6\nc3a1\nc4", "line 2: move 4 (a1)"),
        ("f5d6\na1d3\nb3b4", "line 2: move 3 (a1)"),
        ("f5\nd6\nc3\nd3\ne6", "line 5: move 5 (e6)"),
        ("f5\nd6\ncc3\nd3\nc4", "line 3: move 3"),
        ("f5\nd6\nc3\nd", "line 4: move 4"),
        ("f5a1\nc3d3\nb3b4\ne6", "line 1: move 2 (a1)"),
        ("1. f5 d6\n2. e6 f6\n3. c4", "line 2: move 3 (e6)"),
        ("d6 c4 d3", "mirrored start"),
        ("e4d4g6e7", "if it is on 10x10"),
        ("Moves: l11 k12 j12", "if it is on 20x20"),
        ("37 43 18 19 26", "number"),
        ("37\n43\n18", "number"),
        ("8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1", "opposite colours"),
        ("Dear Ann,\nno game today.", "\"Dear Ann,\" is neither moves nor a position"),
    ] {
        refused(text, cause);
    }
    // Full-width squares in Shift_JIS, too few to show their encoding.
    refused(b"f5 d6 \x82\x83\x82\x52", "looks like a move");
    assert!(read("f5d6\nand then c3")[1].contains("looks like a move"));
    assert!(read("f5d6\n(;GM[2];B[fe])")[1].contains("this is SGF or GGF"));
}

#[test]
fn no_typing_error_cuts_a_game_short() {
    let moves = ["f5", "d6", "c3", "d3", "c4", "f4", "c5", "b3", "c2"];
    let wrapped = |width| moves.chunks(width).map(<[_]>::concat).collect::<Vec<_>>().join("\n");
    for game in [moves.concat(), moves.join(" "), wrapped(1), wrapped(2), wrapped(4)] {
        for at in (0..game.len() - 3).filter(|&at| game.as_bytes()[at].is_ascii_alphanumeric()) {
            let (before, after) = game.split_at(at);
            let typed =
                ["", "x", "0", "l", "?", " ", "é"].map(|c| format!("{before}{c}{}", &after[1..]));
            for text in typed.into_iter().chain([format!("{before}x{after}")]) {
                for (label, end) in [("", ""), ("Hello\nMoves: ", "\nBye")] {
                    let text = format!("{label}{text}{end}");
                    let games: Result<Vec<_>, _> = Reader::new(text.as_bytes()).collect();
                    assert!(games.is_err(), "{text:?} gives {:?}", read(&text));
                }
            }
        }
    }
}

#[test]
fn a_game_may_be_wrapped_anywhere() {
    for (side, seed) in [(8, 0), (8, 1), (8, 2), (10, 3), (16, 4)] {
        let game = whole_game(side, seed);
        let names: Vec<_> = game.moves().iter().filter_map(|m| m.square()).collect();
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        let numbered = names.chunks(2).zip(1..).map(|(pair, n)| format!("{n}. {}", pair.join(" ")));
        let numbered = numbered.collect::<Vec<_>>().join(" ");
        let words: Vec<_> = numbered.split(' ').collect();
        for width in [1, 2, 3, 5, 8, 13, 40] {
            let together = game.transcript();
            let cut = together.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
            for text in [
                cut.collect::<Vec<_>>().join("\n"),
                names.chunks(width).map(|line| line.join(" ") + "\n\n").collect(),
                words.chunks(width).map(|line| line.join(" ") + "\n").collect(),
            ] {
                let twice = format!("// {side}x{side}\n{text}\n{text}");
                assert_eq!(read(twice), [together.as_str(); 2], "{text:?}");
            }
        }
    }
}

#[test]
fn lines_that_are_all_games_stay_apart() {
    assert_eq!(read("f5d6\nc4\nf5"), ["f5d6", "c4", "f5"]);
    assert_eq!(read("f5d6\nc4\nd3\nc3"), ["f5d6c4d3c3"]);
    assert_eq!(read("f5d6\nc3\n\nf5f6\nf7"), ["f5d6c3", "f5f6f7"]);
    assert_eq!(read("1. f5d6\n2. f5f6\n3. d3c5f6"), ["f5d6", "f5f6", "d3c5f6"]);
    assert_eq!(read("7. f5 d6 c3\n8. d3 c5"), ["f5d6c3", "d3c5"]);
    assert_eq!(read("f5d6c3d3\n3. c4\nf5"), [TIGER, "f5"]);
    assert_eq!(read("Tiger\nf5d6\nCow\nf5f6"), ["f5d6", "f5f6"]);
    assert_eq!(read("f5d6\nTiger\nf5f6\nCow"), ["f5d6", "f5f6"]);
    for damaged in ["a1", "f5a1", "nonsense", "zz9"] {
        let games = read(format!("f5d6\n{damaged}\nf5f6"));
        assert!(games.len() == 3 && games[1].starts_with("game 2: line 2: "), "{games:?}");
    }
}

#[test]
fn a_long_game_from_the_mirrored_start_is_read() {
    let game = read_one("e3d3c4b3c5e6c2f3c3b4").game();
    let start = "---------------------------XO------OX--------------------------- X";
    assert_eq!(game.transcript(), format!("{start} e3d3c4b3c5e6c2f3c3b4"));
}

#[test]
fn line_by_line_nothing_past_a_game_is_waited_for() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the answer waits for more input")
        }
    }
    let position = "-----OX--XO----- X";
    let lines = [
        ("f5\n", true),
        ("f5d6\r\n", true),
        ("ｆ５ d6 Perpendicular\n", true),
        (&format!("{position}\n"), true),
        (&format!("{position}; B1:+2;\n"), true),
        (&format!("{} O\n", "-".repeat(64)), true),
        (&format!("{}XO X\n", "-".repeat(61)), false),
        ("c3d3\n", false),
        ("f5a1\n", false),
    ];
    for (first, _) in lines {
        for (second, is_game) in lines {
            let text = format!("{first}{second}");
            let mut games = Reader::new(text.as_bytes().chain(Silent)).line_by_line();
            assert_eq!(games.nth(1).unwrap().is_ok(), is_game, "{text:?}");
        }
        Reader::new(first.as_bytes().chain(Silent)).line_by_line().next().unwrap().ok();
    }
    let numbered = Reader::new(&b"1. f5 d6\n2. c3\nd3 3. c4\nf5"[..]).line_by_line();
    assert_eq!(
        numbered.map(|game| game.unwrap().game().transcript()).collect::<Vec<_>>(),
        [TIGER, "f5"]
    );
}

#[test]
fn nothing_that_holds_moves_or_cells_is_passed_over() {
    let board = "-----OX--XO----- O";
    for (text, games) in [
        ("#1 f5d6c3\n#2 Open,Cy,Di,f5f6e6\n#3 is lost".into(), &["f5d6c3", "f5f6e6"][..]),
        ("Tiger (e2) = f5d6c3\nF6 branch | f5f6".into(), &["f5d6c3", "f5f6"]),
        (format!("1;{};the position; a move;\n2;{0};;", board.replace(' ', ";")), &[board; 2]),
    ] {
        assert_eq!(read(&text), games, "{text}");
    }
    for other in ["(;GM[2];B[fe])", "[Event \"a\"]\n1. f5 *", "{\"moves\":\"f5\"}"] {
        for stray in ["Ann: f5d6c3".into(), format!("Problem 1: {board}")] {
            for text in [format!("{stray}\n{other}"), format!("{other}\n\n{stray}\n\n{other}")] {
                assert!(Reader::new(text.as_bytes()).any(|game| game.is_err()), "{text}");
            }
            assert_eq!(read(format!("# {stray}\n{other}")), ["f5"]);
        }
    }
    for text in [format!("#{board}"), "// f5d6".into(), "...".into()] {
        assert!(text.parse::<Record>().unwrap_err().to_string().contains("no game in"), "{text}");
    }
    refused("0000000810000000 0000001008000000", "hexadecimal bitboards");
}

#[test]
fn the_details_of_a_message_go_into_its_record() {
    let details = "Black: Ann\nWhite: Bob\nDate: 2024-03-09\nResult: 0-1";
    for text in [format!("{details}\nMoves: f5d6"), format!("f5d6\n{details}")] {
        let record = read_one(text);
        assert_eq!(
            [&record.black, &record.date].map(|it| it.as_deref().unwrap()),
            ["Ann", "2024-03-09"]
        );
        assert_eq!(record.result().unwrap().to_string(), "white won");
    }
    // Between two games they could be either's.
    let games = Record::all_from_text("f5d6\n\nBlack: Ann\n\nf5f6", BoardSize::STANDARD).unwrap();
    assert!(games.iter().all(|game| game.black.is_none()));
    refused("Variant: anti\nf5d6", "anti game");
}
