//! What `match` makes of its games.

use serde_json::{Value, json};

use crate::run;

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
