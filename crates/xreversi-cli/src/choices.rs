//! Players' choices, as text and as JSON.

use serde_json::{Value, json};
use xreversi_ai::{Choice, Measure};

use crate::output::grouped;

/// A whole score is written without a point, so that strict readers can take it as an integer.
pub fn number(score: f64) -> Value {
    if score.fract() == 0.0 { json!(score as i64) } else { json!(score) }
}

pub fn to_json(choice: Option<&Choice>) -> Value {
    json!({
        "move": choice.map(|choice| choice.best_move().to_string()),
        "score": choice.and_then(Choice::score).map(number),
        "exact": choice.is_some_and(Choice::is_exact),
        "depth": choice.map_or(0, Choice::depth),
        "line": choice.map(line).unwrap_or_default(),
    })
}

pub fn line(choice: &Choice) -> Vec<String> {
    choice.line().iter().map(ToString::to_string).collect()
}

/// `f5 +1.5`, or `f5 52%` for a chance of winning.
pub fn to_text(choice: &Choice) -> String {
    if let (Some(chance), Measure::WinChance) = (choice.score(), choice.measure()) {
        return format!("{} {:.0}%", choice.best_move(), 100.0 * chance);
    }
    let exact = if choice.is_exact() { " exact" } else { "" };
    // Adding zero turns -0 into 0.
    let score = choice.score().map_or(String::new(), |score| format!(" {:+}{exact}", score + 0.0));
    format!("{}{score}", choice.best_move())
}

/// `f5 +1.5 (depth 3, 120 nodes: f5 d6 c3)`.
pub fn describe(choice: &Choice) -> String {
    let (depth, nodes, line) = (choice.depth(), grouped(choice.nodes()), line(choice).join(" "));
    let effort =
        if choice.is_from_book() { "from the book".into() } else { format!("{nodes} nodes") };
    format!("{} (depth {depth}, {effort}: {line})", to_text(choice))
}
