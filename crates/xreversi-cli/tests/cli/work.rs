//! No command destroys work.

use std::fs;
use std::process::{Command, Stdio};

use crate::folder::Folder;
use crate::wait_until;

const NAMED: &str = "(;GM[2]PB[Ann];B[fe];W[df])\n(;GM[2];B[fe];W[ff])\n";
const MATCH: &str = "xreversi match greedy random --size 4 --games 2 --out";

#[track_caller]
fn is_kept(folder: &Folder, name: &str, command: &str, cause: &str) {
    let before = fs::read(folder.path(name)).unwrap();
    let run = folder.shell(command);
    run.fails_with(1, cause);
    assert!(run.out.is_empty() && fs::read(folder.path(name)).unwrap() == before, "{command}");
}

#[test]
fn books_and_matches_are_replaced_only_by_force() {
    let folder = Folder::new();
    let make =
        "xreversi book build ours --depth 0 --positions 2; xreversi book export ours --out edax";
    folder.shell(&format!("{make}; {MATCH} m.sgf; {MATCH} m.ggf")).success();
    for writer in [
        "xreversi convert --game f5 --to sgf --out",
        "xreversi analyze --game f5d6 --depth 1 --book ours --svg",
        "xreversi book export --out",
        MATCH,
    ] {
        for (name, loss) in
            [("ours", "book"), ("edax", "book"), ("m.sgf", "match"), ("m.ggf", "match")]
        {
            is_kept(&folder, name, &format!("{writer} {name}"), &format!("{loss} in it"));
            folder
                .shell(&format!("cp {name} copy; {writer} copy --force; ! cmp -s {name} copy"))
                .success();
        }
    }
    folder.shell(&format!("{MATCH} m.txt")).success();
    is_kept(&folder, "m.txt", &format!("{MATCH} m.txt"), "the games in it");
}

#[test]
fn a_file_is_not_replaced_by_a_poorer_copy_of_itself() {
    let folder = Folder::new();
    let inputs = [
        "X k",
        "X - <k",
        "cat k | X -",
        "gzip <k | X",
        "cat other k | X /dev/stdin",
        r#"X --game "$(cat k)""#,
    ];
    for input in inputs {
        for (damage, options, loss) in [
            ("", "--to transcript", "the players of a game"),
            ("", "--to sgf --ply 1", "a part of a game"),
            ("", "--to sgf --index 2", "passed over"),
            ("(;GM[2];B[aa])", "--to sgf --keep-going", "left as it was"),
        ] {
            fs::write(folder.path("k"), format!("{NAMED}{damage}")).unwrap();
            fs::write(folder.path("other"), "(;GM[2];B[dc])").unwrap();
            let command = format!("{} {options} --out k", input.replace('X', "xreversi convert"));
            let is_read = damage.is_empty() || !input.contains("--game");
            is_kept(
                &folder,
                "k",
                &command,
                if is_read && !damage.is_empty() { "passed over;" } else { loss },
            );
        }
    }
    fs::write(folder.path("k"), NAMED).unwrap();
    let lossless = "xreversi convert k --to pgn --out k; cat k | xreversi convert --to ggf --out k";
    let elsewhere = "cp k b; xreversi convert k --to obf --out b; cat k | xreversi convert --to transcript --out b";
    folder
        .shell(&format!(
            "{lossless}; {elsewhere}; xreversi convert k --to transcript --out k --force"
        ))
        .success();
    assert_eq!([folder.read("k"), folder.read("b")], ["f5d6\nf5f6\n"; 2]);
}

#[test]
fn text_outside_the_games_is_not_lost_from_its_own_file() {
    let folder = Folder::new();
    let (sgf, pgn) = ("(;GM[2];B[fe])\n", "[Event \"a\"]\n\n1. f5 *\n\n");
    for text in [
        format!("My games\n{sgf}"),
        format!("{sgf}覚え書き\n{sgf}"),
        format!("{sgf}The end\n"),
        format!("{pgn}A remark\n\n{pgn}"),
        format!("{pgn}% The end\n"),
    ] {
        fs::write(folder.path("k"), text).unwrap();
        for input in ["xreversi convert k", "cat k | xreversi convert"] {
            is_kept(&folder, "k", &format!("{input} --to sgf --out k"), "text outside the games");
        }
        folder.shell("echo c4 >b; xreversi convert k --to sgf --out b; cp k c").success();
        folder.shell("xreversi convert b --to sgf --out c").success();
        folder.shell("xreversi convert k --to sgf --out k --force").success();
    }
    fs::write(folder.path("k"), format!("1 {sgf}\n1 {sgf}")).unwrap();
    folder.shell("xreversi convert k --to sgf --out k").success();
}

#[test]
fn a_file_is_claimed_from_the_start_and_through_its_replacement() {
    // The engine waits for a line on the pipe before each game but the first few.
    let engine = "echo >>started; [ $(wc -l <started) -le $1 ] || read -r go <gate; exec \"$XREVERSI\" gtp --player greedy";
    for (games_before, resume) in [(0, "--resume"), (0, "--force"), (2, "--resume"), (2, "--force")]
    {
        let folder = Folder::new();
        fs::write(folder.path("engine"), engine).unwrap();
        folder.shell("mkfifo gate; touch started").success();
        let mut running = Command::new(env!("CARGO_BIN_EXE_xreversi"))
            .args(["match", "random", &format!("gtp:sh engine {games_before}"), resume])
            .args("--size 4 --games 4 --threads 1 --timeout 1h --out m.sgf".split(' '))
            .env("XREVERSI", env!("CARGO_BIN_EXE_xreversi"))
            .current_dir(folder.path("."))
            .stderr(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| folder.read("started").len() > games_before);
        for other in [
            format!("{MATCH} m.sgf --force"),
            format!("{MATCH} m.sgf --resume"),
            "xreversi convert --game f5 --to sgf --force --out m.sgf".into(),
            "xreversi book build m.sgf".into(),
        ] {
            is_kept(&folder, "m.sgf", &other, "still running");
        }
        folder.shell(&format!("kill {}", running.id())).success();
        running.wait().unwrap();
        assert_eq!(folder.path("m.sgf").exists(), games_before > 0);
    }
}
