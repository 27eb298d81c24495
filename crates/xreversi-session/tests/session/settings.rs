//! The stored settings.

use xreversi_ai::Participant;
use xreversi_core::{Color, Handicap};
use xreversi_session::{LoadError, OpeningKind, Palette, Settings};

#[test]
fn settings_of_format_1_keep_opening() {
    let golden = include_str!("settings-1.json");
    let settings = Settings::from_json(golden.as_bytes()).unwrap();
    assert_eq!(
        (settings.size.side(), settings.opening, settings.handicap),
        (16, OpeningKind::OriginalRandom, Some(Handicap::must_win_by(Color::White, 5)))
    );
    let top_level = Participant::BuiltIn("level:10".parse().unwrap());
    assert_eq!(settings.players, [top_level, Participant::Person]);
    assert_eq!(settings.level, "rated".parse().unwrap());
    assert_eq!(settings.palette, Palette::BlackAndWhite);
    assert!(settings.watch_it_think && !settings.instant_replay);
    assert_eq!(settings.to_json(), golden);
}

#[test]
fn a_refusal_of_the_settings_is_short() {
    let json = format!(r#"{{"version": 1, "players": ["{}", "human"]}}"#, "x".repeat(1000));
    let refusal = Settings::from_json(json.as_bytes());
    assert!(matches!(refusal, Err(LoadError::Damaged(cause)) if cause.len() == 200));
}

#[test]
fn settings_cannot_name_another_program() {
    let json = br#"{"version": 1, "players": ["human", "gtp:engine"]}"#;
    let refusal = Settings::from_json(json).unwrap_err();
    assert!(refusal.to_string().starts_with(r#"there is no player "gtp:engine""#), "{refusal}");
}
