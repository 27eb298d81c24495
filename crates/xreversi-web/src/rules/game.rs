//! Games.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_core::{BoardSize, Color, Game, Handicap, Move, Opening, Position};

/// Where a game comes from.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The side of the board, the opening's name, and the seed in decimal.
    Opening(usize, String, String),
    Position(String),
    /// The text, and the side of the board.
    Transcript(String, usize),
    /// A game in its `serde` form, and the moves that have been played since.
    Saved(String, Vec<String>),
}

/// What is then done to it.
#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    None,
    Undo,
    Redo,
    /// The stronger side, and its margin.
    Handicap(String, u32),
}

/// A game, and all that is read of it.
#[derive(Debug, Serialize, Tsify)]
pub struct GameState {
    /// The game's `serde` form.
    saved: String,
    #[tsify(type = "string")]
    start: Position,
    #[tsify(type = "string")]
    position: Position,
    #[tsify(type = "string[]")]
    moves: Vec<Move>,
    transcript: String,
    dealt: usize,
    #[tsify(type = "['black' | 'white', number] | null")]
    handicap: Option<(Color, u32)>,
    #[tsify(type = "'black' | 'white' | null")]
    winner: Option<Color>,
}

impl Source {
    fn game(self) -> Result<Game, JsError> {
        Ok(match self {
            Self::Opening(side, name, seed) => {
                let opening = match &*name {
                    "modern" => Opening::Modern,
                    "original" => Opening::Original,
                    "original-random" => Opening::OriginalRandom { seed: seed.parse()? },
                    _ => {
                        let names = "modern, original or original-random";
                        return Err(JsError::new(&format!(
                            "there is no opening \"{name:.24}\"; choose {names}"
                        )));
                    }
                };
                Game::new(BoardSize::new(side)?, opening)
            }
            Self::Position(text) => Game::from_position(text.parse::<Position>()?),
            Self::Transcript(text, side) => Game::from_transcript(&text, BoardSize::new(side)?)?,
            Self::Saved(saved, moves) => {
                let mut game: Game = serde_json::from_str(&saved)?;
                for m in moves {
                    game.play(m.parse()?)?;
                }
                game
            }
        })
    }
}

/// Makes a game, and changes it.
#[wasm_bindgen(js_name = gameState)]
pub fn game_state(source: Ts<Source>, change: Ts<Change>) -> Result<Ts<GameState>, JsError> {
    let mut game = source.to_rust()?.game()?;
    match change.to_rust()? {
        Change::None => {}
        Change::Undo => _ = game.undo(),
        Change::Redo => _ = game.redo(),
        Change::Handicap(stronger, margin) => {
            game.set_handicap(Some(Handicap::must_win_by(stronger.parse()?, margin)))?;
        }
    }
    let state = GameState {
        saved: serde_json::to_string(&game)?,
        start: game.start(),
        position: game.position(),
        moves: game.moves().into(),
        transcript: game.transcript(),
        dealt: game.dealt(),
        handicap: game.handicap().map(|it| (it.stronger(), it.margin())),
        winner: game.outcome().and_then(|outcome| outcome.winner()),
    };
    Ok(state.into_ts()?)
}
