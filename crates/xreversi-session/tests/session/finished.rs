//! A finished game never changes, and an opened one changes no setting.

use xreversi_core::{self as core, Color, S10};
use xreversi_formats::{Ending, Record, Verdict};
use xreversi_session::Action::{Answer, Pause, Redo, Undo};
use xreversi_session::PlayAction::*;
use xreversi_session::messages::{Narrator, Vocabulary};
use xreversi_session::{Event, Palette, Question, Refusal, Setup};

use crate::front_end::{FrontEnd, against_greedy, line};

/// Between two people. Black wins 13-0.
fn wipe_out() -> FrontEnd {
    let mut it = FrontEnd::new(Setup::new(1).today("2026-12-30"));
    it.act(Person(Color::White)).act(Name(Color::Black, " Ann ".into()));
    it.play("c4 c5 f6 d3 c2 c3 c6 d2 d1");
    it
}

fn names(it: &FrontEnd) -> [String; 2] {
    let narrator = Narrator { session: &it.session, words: Vocabulary::of(Palette::BlackAndWhite) };
    Color::ALL.map(|color| narrator.name(color).map(|it| it.to_string()).unwrap_or_default())
}

#[test]
fn choices_for_the_next_game_leave_a_finished_one_alone() {
    let mut it = wipe_out();
    let (before, handicap) = (it.saved.clone(), core::Handicap::must_win_by(Color::Black, 20));
    assert_eq!(
        [&before.black, &before.date].map(Option::as_deref),
        [Some("Ann"), Some("2026-12-30")]
    );
    it.act(Handicap(Some(handicap))).act(Player(Color::White, "level:2".parse().unwrap()));
    it.act(Name(Color::Black, "Cy".into())).act(SwapSides);
    assert_eq!((&it.saved, it.events.last()), (&before, Some(&Event::ForNextGame)));
    assert_eq!(names(&it), ["Ann", "Player 2"]);
    assert_eq!(it.restarted().saved, before);

    let next = &it.act(NewGame).saved;
    assert_eq!(Color::ALL.map(|color| next.player(color)), [Some("level:2"), Some("Cy")]);
    assert_eq!(next.handicap(), Some(core::Handicap::must_win_by(Color::White, 20)));
}

#[test]
fn undo_and_another_move_in_a_finished_game_make_a_variation() {
    let mut it = wipe_out();
    let (game, result) = (it.saved.game(), it.saved.result());
    assert_eq!(it.act(Undo).act(Undo).session.game().placements(), 7);
    assert!(it.restarted().act(Redo).act(Redo).session.is_over());
    it.play("b2");
    assert_eq!((it.saved.game(), it.saved.result()), (game, result));
    assert_eq!(it.saved_after("c4 c5 f6 d3 c2 c3 c6"), line("d2 b2"));
    assert_eq!(it.act(Undo).act(Redo).shown(), "c4 c5 f6 d3 c2 c3 c6 b2");
}

#[test]
fn resigning_is_asked_about_and_then_ends_the_game() {
    let mut it = FrontEnd::new(against_greedy());
    it.play("f5").act(Resign);
    assert_eq!(it.session.question(), Some(Question::Resign(Color::Black)));
    assert_eq!(it.act(Answer(false)).wait(1000).saved.result(), None);
    it.act(Resign).act(Answer(true));
    assert_eq!(it.saved.result(), Some(Verdict::win(Color::White, Ending::Resignation)));
    assert_eq!(it.session.act(Resign), Err(Refusal::Disabled));
    assert!(it.wait(4000).session.replay().is_some());
}

#[test]
fn an_opened_game_keeps_its_names_and_lends_nothing_to_the_next() {
    let mut it = FrontEnd::new(against_greedy());
    let adjourned = "(;GM[2]SZ[10]PB[Ann]PW[Bob]DT[2020-01-02]XRH[white:5];B[gf])";
    let settings = it.session.settings().clone();
    it.act(Load(Box::new(adjourned.parse().unwrap())))
        .act(Pause)
        .wait(1000)
        .act(SwapSides)
        .act(SwapSides);
    let Record { black, white, date, .. } = it.saved.clone();
    assert_eq!([black, white, date].map(Option::unwrap), ["Ann", "Bob", "2020-01-02"]);
    assert_eq!((it.saved.game().placements(), it.saved.size()), (4, S10.into()));
    assert_eq!(it.session.settings(), &settings);

    it.act(Load(Box::new("(;GM[2]PB[rated]PW[human];B[fe])".parse().unwrap()))).act(Answer(true));
    let next = &it.act(NewGame).act(Answer(true)).saved;
    assert_eq!(Color::ALL.map(|color| next.player(color)), [Some("human"), Some("greedy")]);
    assert_eq!((next.handicap(), next.size().side()), (None, 8));
}

#[test]
fn a_game_has_the_date_of_its_first_move_and_a_person_keeps_their_name() {
    let mut it = FrontEnd::new(against_greedy().today("2026-12-30"));
    it.act(Name(Color::Black, "Ann".into())).session.set_today("2026-12-31");
    it.play("f5").wait(1000).session.set_today("2027-01-01");
    it.act(Undo).play("d3").act(Computer(Color::Black)).act(Person(Color::White));
    assert_eq!(
        [&it.saved.date, &it.saved.white].map(Option::as_deref),
        [Some("2026-12-31"), Some("Ann")]
    );
    assert_eq!(it.session.act(Name(Color::White, "x".repeat(101))), Err(Refusal::NameTooLong));
}
