//! `convert`, `match --out`, and reading any format in any command.

use std::fs;

use crate::{run, run_args};

const THREE_GAMES: &str = "f5d6\nf5a1\nf5f6\n";

#[test]
fn every_command_takes_every_format() {
    for format in ["transcript", "obf", "ggf", "sgf", "pgn"] {
        let text = run(&format!("convert --to {format} --game f5d6c3"), "").success();
        assert_eq!(run("perft - --depth 1 --json", text.clone()).object()["leaves"], 4, "{text}");
        assert_eq!(run_args(&["show", "--json", "--game", &text], "").object()["black"], 5);
    }
}

#[test]
fn a_transcript_writes_back_unchanged() {
    let moves = "f7e7d8g8f8e8f9e10d4e4d3e3f2e2d2e1h9i10h8i8j8\n";
    assert_eq!(run("convert - --to transcript --size 10", moves).success(), moves);
    let sgf = run("convert - --to sgf --size 10", moves).success();
    assert_eq!(run("convert - --to transcript", sgf).success(), format!("// 10x10\n{moves}"));
}

#[test]
fn what_is_dropped_is_warned_of_once() {
    let run = run("convert - --to transcript --handicap black:3", "f5\nf5");
    assert_eq!(
        (run.status, &*run.out, &*run.err),
        (0, "f5\nf5\n", "warning: writing transcript drops the handicap\n")
    );
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let convert = |args: &[&str], input| {
        run_args(&[&["convert", "--out", path.to_str().unwrap()], args].concat(), input)
    };
    fs::write(&path, THREE_GAMES).unwrap();
    convert(&["-", "--to", "sgf"], THREE_GAMES)
        .fails_with(1, "standard input: game 2: line 2: move 2 (a1) is not legal");
    convert(&["--to", "pgn", "--size", "10"], "").fails_with(1, "pgn cannot hold a game on 10x10");
    convert(&[path.to_str().unwrap(), "--to", "sgf", "--keep-going"], "")
        .fails_with(1, "would lose the games that were passed over");
    assert_eq!(fs::read_to_string(&path).unwrap(), THREE_GAMES);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    assert_eq!(convert(&["-", "--to", "transcript", "--json"], "F5").object()["games"], 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "f5\n");
    run("convert --to sgf --out no/such/folder", "")
        .fails_with(1, "cannot write to no/such/folder");
}

#[test]
fn keep_going_does_the_rest_and_still_fails() {
    let run = run("convert no-such-file - --to transcript --keep-going", THREE_GAMES);
    run.fails_with(1, "game 2: line 2: move 2 (a1)");
    assert_eq!((&*run.out, run.err.matches("error: ").count()), ("f5d6\nf5f6\n", 2));
}

#[test]
fn names_cannot_command_the_terminal() {
    let sgf = "(;GM[2]PB[Ann\u{1b}[2J\u{9b}]RE[B+R];B[fe])";
    assert!(
        run("show -", sgf)
            .success()
            .starts_with("Black: Ann␛[2J\u{fffd}\nRecorded result: black won on resignation\n")
    );
    assert_eq!(run("show - --json", sgf).object()["black_player"], "Ann␛[2J\u{fffd}");
    run("show \u{1b}c", "").fails_with(1, "␛c: ");
}

#[test]
fn a_match_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("games", "(;GM[2]"), ("games.GGF", "(;GM[Othello]")] {
        let path = folder.path().join(name);
        let path = path.to_str().unwrap();
        run_args(&["match", "rated", "random", "--games", "3", "--size", "6", "--out", path], "")
            .success();
        assert!(fs::read_to_string(path).unwrap().starts_with(start));
        let games = run_args(&["show", "--json", path], "").objects();
        assert!(games.iter().map(|game| &game["black_player"]).eq(["rated", "random", "rated"]));
        assert!(games.iter().all(|game| game["over"] == true && game["result"].is_string()));
    }
}

#[test]
fn with_no_input_a_pipe_is_read() {
    assert_eq!(run("convert --to transcript", "F5 D6").success(), "f5d6\n");
    assert_eq!(run("convert --to transcript --size 10", "G6").success(), "g6\n");
    assert_eq!(run("convert --to obf --size 4", "").success(), "-----OX--XO----- X;\n");
    assert!(run("convert --to sgf --opening original", "f5").success().contains("XRO[original]"));
    run("convert --to sgf", "").fails_with(1, "standard input: it holds no games");
    run_args(&["show", "--game", "#----OX--XO----- X"], "").fails_with(1, "there is no game in");
}

#[test]
fn explore_finds_its_position_in_a_pipe() {
    let games = "f5d6c3\nf5f6e6\nf5d6c5\n";
    let moves = run("explore - --index 3 --ply 2 --json", games).objects();
    assert_eq!(crate::column(&moves, "games"), serde_json::json!([1, 1]));
}

#[test]
fn a_game_is_turned_and_mirrored() {
    let turned = |name| {
        crate::run(&format!("convert --game f5d6 --to transcript --symmetry {name}"), "").success()
    };
    assert_eq!([turned("rotate-180"), turned("transpose")], ["c4e3\n", "e6f4\n"]);
    let shown = crate::run("show - --json", turned("rotate-90")).object();
    assert_eq!(
        shown["position"],
        crate::run("show --game f5d6 --json --symmetry rotate-90", "").object()["position"]
    );
    crate::run("show --symmetry sideways", "").fails_with(2, "mirror-left-right");
}
