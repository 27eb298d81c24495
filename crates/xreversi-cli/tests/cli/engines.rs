//! Other programs as players: ourselves, shell scripts that misbehave, and GRhino.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;
use xreversi_core::{Game, Move};

use crate::{Run, run, run_args, wait_until};

const OURSELVES: &str = env!("CARGO_BIN_EXE_xreversi");

fn play(engine: &str, options: &str) -> Run {
    let args = ["match", "rated", engine, "--json", "--seed", "1"];
    run_args(&args.into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(), "")
}

fn games_and_forfeits(result: Value) -> [u64; 2] {
    ["games", "forfeits"].map(|key| result[key].as_u64().unwrap())
}

/// A GTP engine that does `genmove` by running `script`, and agrees to everything else.
fn scripted(script: &str) -> String {
    format!(
        r#"gtp:sh -c 'while read c rest; do case $c in genmove) {script};; *) printf "=\n\n";; esac; done'"#
    )
}

/// Waits a little, since a killed process takes a moment to go.
#[track_caller]
fn assert_gone(pid: &str) {
    let is_alive = || {
        let state =
            Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap().stdout;
        !state.is_empty() && !state.starts_with(b"Z")
    };
    wait_until(|| !is_alive());
}

#[test]
fn we_can_play_ourselves_over_both_protocols() {
    for protocol in ["gtp", "nboard"] {
        let engine = format!("{protocol}:'{OURSELVES}' {protocol} --player random");
        for options in [
            "--size 4",
            "--size 16",
            "--size 6 --opening original",
            "--size 6 --opening original --random-moves 0",
        ] {
            let result = play(&engine, &format!("--games 8 {options}")).object();
            assert_eq!(games_and_forfeits(result), [8, 0], "{protocol} {options}");
        }
        let end =
            run_args(&["play", "--black", &engine, "--white", &engine, "--json"], "").object();
        assert_eq!(end["over"], true);
    }
}

#[test]
fn an_engine_that_fails_forfeits_with_the_cause() {
    for (engine, cause) in [
        (
            scripted("echo out of memory >&2; exit 3"),
            "the engine ended (exit status: 3): out of memory",
        ),
        (scripted(r#"printf "= d4\n\n""#), "(d4) is not legal: the square is taken"),
        (scripted(r#"printf "= pass\n\n""#), "(pass) is not legal"),
        (scripted(r#"printf "= resign\n\n""#), "the engine resigned"),
        (scripted(r#"printf "? \033[2Jno\n\n""#), "the engine answered \"? ␛[2Jno\" to \"genmove"),
        (scripted("yes"), "no answer in 1s"),
        ("nboard:sleep 600".into(), "no answer in 1s"),
        ("nboard:true".into(), "the engine ended"),
    ] {
        // An engine that does answer may take as long as the machine makes it.
        let timeout = if cause.starts_with("no answer") { "1s" } else { "10m" };
        let run = play(&engine, &format!("--games 2 --timeout {timeout} --threads 2"));
        assert!(run.err.starts_with("game 1: ") && run.err.contains(cause), "{}", run.err);
        assert_eq!(games_and_forfeits(run.object()), [2, 2]);
    }
}

#[test]
fn an_engine_that_takes_only_moves_is_sent_what_moves_can_reach() {
    // It always answers d3. The second start is shown to it turned by a quarter.
    let engine = scripted(r#"printf "= d3\n\n""#);
    let best = |game: &str| run_args(&["best", "--player", &engine, "--json", "--game", game], "");
    assert_eq!(best("e4d4d5e5").object()["move"], "d3");
    assert_eq!(best("d4e4e5d5").object()["move"], "c5");
    best("d4d5e4e5").fails_with(1, "no moves from the modern start lead here");
}

#[test]
fn a_time_limit_that_an_engine_cannot_take_is_reported_once() {
    let run = play(&scripted(r#"printf "= resign\n\n""#), "--games 4 --time 2s");
    let warnings: Vec<_> =
        run.err.lines().filter(|line| line.starts_with("warning: gtp:")).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("no time commands"), "{}", run.err);
}

#[test]
fn our_engine_answers_a_script_in_full() {
    // The search has to run to its depth, though the input ends long before.
    let out = run("nboard --threads 1", "set depth 6\nmove F5\ngo\nquit\n").success();
    assert!(out.lines().any(|line| line.starts_with("search ") && line.ends_with(" 6")), "{out}");
}

#[test]
#[cfg(target_os = "linux")]
fn our_engine_stops_searching_when_its_gui_has_gone() {
    let mut command = Command::new(OURSELVES);
    command.args(["gtp", "--threads", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    input.write_all(b"time_settings 0 100000 1\ngenmove b\n").unwrap();
    assert_eq!(BufReader::new(output).lines().take(2).flatten().collect::<Vec<_>>(), ["=", ""]);
    drop(input);
    assert_gone(&child.id().to_string());
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_command_is_never_given_to_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("made");
    assert_eq!(
        games_and_forfeits(
            play(&format!("gtp:true ; touch '{}'", path.display()), "--games 1").object()
        ),
        [1, 1]
    );
    assert!(!path.exists());
    play("gtp:no-such-engine -l 3", "").fails_with(1, "cannot start no-such-engine: ");
    play("gtp:'open", "").fails_with(2, "quote that is not closed");
    run("best --player nboard:", "").fails_with(2, "is empty");
}

#[test]
fn no_process_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let pid_file = folder.path().join("pid");
    let pid = || fs::read_to_string(&pid_file).unwrap_or_default();
    let hangs = scripted(&format!(r#"sleep 600 & echo $! > "{}"; wait"#, pid_file.display()));
    // On a busy machine, the time may be up before the engine has got as far as hanging.
    let has_hung = (0..10).any(|doublings| {
        let options = format!("--games 1 --timeout {}ms", 500 << doublings);
        assert_eq!(games_and_forfeits(play(&hangs, &options).object()), [1, 1]);
        pid().ends_with('\n')
    });
    assert!(has_hung);
    assert_gone(&pid());

    fs::remove_file(&pid_file).unwrap();
    let mut command = Command::new(OURSELVES);
    command
        .args(["match", "rated", &hangs, "--games", "1", "--out"])
        .arg(folder.path().join("games"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| pid().ends_with('\n'));
    Command::new("kill").arg(child.id().to_string()).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_gone(&pid());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
#[ignore = "needs Debian's grhino package"]
fn whole_games_against_grhino() {
    const GRHINO: &str = "gtp:/usr/games/gtp-rhino -l 1 -b 0";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    for start in ["", "--opening original", "--game c4c3e6b4a4a5b2a3 --random-moves 0"] {
        let run = play(GRHINO, &format!("--games 6 {start} --force --out {}", path.display()));
        assert!(!run.err.contains("forfeits"), "{}", run.err);
        assert_eq!(games_and_forfeits(run.object()), [6, 0]);
    }
    // In the last match black had to pass at once: GRhino in three games, and we in the others.
    let games: Vec<Game> =
        fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    assert!(
        games.len() == 6
            && games.iter().all(|game| game.moves()[8] == Move::Pass && game.outcome().is_some())
    );
}
