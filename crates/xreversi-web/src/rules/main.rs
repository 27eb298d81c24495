//! The rules, for the npm package. It keeps nothing between calls, so that nothing has to be freed:
//! a position crosses as its line of text, and a game in its `serde` form.

mod game;
mod position;

use wasm_bindgen::prelude::*;
use xreversi_ai::{PlayerSpec, data};
use xreversi_core::BoardSize;

/// The paths of the weights and the book that the player of this name needs on this board.
#[wasm_bindgen(js_name = filesFor)]
pub fn files_for(player: &str, side: usize) -> Result<Vec<String>, JsError> {
    let (spec, (weights, book)): (PlayerSpec, _) =
        (player.parse()?, data::files_for(BoardSize::new(side)?));
    let files = [Some(weights).filter(|_| spec.uses_data()), book.filter(|_| spec.takes_book())];
    Ok(files.into_iter().flatten().map(String::from).collect())
}

fn main() {}
