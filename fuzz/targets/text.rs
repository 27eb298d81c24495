//! Every `FromStr`, and the names of players on the command line.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use xreversi_ai::{Participant, PlayerSpec};
use xreversi_core::{BoardSize, Color, Cpu, Game, Move, Position, S8, Square};
use xreversi_formats::{Format, Record};
use xreversi_fuzz::check_message;
use xreversi_protocol::Computer;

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
    round_trip::<Participant>(text);
    round_trip::<PlayerSpec>(text);
    round_trip::<Position>(text);
    round_trip::<Position<S8>>(text);
    round_trip::<Square>(text);
    match text.parse::<Game>() {
        Ok(game) => assert_eq!(Game::from_transcript(&game.transcript(), game.size()), Ok(game)),
        Err(error) => check_message(error),
    }
    text.parse::<Record>().map_or_else(check_message, drop);
    Computer::named(text).map_or_else(check_message, drop);
});
