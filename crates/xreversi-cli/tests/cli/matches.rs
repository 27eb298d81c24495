//! What `match` and `tournament` make of their games.

use serde_json::{Value, json};

use crate::{column, run};

#[test]
fn a_test_stops_the_match_with_its_verdict() {
    for (rest, verdict) in [
        ("rated random --sprt -50,0", json!("H1")),
        ("random rated --sprt=-50,0 --games 1000000000000000", json!("H0")),
        ("rated random --sprt 0,50 --games 4", Value::Null),
    ] {
        let result = run(&format!("match {rest} --seed 1 --json"), "").object();
        assert_eq!(result["verdict"], verdict, "{rest}");
        assert_eq!(result["llr"].as_f64().unwrap().abs() > 2.94, !verdict.is_null(), "{rest}");
    }
    let text = run("match rated random --sprt 0,10 --size 6 --seed 1", "").success();
    assert!(text.contains("H1 accepted"), "{text}");
    run("match rated random --sprt 5,0", "").fails_with(2, "less than the second");
}

#[test]
fn repeated_pairs_are_counted_and_left_out_of_the_elo() {
    let command = "match search:depth=2 search:depth=1 --size 4 --random-moves 0 --games";
    let [once, often] = [2, 40].map(|games| run(&format!("{command} {games} --json"), "").object());
    assert_eq!([&often["games"], &often["repeated_pairs"]], [40, 19]);
    for key in ["elo", "elo_low", "elo_high", "distinct_games"] {
        assert_eq!(often[key], once[key], "{key}");
    }
    let text = run(&format!("{command} 40"), "").success();
    assert!(text.contains("without the repeated pairs (19 of 20)"), "{text}");
}

#[test]
fn balanced_openings_differ_until_they_run_out() {
    let command = "match search:depth=2 search:depth=1 --size 4 --balanced --seed 1 --json --games";
    let few = run(&format!("{command} 20"), "");
    assert_eq!(few.err, "");
    assert_eq!(few.object()["repeated_pairs"], 0);
    let many = run(&format!("{command} 600"), "");
    assert!(many.err.contains("openings came round again"), "{}", many.err);
    let many = many.object();
    assert!(many["games"] == 600 && many["distinct_games"].as_u64().unwrap() < 600);
}

#[test]
fn a_tournament_rates_each_player_under_the_name_typed() {
    let command = "tournament random Rated random --games 10 --seed 1";
    let rows = run(&format!("{command} --json"), "").objects();
    assert_eq!(column(&rows, "player"), json!(["random", "Rated", "random"]));
    assert_eq!(column(&rows, "games"), json!([20, 20, 20]));
    for row in &rows {
        let [low, elo, high] = ["elo_low", "elo", "elo_high"].map(|key| row[key].as_f64().unwrap());
        assert!(low < elo && elo < high && (elo > 0.0) == (row["player"] == "Rated"), "{row}");
    }
    let text = run(command, "").success();
    assert!(text.lines().nth_back(2).unwrap().ends_with("%  Rated"), "{text}");
    run("tournament rated", "").fails_with(2, "2 values required");
}
