//! `Serialize` and `Deserialize` for the types that must be checked as they are read.
//!
//! Each is written as its text, or as a plain struct, so that the layout of a bitboard never
//! reaches stored data.

use alloc::string::String;
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, Size};
use crate::board::square::Square;
use crate::rules::game::Game;
use crate::rules::handicap::Handicap;
use crate::rules::moves::Move;
use crate::rules::opening::Opening;
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;

macro_rules! as_text {
    ($($type:ty $(where $size:ident)?),*) => {$(
        impl$(<$size: Size>)? Serialize for $type {
            fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de, $($size: Size)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Square, Move, Position<S> where S);

impl Serialize for BoardSize {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.serialize_u32(self.side() as u32)
    }
}

impl<'de> Deserialize<'de> for BoardSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(u32::deserialize(deserializer)? as usize).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bitboard")]
struct StoredBitboard {
    size: BoardSize,
    squares: Vec<Square>,
}

impl<S: Size> Serialize for Bitboard<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let (size, squares) = (self.size().board_size(), self.iter().collect());
        StoredBitboard { size, squares }.serialize(serializer)
    }
}

impl<'de, S: Size> Deserialize<'de> for Bitboard<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBitboard { size, squares } = StoredBitboard::deserialize(deserializer)?;
        if let Some(square) = squares.iter().find(|&&square| !size.contains(square)) {
            return Err(D::Error::custom(format_args!("{square} is off the {size} board")));
        }
        let other_board = || D::Error::custom(format_args!("the squares are of a {size} board"));
        Ok(Self::from_squares(S::from_board_size(size).ok_or_else(other_board)?, squares))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcome")]
struct StoredOutcome {
    size: BoardSize,
    black: u32,
    white: u32,
    handicap: Option<Handicap>,
}

impl Serialize for Outcome {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Self { size, black, white, handicap } = *self;
        StoredOutcome { size, black, white, handicap }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredOutcome { size, black, white, handicap } =
            Deserialize::deserialize(deserializer)?;
        if black.saturating_add(white) > size.squares() as u32 {
            let message = format_args!("{black} and {white} discs do not fit on {size}");
            return Err(D::Error::custom(message));
        }
        if let Some(handicap) = handicap {
            handicap.check(size).map_err(D::Error::custom)?;
        }
        Ok(Self { size, black, white, handicap })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct StoredGame {
    start: Position,
    opening: Option<Opening>,
    handicap: Option<Handicap>,
    moves: Vec<Move>,
    #[serde(default)]
    undone: Vec<Move>,
    /// Left out where the opening says as much.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dealt: Option<usize>,
}

impl Serialize for Game {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let (start, opening, handicap) = (self.start(), self.opening(), self.handicap());
        let (moves, undone) = (self.moves().into(), self.undone().into());
        // Some of the dealt moves may have been taken back.
        let mut whole = self.clone();
        while whole.redo().is_some() {}
        let dealt = Some(whole.dealt()).filter(|&dealt| dealt > self.simulated());
        StoredGame { start, opening, handicap, moves, undone, dealt }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredGame::deserialize(deserializer)?;
        let mut game = match stored.opening {
            Some(opening) => Self::new(stored.start.size(), opening),
            None => Self::from_position(stored.start),
        };
        let chosen =
            stored.moves.strip_prefix(game.moves()).filter(|_| game.start() == stored.start);
        let chosen =
            chosen.ok_or_else(|| D::Error::custom("the game does not start with its opening"))?;
        game.set_handicap(stored.handicap).map_err(D::Error::custom)?;
        for &m in chosen.iter().chain(&stored.undone) {
            game.play(m).map_err(D::Error::custom)?;
        }
        game.set_dealt(stored.dealt.unwrap_or(0));
        for _ in &stored.undone {
            game.undo();
        }
        Ok(game)
    }
}
