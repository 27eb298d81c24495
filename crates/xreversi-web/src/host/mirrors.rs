//! Declares the library's types to TypeScript. Serde builds the real type from each mirror, so one
//! that is wrong does not compile.

#![allow(dead_code)]

use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;
use xreversi_ai::PlayerSpec;
use xreversi_core::{self as core, BoardSize, Move, Square};
use xreversi_session as session;

// The parts' actions cross with no tag, which Tsify cannot say of single variants.
#[wasm_bindgen(typescript_custom_section)]
const ACTION: &str =
    "export type Action = SharedAction | PlayAction | StudyAction | PracticeAction | Preference;";

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::Action", rename_all = "snake_case")]
enum SharedAction {
    Play(#[tsify(type = "string")] Move),
    Answer(bool),
    Hint,
    Undo,
    Redo,
    Pause,
    Speed(isize),
    NextMistake,
    PlayOn,
    Leave,
    MyNames(Vec<String>),
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::PlayAction", rename_all = "snake_case")]
enum PlayAction {
    Elect(core::Election),
    MoveNow,
    Resign,
    NewGame,
    Size(#[tsify(type = "number")] BoardSize),
    Opening(session::OpeningKind),
    Challenge(#[tsify(type = "string")] PlayerSpec),
    Invite(core::Color, [String; 2]),
    Sent,
    OpeningLines(String),
    Handicap(Option<core::Handicap>),
    Clock(Option<session::ClockSetting>),
    Person(core::Color),
    Player(core::Color, #[tsify(type = "string")] PlayerSpec),
    SwapSides,
    Name(core::Color, String),
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::StudyAction", rename_all = "snake_case")]
enum StudyAction {
    Replay,
    Show(usize),
    Step(isize),
    PreviousMistake,
    KeyMoments,
    Refute,
    Mark(#[tsify(type = "string")] Square, session::MarkKind),
    Study,
    ShowInGame(usize),
    ShowLine(#[tsify(type = "string[]")] Vec<Move>),
    Variation(isize),
    Promote,
    Delete,
    Comment(String),
    Draft(String),
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::PracticeAction", rename_all = "snake_case")]
enum PracticeAction {
    Edit,
    Put(#[tsify(type = "string")] Square, Option<core::Color>),
    Turn(core::Color),
    ClearBoard,
    ResetBoard,
    FinishEditing,
    DrillMistakes,
    DrillEndgame(usize),
    DrillDue,
    DailyEndgame,
    Lesson(String),
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::Preference", rename_all = "snake_case")]
enum Preference {
    Palette(session::Palette),
    WatchItThink,
    InstantReplay,
    ShadeStable,
    Sounds,
    Language(Option<session::messages::Language>),
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::messages::Language")]
enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "ja")]
    Japanese,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::MarkKind", rename_all = "snake_case")]
enum MarkKind {
    Circle,
    Cross,
    Square,
    Triangle,
    Letter,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "core::Color", rename_all = "snake_case")]
enum Color {
    Black,
    White,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "core::Election", rename_all = "snake_case")]
enum Election {
    First,
    Second,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::OpeningKind", rename_all = "kebab-case")]
enum OpeningKind {
    Modern,
    Original,
    OriginalRandom,
    Xot,
    Late,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::Palette", rename_all = "kebab-case")]
enum Palette {
    BlueAndYellow,
    BlackAndWhite,
}

#[derive(Deserialize, Tsify)]
#[serde(remote = "session::ClockSetting")]
struct ClockSetting {
    seconds: u32,
    increment: u32,
}

/// Its fields are private, but its `serde` form is a stored format, and so cannot change.
#[derive(Tsify)]
struct Handicap {
    stronger: core::Color,
    margin: u32,
}
