//! Particular turns of events.

use std::time::Duration;

use xreversi_ai::{Greedy, Stop};
use xreversi_core::{Color, Game};
use xreversi_formats::Record;
use xreversi_session::{
    Action, Effect, Event, Job, JobRunner, PlayAction, Preference, Question, Refusal, Report,
    Session, Setup,
};

use crate::front_end::against_greedy;

fn play(square: &str) -> Action {
    Action::Play(square.parse().unwrap())
}

fn next_job(session: &mut Session) -> Job {
    session.advance(Duration::ZERO);
    let job = |effect| if let Effect::Think(job) = effect { Some(*job) } else { None };
    session.take_effects().into_iter().find_map(job).expect("a job")
}

fn answer_to(job: &Job) -> Report {
    let mut last = None;
    JobRunner::new().run(job, Stop::new(), |report| last = Some(report));
    last.expect("a report")
}

#[test]
fn a_reply_to_a_move_that_was_taken_back_is_not_played() {
    let mut session = Session::new(against_greedy());
    session.act(play("f5")).unwrap();
    let stale = answer_to(&next_job(&mut session));
    session.act(Action::Undo).unwrap();
    assert!(session.take_effects().contains(&Effect::Stop));

    // The same position again, so that only its job tells the report apart.
    session.act(play("f5")).unwrap();
    let fresh = answer_to(&next_job(&mut session));
    session.report(stale);
    assert_eq!((session.advance(Duration::MAX), session.game().placements()), (None, 1));
    session.report(fresh);
    session.advance(Duration::MAX);
    assert_eq!(session.game().placements(), 2);
}

#[test]
fn the_computer_waits_for_the_last_move_to_be_seen_unless_hurried() {
    let mut session = Session::new(against_greedy());
    session.act(play("f5")).unwrap();
    let report = answer_to(&next_job(&mut session));
    session.report(report);
    assert_eq!(session.advance(Duration::ZERO), Some(Duration::from_millis(550)));
    assert_eq!(session.act(play("d6")), Err(Refusal::ComputersTurn));

    session.act(PlayAction::MoveNow).unwrap();
    assert_eq!(session.take_effects(), [Effect::Hurry]);
    session.set_held(true);
    assert_eq!((session.advance(Duration::ZERO), session.game().placements()), (None, 1));
    session.set_held(false);
    session.advance(Duration::ZERO);
    assert_eq!(session.game().placements(), 2);
}

#[test]
fn what_holds_for_one_session_is_not_remembered() {
    let mut session = Session::new(against_greedy().size(xreversi_core::S10));
    session.take_effects();
    session.act(Preference::WatchItThink).unwrap();
    let [Effect::SaveSettings(saved)] = &session.take_effects()[..] else { panic!() };
    assert_eq!((saved.size.side(), saved.players[1].to_string()), (8, "level:4".into()));
    assert!(saved.watch_it_think);
}

#[test]
fn only_an_unfinished_game_is_offered_again() {
    for (moves, question) in
        [("f5", Some(Question::Resume)), ("", None), ("c4c5f6d3c2c3c6d2d1", None)]
    {
        let saved = Record::new(moves.parse::<Game>().unwrap());
        assert_eq!(Session::new(Setup::new(1).saved_game(saved)).question(), question, "{moves}");
    }
}

#[test]
fn a_record_seats_only_the_opponents_of_the_menus() {
    let mut record = Record::default();
    (record.black, record.white) = (Some("rated".into()), Some("search:depth=60".into()));
    let session = Session::new(Setup::new(1).game(record));
    assert_eq!(Color::ALL.map(|color| session.participant(color).to_string()), ["rated", "human"]);
    assert_eq!(
        Color::ALL.map(|color| session.recorded_name(color)),
        [None, Some("search:depth=60")]
    );
}

#[test]
fn a_guest_of_another_runner_fails_and_pauses_the_game() {
    let guest = JobRunner::new().add_guest("mine", Greedy::new(1));
    let mut session = Session::new(Setup::new(1).player(Color::Black, guest));
    let report = answer_to(&next_job(&mut session));
    session.report(report);
    let effects = session.take_effects();
    assert!(matches!(effects[0], Effect::Announce(Event::PlayerFailed(Color::Black, _))));
    assert!(session.is_paused());
}
