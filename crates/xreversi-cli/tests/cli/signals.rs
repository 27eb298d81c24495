//! Ctrl-C, a hang-up and `kill`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::folder::Folder;
use crate::wait_until;

const OURSELVES: &str = env!("CARGO_BIN_EXE_xreversi");

/// Ignores only the signals that are named, whatever the tests were started to ignore.
fn xreversi(ignoring: &[&str]) -> Command {
    let mut command = Command::new("env");
    command.arg("--default-signal=HUP,INT,TERM");
    command.args(ignoring.iter().map(|name| format!("--ignore-signal={name}")));
    command.arg(OURSELVES).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn send(signal: &str, child: &Child) {
    assert!(
        Command::new("kill")
            .args(["-s", signal, &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

/// A match that has played `games` games, and waits for an engine that never answers.
fn stuck_match(folder: &Folder, games: usize, ignoring: &[&str], options: &[&str]) -> Child {
    let engine = format!(
        "echo >>starts; [ $(wc -l <starts) -le {games} ] && exec '{OURSELVES}' gtp --player random
         echo >stuck; while read -r line; do :; done"
    );
    fs::write(folder.path("engine"), engine).unwrap();
    let mut command = xreversi(ignoring);
    command.args(["match", "greedy", "gtp:sh engine", "--size", "4", "--threads", "1"]);
    command.args(["--timeout", "1h", "--out", "games"]).args(options).current_dir(folder.path(""));
    let child = command.spawn().unwrap();
    wait_until(|| folder.path("stuck").exists());
    child
}

/// The signal that it died by, and what it printed.
fn end_of(child: Child) -> (Option<i32>, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.signal(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn an_interrupted_match_keeps_its_pairs_and_gives_their_standing() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let folder = Folder::new();
        let child = stuck_match(&folder, 5, &[], &["--json"]);
        send(name, &child);
        let (signal, out) = end_of(child);
        let standing: Value = serde_json::from_str(&out).unwrap();
        let games = folder.shell("xreversi show games --json").objects();
        let is_won = |game: &&Value| {
            game["winner"].as_str().is_some_and(|side| game[format!("{side}_player")] == "greedy")
        };
        assert_eq!((signal, games.len()), (Some(number), 4));
        assert_eq!(standing["games"], 4);
        assert_eq!(standing["wins"], games.iter().filter(is_won).count());
    }
}

#[test]
fn a_killed_match_keeps_its_pairs_and_only_then_can_be_resumed() {
    let folder = Folder::new();
    let child = stuck_match(&folder, 3, &[], &[]);
    let resume = "rm -f starts; xreversi match greedy 'gtp:sh engine' --size 4 --games 4 --out games --resume --json";
    folder.shell(resume).fails_with(1, "a command that is still running");
    send("KILL", &child);
    assert_eq!(end_of(child), (Some(9), String::new()));
    assert_eq!(folder.shell("xreversi show games --json").objects().len(), 2);
    let kept = folder.read("games");
    assert_eq!(folder.shell(resume).object()["games"], 4);
    assert!(folder.read("games").starts_with(&kept));
}

#[test]
fn a_match_that_ends_before_its_first_pair_leaves_the_old_file_and_nothing_else() {
    let no_games = "greedy against gtp:sh engine: +0 =0 -0, 50.0%, Elo +0 (-inf to +inf)\n";
    for (signal, printed) in [("INT", no_games), ("KILL", "")] {
        let folder = Folder::new();
        fs::write(folder.path("games"), "old").unwrap();
        let child = stuck_match(&folder, 1, &[], &[]);
        send(signal, &child);
        assert_eq!(end_of(child).1, printed);
        assert_eq!(folder.read("games"), "old");
        assert_eq!(folder.names(), ["engine", "games", "starts", "stuck"]);
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    // As under `nohup`, and in the background of a script.
    for (ignored, last, number) in [("HUP", "INT", 2), ("INT", "TERM", 15)] {
        let folder = Folder::new();
        let child = stuck_match(&folder, 0, &[ignored], &[]);
        send(ignored, &child);
        send(last, &child);
        let (signal, out) = end_of(child);
        assert!(signal == Some(number) && out.contains("+0 =0 -0"), "{signal:?} {out}");
    }
}

#[test]
fn ctrl_c_ends_a_solve_with_how_far_it_got() {
    let games = format!("-----OX--XO----- X\n{}", xreversi_core::Position::new(xreversi_core::S20));
    let mut child = xreversi(&[]).args(["solve", "--game", &games]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("-10, a loss"));
    // Only the second search takes processor time, so once some has gone it is under way.
    let ticks = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        stat.rsplit(") ").next().unwrap().split(' ').nth(11).unwrap().parse().unwrap()
    };
    let before = ticks();
    wait_until(|| ticks() > before + 5);
    send("INT", &child);
    assert!(lines.next().unwrap().contains("is not solved"));
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}
