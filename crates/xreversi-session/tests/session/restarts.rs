//! What a restart brings back.

use xreversi_core::{Color, Election, Opening, Seat};
use xreversi_formats::Record;
use xreversi_session::Action::{Answer, Pause};
use xreversi_session::PlayAction::{Clock, Elect, Load, Name, Person};
use xreversi_session::PracticeAction::{Edit, FinishEditing, Put};
use xreversi_session::StudyAction::{Show, Study};
use xreversi_session::{ClockSetting, Mode, Question, SavedGame, Setup};

use crate::front_end::{FrontEnd, against_greedy};

/// Two saves with the session's state.
const SAVED: &str = include_str!("saved-1.sgf");

/// As the terminal starts.
fn asking(stored: &str) -> FrontEnd {
    FrontEnd::new(Setup::new(5).saved_game(stored.parse::<Record>().unwrap()))
}

fn after_a_toss() -> FrontEnd {
    let tossed = |seed| FrontEnd::new(Setup::new(seed).opening(Opening::Original));
    (0..).map(tossed).find(|it| it.session.question().is_some()).unwrap()
}

fn studying() -> FrontEnd {
    let mut it = FrontEnd::new(Setup::new(1).today("2026-12-30"));
    it.act(Person(Color::White)).act(Name(Color::Black, "Ann".into()));
    it.act(Clock(ClockSetting::from_minutes("1+2"))).play("f5 d6").wait(1500);
    it.act(Study).act(Show(1)).play("f6 e6").act(Show(2));
    it
}

#[test]
fn a_toss_is_not_made_again() {
    let mut it = after_a_toss();
    assert_eq!(it.restarted().session.question(), Some(Question::Elect(Seat::One)));
    assert_eq!(asking(&it.stored).act(Answer(true)).session.question(), it.session.question());

    it.act(Elect(Election::Second));
    for again in [&mut it.restarted(), asking(&it.stored).act(Answer(true))] {
        assert_eq!(again.saved.toss, it.saved.toss);
        assert!(again.session.participant(Color::White).is_person());
    }
}

#[test]
fn a_game_from_outside_needs_no_answer_first() {
    let mut it = after_a_toss();
    it.session.set_held(true);
    it.act(Load(Box::new("f5".parse().unwrap())));
    assert_eq!((it.session.question(), it.shown()), (None, "f5".into()));
}

#[test]
fn the_editor_and_the_pause_after_it_survive() {
    let mut it = FrontEnd::with("f5");
    it.act(Edit).act(Put("a1".parse().unwrap(), Some(Color::White)));
    let position = it.session.shown().position;
    for again in [&mut it.restarted(), asking(&it.stored).act(Answer(true))] {
        assert_eq!(
            (again.session.mode(), again.session.shown().position),
            (Mode::Editor, position)
        );
    }
    it.act(FinishEditing).act(Answer(true));
    for again in [&mut it.restarted(), asking(&it.stored).act(Answer(true))] {
        assert_eq!(again.wait(9000).session.game().placements(), 0);
        assert_eq!(again.act(Pause).wait(9000).session.game().placements(), 1);
    }
}

#[test]
fn a_computer_that_was_thinking_goes_on() {
    let mut it = FrontEnd::new(against_greedy());
    assert_eq!(it.play("f5").restarted().wait(9000).session.game().placements(), 2);
}

#[test]
fn the_place_in_a_study_survives() {
    let again = studying().restarted();
    assert_eq!((again.session.mode(), again.shown()), (Mode::Study, "f5 f6".into()));
    assert_eq!(again.session.line().transcript(), "f5f6e6");
}

#[test]
fn format_1_of_the_state_opens_whole_and_is_what_we_write() {
    let written = [studying().stored, after_a_toss().stored];
    assert_eq!(
        written.concat().replace(env!("CARGO_PKG_VERSION"), "0.2.0"),
        SAVED.replace('\r', "")
    );
    let saved =
        Record::all_from_text(SAVED, xreversi_core::S8).unwrap().into_iter().map(SavedGame::from);
    assert!(saved.map(|it| it.to_sgf()).eq(written));
}

#[test]
fn a_save_of_the_releases_before_goes_on_only_where_the_computer_was_playing() {
    for (saved, placements) in [
        ("(;GM[2]PB[human]PW[greedy]XRV[1];B[fe])", 2),
        ("(;GM[2]PB[Ann]PW[Bob]XRV[1];B[fe])", 1),
        ("(;GM[2]PB[human]PW[greedy]XRV[1]AB[aa][ed][de]AW[dd][ee]PL[W])", 0),
        ("(;GM[2]PB[human]PW[greedy]XRV[3]XRS[{\"version\":2}];B[fe])", 2),
    ] {
        assert_eq!(
            asking(saved).act(Answer(true)).wait(9000).session.game().placements(),
            placements
        );
    }
}
