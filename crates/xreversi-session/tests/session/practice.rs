//! The editor, balanced openings and drills.

use xreversi_ai::{Goal, Limits, Participant, Search};
use xreversi_core::{BoardSize, Color, Game, Move, S6};
use xreversi_session::Action::*;
use xreversi_session::PlayAction::{NewGame, Opening};
use xreversi_session::PracticeAction::*;
use xreversi_session::{Attempt, Event, Mode, OpeningKind, StudyAction};

use crate::front_end::{FrontEnd, against_greedy};

fn last_attempt(it: &FrontEnd) -> Attempt {
    let tried =
        |event: &Event| if let Event::Tried(attempt) = event { Some(*attempt) } else { None };
    it.events.iter().rev().find_map(tried).unwrap()
}

#[test]
fn the_editor_changes_only_what_it_is_told_to() {
    let mut it = FrontEnd::with("f5");
    let [a1, b1] = ["a1", "b1"].map(|name| name.parse().unwrap());
    let discs = |it: &FrontEnd| Color::ALL.map(|color| it.session.shown().position.discs(color));
    let before = discs(it.act(Edit).act(Put(a1, Some(Color::White))));
    for color in [Color::Black, Color::White, Color::White] {
        assert_eq!(
            (discs(it.act(Turn(color))), it.session.shown().position.to_move()),
            (before, color)
        );
    }
    it.act(ClearBoard).act(Put(a1, Some(Color::White))).act(Put(a1, Some(Color::Black)));
    assert!(!it.session.is_enabled(&FinishEditing.into()) && it.saved.game().transcript() == "f5");

    // White is to move and cannot, so the game begins with a pass.
    it.act(Put(b1, Some(Color::White)))
        .act(Turn(Color::White))
        .act(FinishEditing)
        .act(Answer(true));
    assert_eq!(it.saved.game().start().to_string(), format!("XO{} O", "-".repeat(62)));
    assert!(it.saved.game().moves() == [Move::Pass] && it.session.awaits_person());
}

#[test]
fn two_computers_play_at_the_speed_that_is_chosen() {
    let moves_in_two_seconds = |steps| {
        let greedy = Participant::BuiltIn("greedy".parse().unwrap());
        let mut it = FrontEnd::new(against_greedy().player(Color::Black, greedy));
        it.act(Pause).act(Speed(steps)).act(Pause).wait(2000).session.game().placements()
    };
    assert_eq!([-1, 0, 2].map(moves_in_two_seconds), [3, 5, 16]);
    assert!(!FrontEnd::new(against_greedy()).session.is_enabled(&Speed(1)));
}

#[test]
fn each_balanced_opening_is_another() {
    let mut it = FrontEnd::new(against_greedy());
    let first = it.act(Opening(OpeningKind::Xot)).saved.game();
    assert!(first.dealt() == 8 && it.session.awaits_person() && !it.session.is_enabled(&Undo));
    assert_ne!(it.act(NewGame).saved.game(), first);
    assert!(
        it.session.game().dealt() == 8 && it.session.is_chosen(&Opening(OpeningKind::Xot).into())
    );
}

#[test]
fn a_deal_outlasts_a_change_of_seats_a_drill_and_a_restart() {
    let interruptions: [&dyn Fn(&mut FrontEnd); 3] = [
        &|it| it.session.act(xreversi_session::PlayAction::Person(Color::White)).unwrap(),
        &|it| [Edit.into(), Leave].into_iter().for_each(|action| it.session.act(action).unwrap()),
        &|it| *it = it.without_jobs().restarted(),
    ];
    for interrupt in interruptions {
        let mut it = FrontEnd::new(against_greedy().size(S6));
        it.session.act(Opening(OpeningKind::Xot)).unwrap();
        interrupt(&mut it);
        assert!(it.wait(0).session.game().dealt() > 0);
    }
}

#[test]
fn an_endgame_drill_tells_what_each_try_loses_as_the_solver_has_it() {
    let solve =
        |game: &Game| Search::new().solve(game, Goal::Score, &Limits::none()).score().unwrap();
    for (side, empties) in [(4, 2), (4, 10), (6, 7)] {
        let mut it = FrontEnd::new(against_greedy().size(BoardSize::new(side).unwrap()));
        it.act(DrillEndgame(empties));
        let (start, mut wrong) = (it.session.line().clone(), 0);
        assert_eq!(start.position().empty_squares().len(), empties);
        assert_eq!(it.session.drill().unwrap().target(), Some(solve(&start).into()));
        while !it.session.drill().unwrap().is_done() {
            let game = it.session.line().clone();
            let mut tries: Vec<_> = game
                .position()
                .legal_moves()
                .into_iter()
                .map(|m| {
                    let mut next = game.clone();
                    next.play(m).unwrap();
                    (solve(&game) + solve(&next), m)
                })
                .collect();
            tries.sort_by_key(|&(loss, _)| -loss);
            for (loss, m) in tries {
                let attempt = last_attempt(it.act(Play(m)));
                assert_eq!(
                    (attempt.loss, attempt.is_exact, attempt.is_right),
                    (loss.into(), true, loss == 0)
                );
                if loss == 0 {
                    break;
                }
                wrong += 1;
            }
            it.wait(60_000);
        }
        let end = it.session.line();
        let sign = if end.position().to_move() == start.position().to_move() { 1 } else { -1 };
        assert_eq!(
            (sign * solve(end), it.session.drill().unwrap().misses()),
            (solve(&start), wrong)
        );
        assert!(wrong > 0 && it.saved.game().moves().is_empty());
        assert!(
            !it.session.is_enabled(&DrillEndgame(1).into())
                && !it.session.is_enabled(&DrillEndgame(21).into())
        );
    }
}

#[test]
fn a_drill_of_mistakes_sets_the_persons_own_and_leaves_the_game_alone() {
    let mut it =
        FrontEnd::with("[Black \"greedy\"]\n[White \"human\"]\nc4 c5 f6 d3 c2 c3 c6 d2 d1");
    let (before, all) = (it.saved.to_sgf(), it.act(DrillMistakes).session.review().to_vec());
    let own: Vec<_> =
        all.iter().filter(|it| it.is_mistake() && it.color() == Color::White).collect();
    assert!(!own.is_empty() && own.len() < all.iter().filter(|it| it.is_mistake()).count());
    for (number, mistake) in (1..).zip(&own) {
        assert_eq!(it.session.drill().unwrap().progress(), Some((number, own.len())));
        assert_eq!(it.session.line().placements(), mistake.ply() - 1);
        assert!(!last_attempt(it.act(Play(mistake.played()))).is_right);
        let answer = it.act(Hint).session.hint().unwrap();
        assert_eq!(last_attempt(it.act(Play(answer.into()))).loss, 0.0);
        it.wait(2000);
    }
    assert!(it.session.drill().unwrap().is_done());
    assert_eq!((it.act(Leave).session.mode(), it.saved.to_sgf()), (Mode::Game, before));
}

#[test]
fn a_drill_blames_nobody_for_the_moves_that_were_dealt() {
    let problems = |dealt| {
        let mut it = FrontEnd::with(&format!("[XRN \"{dealt}\"]\nc4 c5 f6 d3 c2 c3 c6 d2 d1"));
        it.act(DrillMistakes).session.drill().unwrap().progress().unwrap().1
    };
    assert!(problems(0) > 0 && problems(9) == 0);
}

#[test]
fn the_editor_has_undo_and_keeps_a_position_that_was_left() {
    let put = |name: &str| Put(name.parse().unwrap(), Some(Color::White));
    let mut it = FrontEnd::with("f5");
    let before = it.session.shown().position;
    it.act(Edit).act(put("a1")).act(ClearBoard).act(Undo);
    let edited = it.session.shown().position;
    assert_eq!(edited.count(Color::White), before.count(Color::White) + 1);
    assert_eq!(it.session.record_to_share().game().position(), edited);

    it = it.act(Leave).restarted();
    assert_eq!(it.act(Edit).session.shown().position, edited);
    assert_eq!(it.act(Undo).session.shown().position, before);
    it.act(Redo).act(StudyAction::Study).act(Answer(true));
    assert_eq!((it.session.mode(), it.session.game().start()), (Mode::Study, edited));
}
