//! Positions and moves. A list of moves or squares is one string, with a space between each two.

use wasm_bindgen::prelude::*;
use xreversi_core::{BoardSize, Move, Position, Scoring, Square};

fn read(position: &str) -> Result<Position, JsError> {
    Ok(position.parse()?)
}

fn list(moves: impl IntoIterator<Item = impl Into<Move>>) -> String {
    moves.into_iter().map(|m| m.into().to_string()).collect::<Vec<_>>().join(" ")
}

/// The modern start.
#[wasm_bindgen(js_name = startOf)]
pub fn start_of(side: usize) -> Result<String, JsError> {
    Ok(Position::new(BoardSize::new(side)?).to_string())
}

/// A position as it is always written: its cells, a space, and the side to move.
#[wasm_bindgen]
pub fn tidied(position: &str) -> Result<String, JsError> {
    Ok(read(position)?.to_string())
}

/// The number of a move, by its name.
#[wasm_bindgen(js_name = actionOf)]
pub fn action_of(name: &str, side: usize) -> Result<usize, JsError> {
    let (m, size): (Move, _) = (name.parse()?, BoardSize::new(side)?);
    m.index(size).ok_or_else(|| JsError::new(&format!("{m} is not a square of {size}")))
}

/// The name of a move, by its number.
#[wasm_bindgen(js_name = moveOf)]
pub fn move_of(action: usize, side: usize) -> Result<String, JsError> {
    let size = BoardSize::new(side)?;
    let pass = size.squares();
    let refusal =
        || format!("there is no action {action}; on {size} they go from 0 to the pass, {pass}");
    Ok(Move::from_index(action, size).ok_or_else(|| JsError::new(&refusal()))?.to_string())
}

/// A forced pass is one.
#[wasm_bindgen(js_name = legalMoves)]
pub fn legal_moves(position: &str) -> Result<String, JsError> {
    Ok(list(read(position)?.legal_moves()))
}

/// The position after a move.
#[wasm_bindgen]
pub fn after(position: &str, m: &str) -> Result<String, JsError> {
    Ok(read(position)?.after(m.parse()?)?.to_string())
}

/// The discs that the side to move would flip from a square.
#[wasm_bindgen]
pub fn flips(position: &str, square: &str) -> Result<String, JsError> {
    Ok(list(read(position)?.flips(square.parse::<Square>()?)))
}

/// The discs of a colour that touch an empty square.
#[wasm_bindgen]
pub fn frontier(position: &str, color: &str) -> Result<String, JsError> {
    Ok(list(read(position)?.frontier(color.parse()?)))
}

/// Discs of a colour that can never flip.
#[wasm_bindgen(js_name = stableDiscs)]
pub fn stable_discs(position: &str, color: &str) -> Result<String, JsError> {
    Ok(list(read(position)?.stable_discs(color.parse()?)))
}

/// How many discs a colour has.
#[wasm_bindgen]
pub fn count(position: &str, color: &str) -> Result<u32, JsError> {
    Ok(read(position)?.count(color.parse()?))
}

/// The lead of the side to move, with the empty squares to the winner.
#[wasm_bindgen]
pub fn score(position: &str) -> Result<i32, JsError> {
    Ok(read(position)?.score(Scoring::EmptiesToWinner))
}

/// The board as lines of text.
#[wasm_bindgen]
pub fn diagram(position: &str) -> Result<String, JsError> {
    Ok(read(position)?.diagram())
}
