//! The `serde` forms, format 1, against their golden file.

use xreversi_ai::{Choice, Greedy, Limits, Measure, MoveReview, PlayerSpec, Review};

#[test]
fn the_forms_of_format_1_keep_opening() {
    let golden = include_str!("serde-1.json");
    let choice =
        Choice::new("f5".parse().unwrap()).with_estimated_score(-1.5).with_depth(2).with_nodes(9);
    let choice = choice.with_replies(["d6".parse().unwrap()]);
    let read: (PlayerSpec, Choice, MoveReview) = serde_json::from_str(golden).unwrap();
    assert_eq!((read.1.measure(), read.2.best().measure()), (Measure::Discs, Measure::Flips));
    assert_eq!((&read.0, &read.1), (&"search:depth=8,time=100ms".parse().unwrap(), &choice));
    assert!(read.2.is_mistake() && read.2.loss() == 1.0 && read.2.reason().is_none());
    let stated = golden.trim_end().replace(r#""measure":null"#, r#""measure":"discs""#);
    assert_eq!(serde_json::to_string(&read).unwrap(), stated);
}

#[test]
fn a_mistake_is_stored_with_its_reason() {
    let game = "XOO-O----------- X a3".parse().unwrap();
    let review = Review::new(&game, &mut Greedy::new(0), &Limits::none()).unwrap();
    let json = serde_json::to_string(&review.moves()[0]).unwrap();
    assert!(json.ends_with(r#""turning_point":false,"reason":{"misses_corner":"d1"}}"#), "{json}");
    assert_eq!(serde_json::from_str::<MoveReview>(&json).unwrap(), review.moves()[0]);
}

#[test]
fn only_a_stored_choice_with_no_measure_has_one_guessed() {
    for (exact, depth, measure) in
        [(false, 0, Measure::Rating), (false, 1, Measure::Discs), (true, 0, Measure::Discs)]
    {
        let json =
            format!(r#"{{"line":["f5"],"score":2,"exact":{exact},"depth":{depth},"nodes":0}}"#);
        assert_eq!(serde_json::from_str::<Choice>(&json).unwrap().measure(), measure);
    }
    let deep = Choice::new("f5".parse().unwrap()).with_score(2.0).with_depth(3);
    let read: Choice = serde_json::from_value(serde_json::to_value(&deep).unwrap()).unwrap();
    assert_eq!((read.measure(), &read), (Measure::Rating, &deep));
    assert_ne!(read, deep.with_measure(Measure::Flips));
}

#[test]
fn a_choice_with_no_move_is_refused() {
    let json = r#"{"line":[],"score":null,"exact":false,"depth":0,"nodes":0}"#;
    assert!(serde_json::from_str::<Choice>(json).unwrap_err().to_string().contains("no move"));
}
