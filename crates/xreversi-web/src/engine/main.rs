//! The module that thinks, for the browser game and for the npm package.

mod answers;
mod jobs;
mod questions;

use wasm_bindgen::prelude::*;
use xreversi_ai::data;

/// A phone may have little memory, and a worker never gives any back.
const TABLE_MEGABYTES: usize = 16;

/// Takes the weights or the book at this path.
#[wasm_bindgen]
pub fn supply(path: &str, bytes: Vec<u8>) {
    data::supply(path, bytes);
}

fn main() {}
