//! Beaten levels, the review of kept games, spaced drills, and their storage.

use xreversi_ai::Participant;
use xreversi_core::{BoardSize, Color, S4};
use xreversi_formats::Reader;
use xreversi_session::Action::{Hint, MyNames, Play, Undo};
use xreversi_session::PlayAction::{Challenge, Level};
use xreversi_session::PracticeAction::{DailyEndgame, DrillDue};
use xreversi_session::messages::Narrator;
use xreversi_session::{GameLoss, Lesson, Library, LoadError, Progress, Setup};

use crate::front_end::{FrontEnd, against_greedy};

const GOLDEN: &str = include_str!("progress-1.json");

#[test]
fn progress_of_format_1_keeps_opening() {
    let progress = Progress::from_json(GOLDEN.as_bytes()).unwrap();
    assert!(
        progress.has_beaten(BoardSize::STANDARD, 2) && !progress.has_beaten(BoardSize::STANDARD, 1)
    );
    assert!(progress.has_finished(Lesson::all()[2]) && progress.has_solved("2026-12-31"));
    assert_eq!([progress.due("2026-12-31"), progress.due("2027-01-01")], [0, 1]);
    assert_eq!(progress.to_json(), GOLDEN.trim_end());
    assert_eq!(Progress::from_json(br#"{"version": 2, "games": 0}"#), Err(LoadError::Later(2)));
    let refusal = Progress::from_json(&vec![b' '; Progress::MAX_BYTES + 1]).unwrap_err();
    assert!(refusal.to_string().contains("limit"));
}

#[test]
fn a_backup_of_format_1_keeps_opening() {
    let records = Reader::new(&include_bytes!("backup-1.sgf")[..]).map(Result::unwrap);
    let restored = Library::default().admit(records, 9);
    assert_eq!(restored.progress, Progress::from_json(GOLDEN.as_bytes()).ok());
    let cards = restored.entries.iter().map(|it| &it.card);
    let mut games: Vec<_> = cards
        .map(|it| (it.players[1].as_deref(), it.placements, it.is_annotated, it.time))
        .collect();
    games.sort();
    let time = 1_798_675_200_000;
    assert_eq!(games, [(Some("Bob"), 1, false, time), (Some("Zoé"), 2, true, time)]);
}

#[test]
fn a_backup_has_the_progress_with_its_games_or_without() {
    let progress = Progress::from_json(GOLDEN.as_bytes()).unwrap();
    for games in [&[][..], &["f5d6", "c4"]] {
        let entries =
            Library::default().admit(games.iter().map(|it| it.parse().unwrap()), 5).entries;
        let backup = Library::new(entries.clone(), 0).backup(&progress);
        let records: Vec<_> = Reader::new(backup.as_bytes()).map(Result::unwrap).collect();
        assert!(Library::has_kept(&records[0]) && records.len() == games.len().max(1));
        let restored = Library::default().admit(records, 9);
        assert!(
            restored.entries.len() == games.len()
                && restored.entries.iter().all(|it| entries.contains(it))
        );
        assert_eq!(restored.progress.as_ref(), Some(&progress));
    }
}

/// Plays the engine's hints on 4x4, where the second player wins.
fn win(it: &mut FrontEnd, change: Option<&str>) {
    while !it.wait(2000).session.is_over() {
        if it.session.awaits_person() {
            if let Some(level) = change {
                it.act(Level(level.parse().unwrap()));
            }
            let hint = it.act(Hint).session.hint().unwrap();
            it.act(Play(hint.into()));
        }
    }
}

#[test]
fn a_win_is_remembered_for_the_lowest_level_that_played() {
    let first = Participant::BuiltIn("level:1".parse().unwrap());
    let setup = Setup::new(3)
        .size(S4)
        .player(Color::Black, first)
        .player(Color::White, Participant::Person);
    for change in [None, Some("level:2")] {
        let mut it = FrontEnd::new(setup.clone());
        win(&mut it, change);
        assert!(Narrator::new(&it.session).state().to_string().starts_with("You won"));
        let beaten = [1, 2].map(|level| it.session.progress().has_beaten(S4.into(), level));
        let next = it.wait(9000).session.next_level().unwrap();
        assert_eq!((beaten, next.level()), ([true, false], Some(2)));
        assert!(Narrator::new(&it.session).state().to_string().starts_with("Replay. You won"));
        assert!(it.restarted().act(Undo).session.next_level().is_none());
        it.act(Challenge(next.clone()));
        assert_eq!(it.session.participant(Color::Black).spec(), Some(&next));
    }
}

#[test]
fn my_games_are_reviewed_once_and_their_mistakes_come_back_at_growing_intervals() {
    let game = |black, white| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Result \"0-1\"]\nd3 c3 c4 e3 b2 a1")
    };
    let games = [game("ZOÉ", "Bob"), game("human", "level:2"), game("Ann", "Bob"), "f5".into()];
    let kept = Library::default().admit(games.iter().map(|it| it.parse().unwrap()), 5).entries;
    let mut it = FrontEnd::new(against_greedy().today("2026-12-31"));
    it.session.set_kept_games(kept.clone());
    assert_eq!(it.session.games_to_assess(), 0);
    it.act(MyNames(vec![" Zoé ".into()])).session.set_kept_games(kept.clone());
    assert_eq!(it.session.games_to_assess(), 2);
    assert!(GameLoss::mean(it.wait(0).session.losses(), None).unwrap() > 4.0);
    it.session.set_kept_games(kept);
    assert_eq!((it.session.games_to_assess(), it.session.losses().len()), (0, 2));

    let before = it.session.progress().clone();
    let mut drill = |date: &str| {
        it.session.set_today(date);
        let due = it.session.due_today();
        if due > 0 {
            it.act(DrillDue);
        }
        for _ in 0..due {
            // The answer is learned from a copy, so that it is not asked for.
            let mut copy = it.session.clone();
            copy.act(Hint).unwrap();
            it.act(Play(copy.hint().unwrap().into())).wait(2000);
        }
        due > 0
    };
    let dates = ["2026-12-31", "2026-12-31", "2027-01-01", "2027-01-06", "2027-01-07"];
    assert_eq!(dates.map(&mut drill), [true, false, true, false, true]);
    let after = it.session.progress().clone();
    it.session.merge_progress(&before);
    assert_eq!(*it.session.progress(), after);
}

#[test]
fn the_daily_endgame_is_the_same_for_everyone() {
    let daily = |seed, date| {
        let mut it = FrontEnd::new(Setup::new(seed).size(S4).today(date));
        it.act(DailyEndgame);
        it
    };
    let [mut one, other, next] =
        [daily(1, "2026-12-31"), daily(2, "2026-12-31"), daily(1, "2027-01-01")];
    assert!(one.shown() == other.shown() && one.shown() != next.shown());
    while !one.session.has_solved_daily() {
        let answer = one.act(Hint).session.hint().unwrap();
        one.act(Play(answer.into())).wait(60_000);
    }
}
