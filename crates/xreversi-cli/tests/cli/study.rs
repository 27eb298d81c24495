//! Lists, the explorer, books, and variations through `convert`.

use std::fs;

use serde_json::json;

use crate::folder::Folder;
use crate::{column, run, run_args};

const GAMES: &str =
    "(;GM[2]PB[Ann]PW[Bob]EV[Open]DT[2004]RE[B+R];B[fe];W[df];B[cc];W[dc];B[cd];W[fd])
(;GM[2]PB[Zoé]PW[Ann]EV[Cup]DT[2005-01-02]RE[0];B[dc];W[ce];B[ef];W[fe];B[ff];W[ec])
(;GM[2]PB[Bob]PW[Zoé\u{1b}]RE[W+4];B[fe];W[ff])";

#[test]
fn show_lists_and_finds_games_under_their_own_numbers() {
    insta::assert_snapshot!(run("show - --list", GAMES).success());
    let found = |query| {
        column(
            &run_args(&["show", "-", "--list", "--json", "--find", query], GAMES).objects(),
            "index",
        )
    };
    assert_eq!(["ZOE", "ann 2005", "1999"].map(found), [json!([2, 3]), json!([2]), json!([])]);
}

#[test]
fn show_names_an_opening_after_any_first_move_and_reads_its_own_output() {
    let games = "f5d6c3d3c4\nd3c5f6f5e6\nc4e3f6e6f5\ne6f4c3c4d3\nf5d6c3d3\n";
    let names = column(&run("show - --json", games).objects(), "opening");
    assert_eq!(names, json!(["Tiger", "Tiger", "Tiger", "Tiger", null]));
    let shown = run("show --game f5f6e6f4e3c5c4", "").success();
    assert!(shown.starts_with("Opening: Rose-v-Toth\n"));
    assert_eq!(run("show - --json", shown).objects()[0]["opening"], "Rose-v-Toth");
}

#[test]
fn explore_counts_the_games_of_its_files_and_not_the_one_that_asks() {
    let row = json!({"move": "f4", "games": 2, "black_wins": 1, "white_wins": 0, "draws": 1});
    assert_eq!(run("explore - --json --game f5d6c3d3c4", GAMES).object(), row);
    assert_eq!(run("explore - --json --game f5d6c3d3c4f4 --ply 5", GAMES).object(), row);
    assert_eq!(run("explore - --json --find zoe", GAMES).object()["games"], 2);
    assert_eq!(
        column(&run("explore - --json --list --game c4c3", GAMES).objects(), "index"),
        json!([3])
    );
    assert_eq!(run("explore - --json", "// 10x10\ng6e7\n").object()["move"], "g6");
    insta::assert_snapshot!(run("explore - --game f5", GAMES).success());
    run("explore --game f5", "").fails_with(2, "FILE");
}

#[test]
fn convert_keeps_a_tree_in_sgf_and_warns_of_it_elsewhere() {
    let tree = "(;GM[2];B[fe]C[Usual](;W[df];B[cc](;W[dc])(;W[ge]C[Ganglion]))(;W[ff]))";
    let kept = run("convert - --to sgf", tree);
    assert!(
        kept.err.is_empty()
            && kept.out.ends_with(
                ";B[fe]C[Usual]\n(;W[df];B[cc]\n(;W[dc])\n(;W[ge]C[Ganglion]))\n(;W[ff]))\n"
            )
    );
    assert!(run("convert - --to sgf --ply 2", tree).out.ends_with("\n(;W[df])\n(;W[ff]))\n"));
    run("convert - --to ggf", tree).fails_with(0, "variations");
}

#[test]
fn a_book_is_built_in_steps_shown_played_from_and_exported() {
    let folder = Folder::new();
    let built = folder.shell(
        "for n in 5 9 9; do xreversi book build b --positions $n --depth 1 --json; done
         xreversi book export b --out book.dat --json",
    );
    let built = built.objects();
    assert_eq!(
        (column(&built, "positions"), column(&built, "added")),
        (json!([5, 9, 9, 9]), json!([5, 4, 0, null]))
    );
    for book in ["b", "book.dat", "- < b"] {
        let moves = folder.shell(&format!("xreversi book show --json {book}")).objects();
        assert_eq!(column(&moves, "move"), json!(["d3", "c4", "f5", "e6"]));
    }
    let best =
        |options| folder.shell(&format!("xreversi best --game f5 --depth 1 {options}")).success();
    assert!(best("--book b").contains("from the book") && !best("").contains("book"));
    assert!(!best("--player level:9 --book none").contains("book"));

    folder.shell("xreversi book build ten --size 10 --positions 2 --depth 1").success();
    assert_eq!(folder.shell("xreversi book show ten --game g6 --json").objects().len(), 3);
    folder.shell("xreversi book export ten --out no.dat").fails_with(1, "only 8x8");
    run("book show --size 12", "").fails_with(1, "no built-in book for 12x12");
    assert!(run("book show --json --game c4c3e6b4a4a5b2", "").objects().is_empty());
}

#[test]
fn nothing_but_a_book_of_ours_is_written_over() {
    let folder = Folder::new();
    folder
        .shell("echo f5d6 > games; xreversi book export --out book.dat; cp book.dat copy")
        .success();
    folder.shell("xreversi book build games").fails_with(1, "games: this is not an opening book");
    folder.shell("xreversi book build book.dat").fails_with(1, "only Edax can add to it");
    folder.shell("xreversi book export book.dat --out book.dat").fails_with(1, "also the input");
    assert_eq!(folder.read("games"), "f5d6\n");
    assert_eq!(fs::read(folder.path("book.dat")).unwrap(), fs::read(folder.path("copy")).unwrap());
}

#[test]
fn nboard_gets_book_lines_from_a_player_that_has_a_book() {
    for (options, word) in
        [("--book built-in", "book"), ("--player level:8 --seed 1", "book"), ("", "search")]
    {
        let out = run(&format!("nboard --depth 1 {options}"), "move f5\nhint 2\n").success();
        assert_eq!(
            out.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>(),
            [word; 2]
        );
    }
}
