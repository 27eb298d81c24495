//! Variations, values and collections.

use xreversi_ai::{Limits, Stop};
use xreversi_core::Color;
use xreversi_formats::{Collection, Reader, Record};
use xreversi_session::Action::{Answer, Leave, Play, PlayOn, Redo, Undo};
use xreversi_session::StudyAction::*;
use xreversi_session::{Action, Effect, JobRunner, Mode, Question, Refusal, Session, Setup};

use crate::front_end::{FrontEnd, against_greedy, line};

const RESIGNED: &str = "(;GM[2]PB[Ann]PW[Bob]RE[B+R];B[fe];W[df];B[cc];W[dc];B[cd])";

#[track_caller]
fn assert_has_its_main_line(saved: &Record) {
    let parts = |it: &Record| (it.game(), it.result(), it.black.clone(), it.white.clone());
    assert_eq!(parts(saved), parts(&RESIGNED.parse().unwrap()));
}

#[test]
fn a_move_tried_in_a_replay_is_a_variation_and_the_game_stays() {
    let mut it = FrontEnd::with(RESIGNED);
    it.act(Show(2)).play("c5 f4");
    assert_eq!((it.session.mode(), it.shown()), (Mode::Study, "f5 d6 c5 f4".into()));
    assert_has_its_main_line(&it.saved);
    assert_eq!(it.saved_after("f5 d6"), line("c3 c5"));

    assert_eq!(it.act(Step(-1)).act(Variation(-1)).act(Step(2)).shown(), "f5 d6 c3 d3 c4");
    assert_eq!((it.session.opening_name(), it.session.is_in_variation()), (Some("Tiger"), false));
    // A move after the last is a variation too.
    assert_eq!(it.play("f4").act(Leave).session.game().transcript(), "f5d6c3d3c4");
    assert_eq!(it.saved_after("f5 d6 c3 d3 c4"), line("f4"));
}

#[test]
fn playing_on_leaves_the_main_line_and_is_taken_up_again() {
    let mut it = FrontEnd::with(RESIGNED);
    it.act(Show(2)).act(PlayOn).play("c5").wait(1000);
    let played = it.session.game().clone();
    assert_eq!((played.placements(), it.session.recorded_name(Color::Black)), (4, None));
    assert_has_its_main_line(&it.saved);

    let mut again =
        FrontEnd::new(against_greedy().saved_game(it.stored.parse::<Record>().unwrap()));
    assert_eq!(again.session.question(), Some(Question::Resume));
    assert_eq!(again.act(Answer(true)).session.game(), &played);
    again.act(Study).act(Promote);
    assert!(again.saved.game() == played && !again.session.plays_a_variation());
}

#[test]
fn each_change_can_be_taken_back_and_made_again() {
    let mut it = FrontEnd::with(RESIGNED);
    let mut states = vec![it.saved.to_sgf()];
    it.act(Study).act(Show(1));
    let edits: [Action; 4] = [Promote.into(), Delete.into(), Undo, Variation(1).into()];
    assert!(!edits.iter().any(|act| it.session.is_enabled(act)));
    let [f6, e6] = line("f6 e6").try_into().unwrap();
    for action in
        [Play(f6), Play(e6), Comment("Usual".into()).into(), Delete.into(), Promote.into()]
    {
        states.push(it.act(action).saved.to_sgf());
    }
    assert_eq!((it.saved.game().transcript(), it.shown()), ("f5f6".into(), "f5 f6".into()));
    for state in states.iter().rev().skip(1) {
        assert_eq!(it.act(Undo).saved.to_sgf(), *state);
    }
    for state in &states[1..] {
        assert_eq!(it.act(Redo).saved.to_sgf(), *state);
    }
    assert_eq!(it.session.act(Comment("x".repeat(1 << 17))), Err(Refusal::CommentTooLong));
}

#[test]
fn a_step_cancels_the_values_at_once_and_the_review_goes_on() {
    let mut session = Session::new(Setup::new(1).game(RESIGNED.parse::<Record>().unwrap()));
    session.act(Study).unwrap();
    let jobs = session.take_effects();
    session.act(Step(-1)).unwrap();
    let later = session.take_effects();
    assert!(later.contains(&Effect::Stop) && !later.contains(&Effect::StopReview));

    let runner = JobRunner::new().advice_limits(Limits::none().with_depth(3));
    let mut depths = Vec::new();
    for effect in jobs.into_iter().chain(later) {
        if let Effect::Think(job) | Effect::Review(job) = effect {
            runner.run(&job, Stop::new(), |report| {
                session.report(report);
                depths.extend(session.study().unwrap().values().iter().map(|it| it.depth()).min());
            });
        }
    }
    depths.dedup();
    let (values, legal) =
        (session.study().unwrap().values(), session.shown().position.legal_moves());
    assert_eq!((depths, values.len(), session.leads().len()), (vec![1, 3], legal.len(), 5));
    assert!(values.iter().all(|it| legal.contains(it.best_move())));
    assert!(values.is_sorted_by(|a, b| a.score() >= b.score()));
}

#[test]
fn a_game_of_the_collection_opens_where_it_meets_the_position() {
    let mut it = FrontEnd::with("f5d6c3");
    let games = "f5f6\nd3c5f6f5e6\nf5d6c3g5\n";
    it.session.set_collection(Collection::read(Reader::new(games.as_bytes())).unwrap());
    assert_eq!(it.act(Study).session.study().unwrap().explorer().unwrap().games(), [2, 3]);
    assert_eq!(it.act(OpenGame(2)).session.question(), Some(Question::Abandon));
    assert_eq!(it.act(Answer(true)).shown(), "d3 c5 f6");
    // Nothing is lost by leaving it, until it has changed.
    assert_eq!(it.act(OpenGame(1)).shown(), "");
    assert_eq!(it.play("c4").act(OpenGame(3)).session.question(), Some(Question::Abandon));
}

#[test]
fn a_comment_is_saved_as_it_is_typed_and_taken_back_whole() {
    let mut it = FrontEnd::with("f5");
    it.act(Study).act(Draft("G".into())).act(Draft("Go".into()));
    assert_eq!(it.restarted().session.comment().as_deref(), Some("Go"));
    it.act(Comment("Good".into())).act(Draft("Good!".into()));
    assert_eq!(it.act(Undo).session.comment().as_deref(), Some("Good"));
    assert_eq!(it.act(Undo).session.comment(), None);
    assert!(!it.session.is_enabled(&Undo));
}

#[test]
fn the_lead_on_show_is_that_of_the_position_on_show() {
    let mut it = FrontEnd::with("XXXXXXXXXXXX-OX- X");
    assert_eq!(it.act(Study).session.shown_lead(), Some(16.0));

    let mut it = FrontEnd::with("f5d6c3");
    it.act(Study).act(Show(2)).play("c7");
    let best = it.session.study().unwrap().values()[0].score();
    assert_eq!(it.session.shown_lead(), best.map(|whites| -whites));
}
