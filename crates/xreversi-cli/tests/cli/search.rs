//! `solve`, `analyze`, and the players that look ahead.

use serde_json::json;

use crate::{column, run, run_args};

const ENDGAME: &str = "OOOX--X-OOXOXX--OOOXXX--OXXXXOXXOX-OOXXOOOOOOXO-OOOXOOOX--XXXXO- X";

#[test]
fn solve_answers_for_each_game() {
    let input = format!("{ENDGAME}\nc4c5f6d3c2c3c6d2d1\n-----XX--OO----- X");
    let objects = run("solve - --json", input.clone()).objects();
    assert_eq!(column(&objects, "score"), json!([-6, -64, -4]));
    assert_eq!((&objects[0]["move"], &objects[1]["move"]), (&json!("c5"), &json!(null)));
    assert!(objects[0]["nodes"].as_u64() > Some(100) && objects[0]["seconds"].is_f64());
    assert_eq!(
        column(&run("solve - --json --wld", input.clone()).objects(), "result"),
        json!(["loss", "loss", "loss"])
    );

    let text = run("solve -", input).success();
    assert!(text.starts_with("c5 -6, a loss for black ("), "{text}");
    assert!(text.contains("\ngame over: black wins 13-0; -64 for white\n"), "{text}");
    assert_eq!(run("solve - --json --handicap white:7", ENDGAME).object()["result"], "win");
}

#[test]
fn a_solve_that_runs_out_of_time_is_not_exact() {
    let object = run("solve --size 20 --time 20ms --json", "").object();
    assert_eq!(
        [&object["score"], &object["exact"], &object["result"]],
        [&json!(null), &json!(false), &json!(null)]
    );
    assert!(object["estimate"].is_number());
    assert!(run("solve --time 20ms", "").success().contains("is not solved; about"));
}

#[test]
fn the_top_level_needs_no_file() {
    let empty = tempfile::tempdir().unwrap();
    for (size, moves) in [("8", ["d3", "c4", "f5", "e6"]), ("20", ["j9", "i10", "l11", "k12"])] {
        let mut command = assert_cmd::cargo::cargo_bin_cmd!("xreversi");
        command
            .current_dir(&empty)
            .args(["best", "--player", "level:10", "--time", "100ms", "--size", size]);
        let answer = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert!(
            moves.contains(&answer.split(' ').next().unwrap()) && !answer.contains("exact"),
            "{answer}"
        );
    }
}

#[test]
fn best_scores_every_move_and_gives_its_line() {
    assert_eq!(
        run("best - --all", ENDGAME).success(),
        "c5 -6 exact, h8 -18 exact, e1 -26 exact, b8 -30 exact, a8 -32 exact, h6 -36 exact\n"
    );
    let object = run("best --player search:depth=4 --json", "").object();
    assert_eq!(
        (&object["depth"], &object["line"][0], &object["exact"]),
        (&json!(4), &object["move"], &json!(false))
    );
}

#[test]
fn a_chance_of_winning_is_a_percentage() {
    let text = run("best - --player mcts:10", "XO-------------- X").success();
    assert!(text.starts_with("c1 100% ("), "{text}");
}

#[test]
fn analyze_finds_the_losses_and_draws_the_graph() {
    let game = "c4d4a2a1d3a3b1b4c1d1d2a4";
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("score.svg");
    let text =
        run_args(&["analyze", "--size", "4", "--game", game, "--svg", svg.to_str().unwrap()], "");
    insta::assert_snapshot!(text.success());
    assert!(std::fs::read_to_string(svg).unwrap().contains("<polyline"));

    let mut object =
        run_args(&["analyze", "--json", "--game", &format!("{ENDGAME} h8")], "").object();
    let [reason, explanation, refutation] = ["reason", "explanation", "refutation"]
        .map(|key| object.as_object_mut().unwrap().remove(key).unwrap());
    assert!(
        reason.is_string() && explanation.as_str().unwrap().starts_with("h8 "),
        "{explanation}"
    );
    let rest = refutation
        .as_array()
        .unwrap()
        .iter()
        .map(|m| m.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(
        run_args(&["show", "--json", "--game", &format!("{ENDGAME} h8 {rest}")], "").object()["over"],
        true
    );
    let expected = json!({
        "ply": 1, "color": "black", "played": "h8", "best": "c5", "score": -6, "played_score": -18,
        "loss": 12, "exact": true, "turning_point": false,
    });
    assert_eq!(object, expected);
    run("analyze", "").fails_with(1, "no moves to analyze");
    run("analyze --game f5 --player random", "").fails_with(1, "gives no scores");
}

#[test]
fn a_match_between_searches_depends_not_on_threads() {
    let play = |threads| {
        run(
            &format!("match search:depth=3 level:6 --games 6 --seed 2 --json --threads {threads}"),
            "",
        )
        .object()
    };
    assert_eq!(play(1), play(3));
    assert_eq!(
        run("match search rated --games 2 --clock 100ms --json", "").object()["forfeits"],
        0
    );
}

#[cfg(target_os = "linux")]
#[test]
fn tables_that_do_not_fit_together_are_made_smaller() {
    let play = |options| {
        let command = "xreversi match search:depth=2 search:depth=1 --games 8 --seed 1 --json";
        crate::folder::Folder::new().shell(&format!("ulimit -v 1048576; {command} {options}"))
    };
    let (roomy, tight) = (play("--threads 1"), play("--threads 4 --table 512"));
    assert_eq!(roomy.err, "");
    assert!(tight.err.contains("8 x 512 MB of tables do not fit in memory"), "{}", tight.err);
    assert_eq!(tight.object(), roomy.object());
}

#[test]
fn a_wrong_player_is_refused_with_the_cause() {
    for (player, cause) in [
        ("level:11", "there is no level 11"),
        ("level:x", "a number from 1 to 10"),
        ("search:depth=-1", "depth is a whole number from 0"),
        ("search:pruning=no", "write pruning=on or pruning=off"),
        ("mcts", "give the simulations for a move"),
        ("search:width=3", "there is no limit \"width\""),
        ("search:time=5", "time unit needed"),
    ] {
        run(&format!("best --player {player}"), "").fails_with(2, cause);
    }
}
