//! `show`, `best`, `perft`, `playouts` and `match`, and the options that they share.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};
use xreversi_core::Cpu;

use crate::{Run, column, run, run_args};

const MUST_PASS: &str = "c4c3e6b4a4a5b2a3";
const WIPE_OUT: &str = "c4c5f6d3c2c3c6d2d1";

#[test]
fn show_draws_the_board() {
    let input = format!("f5d6\n{MUST_PASS}\n{WIPE_OUT}");
    insta::assert_snapshot!(run("show - --wins-ties yellow", input).success());
}

#[test]
fn show_has_its_keys() {
    let objects = run("show - --json", format!("{MUST_PASS}\n{WIPE_OUT}\nf5")).objects();
    let position = "---------X------O-X-----OOXXX---O--XX-------X------------------- X";
    let expected = json!({
        "size": 8, "position": position, "to_move": "black", "legal": [], "placements": 8,
        "black": 8, "white": 4, "over": false, "winner": null, "index": 1,
    });
    assert_eq!(objects[0], expected);
    assert_eq!(column(&objects, "to_move"), json!(["black", null, "white"]));
    assert_eq!(column(&objects, "winner"), json!([null, "black", null]));
    assert_eq!(objects[2]["legal"], json!(["f4", "d6", "f6"]));
}

#[test]
fn a_row_has_the_index_that_selects_its_game() {
    for command in ["show", "best --depth 1", "solve"] {
        let args = format!("{command} --size 4 --json --game b1 -");
        let all = run(&format!("{args} --keep-going"), "a1\na2\n");
        all.fails_with(1, "standard input: game 1");
        assert_eq!(column(&Run { status: 0, ..all }.objects(), "index"), json!([1, 3]));
        assert_eq!(run(&format!("{args} --index 3"), "a1\na2\n").object()["index"], 3);
    }
}

#[test]
fn each_game_is_answered_before_the_next_is_read() {
    for (args, answer) in [
        ("show --json", r#""placements":1"#),
        ("best --depth 1", "depth 1"),
        ("solve", "a win for white"),
        ("convert --to transcript", "b1"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xreversi"));
        command
            .args(args.split(' '))
            .args(["-", "--size", "4"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let (out, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || BufReader::new(out).lines().try_for_each(|it| sender.send(it)));
        for game in ["b1\n", "-----OX--XO----- X b1\r\n", "b1\n"] {
            child.stdin.as_ref().unwrap().write_all(game.as_bytes()).unwrap();
            // The deadline only turns a hang into a failure.
            let line = lines.recv_timeout(Duration::from_secs(300)).unwrap().unwrap();
            assert!(line.contains(answer), "{line}");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn the_shared_options_choose_the_position() {
    let show =
        |args: &str| run(&format!("show --json {args}"), format!("f5\n{WIPE_OUT}\na1")).object();
    assert_eq!(show("- --index 2 --ply 4")["placements"], 4);
    assert_eq!(show("- --index 2 --handicap blue:14")["winner"], "white");
    assert_eq!(show("--size 10 --game g6")["size"], 10);
    assert_eq!(show("--size 4 --opening original")["legal"], json!(["b2", "c2", "b3", "c3"]));
    assert_eq!(
        show("--size 4 --opening original-random --seed 1")["position"],
        "-----XO--XO----- X"
    );
    let pasted = run_args(&["--json", "show", "--game", "-----OX--XO----- X b1"], "").object();
    assert_eq!(pasted["position"], "-X---XX--XO----- O");
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let first = run("playouts --games 500 --json", "").object();
    let again = run(&format!("playouts --games 500 --json --seed {}", first["seed"]), "").object();
    assert_eq!(
        (&first["black_wins"], &first["placements"]),
        (&again["black_wins"], &again["placements"])
    );
    assert!(run("best --player rated", "").err.starts_with("seed "));
}

#[test]
fn best_answers_for_each_game() {
    let objects = run(
        "best - --json --player greedy",
        format!("XOO-O----------- X\n{MUST_PASS}\n{WIPE_OUT}"),
    )
    .objects();
    assert_eq!(column(&objects, "move"), json!(["d1", "pass", null]));
    assert_eq!(column(&objects, "score"), json!([2, null, null]));
    assert!(
        objects.iter().all(|o| o["exact"] == false && o["nodes"] == 0 && o["seconds"].is_f64())
    );
    assert_eq!(
        run("best - --all --player greedy", "XOO-O----------- X").success(),
        "d1 +2, a3 +1\n"
    );
    let all = run("best --all --json --depth 3 --game f5", "").object();
    assert_eq!(
        (all["moves"].as_array().unwrap().len(), &all["moves"][0]["move"]),
        (3, &all["move"])
    );
}

#[test]
fn counts_depend_on_neither_cpu_nor_threads() {
    let mut totals = Vec::new();
    for (cpu, threads) in Cpu::available().zip(1..) {
        let options = format!("- --json --seed 5 --cpu {cpu} --threads {threads}");
        let input = format!("{MUST_PASS}\n-----OX--XO----- X");
        let perft = run(&format!("perft --depth 6 {options}"), input.clone()).object();
        assert_eq!((&perft["leaves"], &perft["cpu"]), (&json!(2976 + 1256), &json!(cpu.name())));
        let playouts = run(&format!("playouts --games 900 {options}"), input).object();
        totals.push(
            ["games", "black_wins", "white_wins", "draws", "placements"]
                .map(|key| playouts[key].as_u64().unwrap()),
        );
    }
    let [games, black, white, draws, _] = totals[0];
    assert_eq!((games, black + white + draws), (1800, 1800));
    assert!(totals.iter().all(|other| *other == totals[0]));
}

#[test]
fn show_draws_one_game_and_its_names_stay_text() {
    let (folder, game) =
        (tempfile::tempdir().unwrap(), "(;GM[2]PB[<script>]PW[A&B];B[fe];W[df]TR[aa])");
    let path = folder.path().join("board.svg");
    assert_eq!(
        run(&format!("show - --json --numbers --svg {}", path.display()), game).object()["black"],
        3
    );
    let svg = std::fs::read_to_string(&path).unwrap();
    assert!(svg.contains("<title>&lt;script&gt; (black) against A&amp;B</title>"));
    assert!(svg.contains(r#"fill="tomato">2</text>"#) && svg.contains(r#"<path d="M1 1m.5 .24"#));
    assert_eq!(run("show - --numbers --svg -", game).success(), svg);
    run(&format!("show - --svg {}", path.display()), "f5\nd3\n").fails_with(1, "--index");
}

#[test]
fn a_handicap_decides_playouts() {
    let totals = |option| {
        run(&format!("playouts --games 900 --size 4 --seed 1 --json {option}"), "").object()
    };
    let (plain, with) = (totals(""), totals("--wins-ties white"));
    assert_ne!(plain["draws"], 0);
    assert_eq!((&with["draws"], &with["black_wins"]), (&json!(0), &plain["black_wins"]));
    let saved = run("convert --to sgf --size 4 --wins-ties white", "").success();
    assert_eq!(run("playouts - --games 900 --seed 1 --json", saved).object()["draws"], 0);
}

#[test]
fn playouts_keep_the_games_that_they_count_in_any_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (size, options) in [(8, ""), (10, ""), (4, "--opening original"), (8, "--game f5d6")] {
        let playouts = format!("playouts --games 70 --seed 1 --json --size {size} {options}");
        let counted = run(&playouts, "").object();
        for name in ["a.txt", "a.sgf"] {
            let kept = run(&format!("{playouts} --out {}", path(name)), "").object();
            assert!(
                ["games", "placements", "black_wins", "draws"]
                    .iter()
                    .all(|key| kept[key] == counted[key])
            );
        }
        let converted =
            run(&format!("convert {} --to transcript --size {size}", path("a.sgf")), "").success();
        assert_eq!(std::fs::read_to_string(path("a.txt")).unwrap(), converted);
        let shown = run(&format!("show {} --json", path("a.sgf")), "").objects();
        assert_eq!(
            shown.iter().filter(|game| game["winner"] == "black").count(),
            counted["black_wins"]
        );
    }
    let before = std::fs::read(path("a.txt")).unwrap();
    run(&format!("playouts {0} --games 1 --out {0}", path("a.txt")), "")
        .fails_with(1, "also the input");
    assert_eq!(std::fs::read(path("a.txt")).unwrap(), before);

    std::fs::write(path("w.bin"), b"XRVW\x01\x00").unwrap();
    run(&format!("playouts --games 1 --out {}", path("w.bin")), "")
        .fails_with(1, "the weights in it");
}

#[test]
fn a_seeded_match_depends_not_on_threads() {
    let play = |threads| {
        run(&format!("match rated greedy --games 60 --seed 2 --json --threads {threads}"), "")
            .object()
    };
    let result = play(1);
    assert_eq!(play(3), result);
    let [games, wins, draws, losses, forfeits, elo, low, high] =
        ["games", "wins", "draws", "losses", "forfeits", "elo", "elo_low", "elo_high"]
            .map(|key| result[key].as_f64().unwrap());
    assert_eq!((games, wins + draws + losses, forfeits), (60.0, 60.0, 0.0));
    assert!(0.0 < low && low < elo && elo < high);
}

#[test]
fn an_infinite_elo_is_null() {
    let result =
        run(&format!("match random random --games 1 --json --game {WIPE_OUT}"), "").object();
    assert_eq!(
        (&result["wins"], &result["elo"], &result["elo_high"]),
        (&json!(1), &Value::Null, &Value::Null)
    );
}

#[test]
fn bad_input_is_status_1_with_its_cause() {
    for (args, input, cause) in [
        (
            "show -",
            "f5\n\nf5d6a1",
            "standard input: game 2: line 3: move 3 (a1) is not legal: it flips no white disc",
        ),
        ("show -", "-----OX--XO---- X", "the position has 15 cells"),
        ("show -", "// nothing", "holds no games"),
        ("show - --index 3", "f5\nf5", "there is no game 3: the input has 2"),
        ("show --game f5 --ply 2", "", "only 1 discs were placed"),
        ("show no-such-file", "", "no-such-file: "),
        ("perft --depth 1 --game f5pa", "", "move 2 (pass) is not legal: white has a move"),
        ("play --handicap black:65", "", "a handicap of 65 discs is impossible"),
        ("match rated greedy --handicap white:0", "", "a handicap of 0 discs is impossible"),
        ("convert --to sgf --json", "", "--json needs --out FILE"),
        ("match rated rated --out - --json", "", "--json needs --out FILE"),
        ("play -", "f5\nf5", "choose one with --index"),
    ] {
        run(args, input).fails_with(1, cause);
    }
    let absent = ["neon", "avx2"].into_iter().find(|name| name.parse::<Cpu>().is_err()).unwrap();
    run(&format!("show --cpu {absent}"), "").fails_with(1, "has no instruction set");
}

#[test]
fn wrong_usage_is_status_2_with_its_cause() {
    for (args, cause) in [
        ("show --size 9", "board size 9 is odd"),
        ("show --size 28", "out of range"),
        ("show --handicap 5", "like black:5"),
        ("show --handicap red:5", "not a colour"),
        ("show --handicap black:2 --wins-ties white", "cannot be used with"),
        ("best --player clever", "no such player"),
        ("play --white clever", "nboard:COMMAND"),
        ("play --black gtp:", "command is empty"),
        ("match human rated", "only in `play`"),
        ("--black greedy show", "--black is an option of `play`"),
        ("perft", "--depth"),
    ] {
        run(args, "").fails_with(2, cause);
    }
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = run(&format!("completions {shell}"), "").success();
        assert!(script.contains("playouts") && script.contains("wins-ties"), "{shell}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "f5d6\n".repeat(20_000)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_xreversi"));
    let mut child = command
        .arg("show")
        .arg(file.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn any_number_of_threads_fits_in_memory() {
    // Enough for each core's threads, with their stacks and the allocator's arenas.
    let cores = std::thread::available_parallelism().unwrap().get();
    let script = format!("ulimit -v {} && exec \"$@\"", cores.max(2) << 20);
    let output = Command::new("sh")
        .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_xreversi")])
        .args("match random random --size 4 --games 3000 --threads 100000".split(' '))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
