//! The `serde` feature, and the session's settings, progress and jobs.

#![no_main]

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xreversi_core::{Bitboard, Game, Outcome, Position, S8, Toss};
use xreversi_session::{Action, Job, Progress, Report, Settings};

fn round_trip<T: DeserializeOwned + Serialize + Debug + PartialEq>(json: &[u8]) {
    if let Ok(value) = serde_json::from_slice::<T>(json) {
        assert_eq!(
            serde_json::from_slice::<T>(&serde_json::to_vec(&value).unwrap()).unwrap(),
            value
        );
    }
}

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    round_trip::<Bitboard>(json);
    round_trip::<Bitboard<S8>>(json);
    round_trip::<Game>(json);
    round_trip::<Outcome>(json);
    round_trip::<Position>(json);
    round_trip::<Toss>(json);
    round_trip::<Job>(json);
    round_trip::<Report>(json);
    drop(serde_json::from_slice::<Action>(json));
    if let Ok(progress) = Progress::from_json(json) {
        let again = Progress::from_json(progress.to_json().as_bytes()).unwrap();
        assert_eq!(again.due("2026-12-31"), progress.due("2026-12-31"));
    }
    if let Ok(settings) = Settings::from_json(json) {
        assert_eq!(Settings::from_json(settings.to_json().as_bytes()).ok(), Some(settings));
    }
});
