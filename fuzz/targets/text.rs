//! Every `FromStr`, and the names of players on the command line.

#![no_main]

#[path = "../../crates/xreversi-cli/src/players/names.rs"]
#[allow(dead_code, reason = "only the parser is used")]
mod names;

/// Where the parser's engines would send their warnings. None is started here.
mod output {
    pub fn note(_: impl std::fmt::Display) {}
}

use std::fmt::{Debug, Display};
use std::str::FromStr;

use xreversi_ai::PlayerSpec;
use xreversi_core::{BoardSize, Color, Cpu, Game, Move, Position, S8, Square};
use xreversi_formats::{Format, Record};
use xreversi_fuzz::check_message;

fn round_trip<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().unwrap(), value),
        Err(error) => check_message(error),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<BoardSize>(text);
    round_trip::<Color>(text);
    round_trip::<Cpu>(text);
    round_trip::<Format>(text);
    round_trip::<Move>(text);
    round_trip::<PlayerSpec>(text);
    round_trip::<Position>(text);
    round_trip::<Position<S8>>(text);
    round_trip::<Square>(text);
    match text.parse::<Game>() {
        Ok(game) => assert_eq!(Game::from_transcript(&game.transcript(), game.size()), Ok(game)),
        Err(error) => check_message(error),
    }
    text.parse::<Record>().map_or_else(check_message, drop);
    text.parse::<names::Participant>().map_or_else(check_message, drop);
});
