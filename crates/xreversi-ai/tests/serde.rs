//! The `serde` forms, format 1, against their golden file.

use xreversi_ai::{Choice, Greedy, Limits, Measure, MoveReview, PlayerSpec, Review};

#[test]
fn the_forms_of_format_1_keep_opening() {
    let golden = include_str!("serde-1.json");
    let review = Review::new(
        &"XOO-O----------- X a3".parse().unwrap(),
        &mut Greedy::new(0),
        &Limits::none(),
    );
    let choice = Choice::new("f5".parse().unwrap()).with_score(-1.5).with_depth(2).with_nodes(9);
    let values: (PlayerSpec, Choice, MoveReview) = (
        "search:depth=8,time=100ms".parse().unwrap(),
        choice.with_replies(["d6".parse().unwrap()]),
        review.unwrap().moves()[0].clone(),
    );
    let read: (PlayerSpec, Choice, MoveReview) = serde_json::from_str(golden).unwrap();
    assert_eq!((read.1.measure(), read.2.best().measure()), (Measure::Discs, Measure::Flips));
    assert_eq!(read, values);
    assert_eq!(serde_json::to_string(&values).unwrap(), golden.trim_end());
}

#[test]
fn a_choice_with_no_move_is_refused() {
    let json = r#"{"line":[],"score":null,"exact":false,"depth":0,"nodes":0}"#;
    assert!(serde_json::from_str::<Choice>(json).unwrap_err().to_string().contains("no move"));
}
