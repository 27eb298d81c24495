//! The lessons, against the engine.

use xreversi_ai::{Limits, Player, Search};
use xreversi_core::Color;
use xreversi_session::{Action, Lesson, PracticeAction};

use crate::front_end::{FrontEnd, against_greedy};

#[test]
fn the_engine_finds_each_answer_clearly_the_best() {
    let (mut search, mut count) = (Search::new().threads(1), 0);
    for lesson in Lesson::all() {
        for (game, answer) in lesson.problems() {
            let ranked = search.rank(&game, &Limits::none().with_nodes(10_000)).unwrap();
            let gap = ranked.get(1).map(|next| ranked[0].score().unwrap() - next.score().unwrap());
            assert_eq!((game.to_move(), ranked[0].best_move()), (Some(Color::Black), answer));
            assert!(gap.is_none_or(|gap| gap >= 3.0), "{lesson:?}: {gap:?}");
            count += 1;
        }
    }
    assert_eq!(count, include_str!("../../src/lessons.tsv").lines().count() - 1);
}

#[test]
fn a_lesson_is_finished_by_its_answers_with_no_engine() {
    let mut it = FrontEnd::new(against_greedy());
    it.without_jobs();
    for lesson in Lesson::all() {
        it.act(PracticeAction::Lesson(lesson.name().into()));
        for (_, answer) in lesson.problems() {
            assert!(!it.session.progress().has_finished(lesson));
            it.act(Action::Play(answer)).wait(2000);
        }
        assert!(it.session.progress().has_finished(lesson));
    }
    assert!(!it.session.is_enabled(&PracticeAction::Lesson("none".into()).into()));
}

#[test]
fn a_wrong_answer_is_told_why() {
    let mut it = FrontEnd::new(against_greedy());
    it.act(PracticeAction::Lesson("x-squares".into())).play("b7");
    assert!(it.line().contains("b7 is next to the empty corner a8."), "{}", it.line());
}
