//! Clocks, which belong to the game.

use std::time::Duration;

use xreversi_ai::Stop;
use xreversi_core::Color;
use xreversi_formats::{Ending, Verdict};
use xreversi_session::Action::{Answer, Leave, Play, PlayOn, Undo};
use xreversi_session::PlayAction::{Clock, Load, NewGame, Person};
use xreversi_session::StudyAction::{Show, Study};
use xreversi_session::{ClockSetting, Effect, Event, JobRunner, Refusal, Session, Settings, Setup};

use crate::front_end::{FrontEnd, against_greedy, line};

fn timed() -> FrontEnd {
    let mut it = FrontEnd::new(against_greedy());
    it.act(Clock(ClockSetting::from_minutes("1+2")));
    it
}

fn left(it: &FrontEnd) -> [u128; 2] {
    Color::ALL.map(|color| it.session.time_left(color).unwrap().as_millis())
}

fn play_any(it: &mut FrontEnd) -> &mut FrontEnd {
    let m = it.session.game().position().legal_moves().iter().next().unwrap();
    it.act(Play(m))
}

#[test]
fn a_clock_runs_only_while_its_side_decides_and_a_fallen_flag_ends_the_game() {
    let mut it = timed();
    assert_eq!(left(it.wait(5000)), [60_000; 2]);
    assert_eq!(left(it.play("f5").wait(550 + 10_000)), [52_000, 62_000]);
    assert_eq!(left(it.act(Study).wait(99_000).act(Leave)), [52_000, 62_000]);

    assert_eq!(it.wait(51_999).saved.result(), None);
    assert_eq!(it.wait(1).events.last(), Some(&Event::OutOfTime(Color::Black)));
    assert!(it.session.is_over() && !it.session.awaits_person());
    assert_eq!(it.session.act(Play(line("c4")[0])), Err(Refusal::GameOver));

    play_any(it.act(PlayOn)).wait(9000);
    assert_eq!(it.saved.result(), Some(Verdict::win(Color::White, Ending::Time)));
    assert_eq!((it.saved.game().placements(), it.session.game().placements()), (2, 4));
    assert_eq!(left(it.act(NewGame).act(Answer(true))), [60_000; 2]);
}

#[test]
fn a_flag_ends_a_variation_too() {
    let mut it = timed();
    it.act(Person(Color::White)).play("f5 d6 c3").act(Show(1)).act(PlayOn).play("f6").wait(64_000);
    let lost = Some(Verdict::win(Color::White, Ending::Time));
    assert_eq!((it.session.recorded_result(), it.saved.result()), (lost, None));
    assert_eq!(it.saved.find(&line("f5 f6")).unwrap().result(), lost);
    assert!(it.restarted().session.is_over());
}

#[test]
fn nothing_gives_time_back() {
    let mut it = timed();
    assert_eq!(left(it.play("f5").wait(550 + 10_400)), [51_600, 62_000]);
    assert_eq!(left(it.act(Clock(ClockSetting::from_minutes("1+2")))), [51_600, 62_000]);
    assert_eq!(left(it.act(Clock(None)).act(Undo)), [51_600, 62_000]);
    // The clock runs at the start now, and a move that is made again earns nothing.
    assert_eq!(left(it.wait(1000).play("f5").wait(550)), [50_600, 62_000]);
    assert_eq!(left(&it.restarted()), [50_000, 62_000]);
    assert_eq!(it.saved.end().notes().time_left, Some(Duration::from_secs(62)));
}

#[test]
fn a_new_setting_times_no_old_game() {
    let mut it = FrontEnd::new(against_greedy());
    it.play("f5").wait(550).act(Clock(ClockSetting::from_minutes("1")));
    assert_eq!(it.events.last(), Some(&Event::ForNextGame));
    assert_eq!(it.restarted().session.time_left(Color::Black), None);
    it.act(Load(Box::new("(;GM[2]TM[5];B[fe];W[df])".parse().unwrap()))).act(Answer(true));
    assert_eq!((it.wait(99_000).session.time_left(Color::Black), it.saved.result()), (None, None));
    assert_eq!(left(it.act(NewGame).act(Answer(true))), [60_000; 2]);
}

#[test]
fn the_computers_clock_waits_while_its_engine_loads() {
    let mut session = Session::new(Setup::new(1));
    session.act(Clock(ClockSetting::from_minutes("1"))).unwrap();
    session.act(Play(line("f5")[0])).unwrap();
    session.advance(Duration::ZERO);
    let job = |effect| if let Effect::Think(job) = effect { Some(job) } else { None };
    let (job, mut reports) =
        (session.take_effects().into_iter().find_map(job).unwrap(), Vec::new());
    JobRunner::new().run(&job, Stop::new(), |report| reports.push(report));

    session.advance(Duration::from_secs(100));
    session.report(reports.remove(0));
    session.advance(Duration::from_secs(103));
    assert_eq!(session.time_left(Color::White), Some(Duration::from_secs(57)));
}

#[test]
fn clocks_are_typed_in_minutes_and_remembered() {
    let control = |seconds, increment| Some(ClockSetting { seconds, increment });
    let typed = ["15", " 3 + 2", "0.5+1", "0", "-1", "nan", "1e9", "3+", "3+-2", "3:00"];
    let read = typed.map(ClockSetting::from_minutes);
    assert!(
        read[..3] == [control(900, 0), control(180, 2), control(30, 1)] && read[3..] == [None; 7]
    );
    let stored = br#"{"version": 1, "clock": {"seconds": 180, "increment": 2}}"#;
    assert_eq!(Settings::from_json(stored).unwrap().clock, control(180, 2));
}
