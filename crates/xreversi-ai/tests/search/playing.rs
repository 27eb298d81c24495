//! Searching within limits.

use std::collections::HashMap;
use std::time::Duration;

use xreversi_ai::{Choice, Clock, Limits, Match, Player, PlayerError, Rated, Search, Stop};
use xreversi_core::{BoardSize, Cpu, Game, Move, Opening, Symmetry};

use crate::{IS_QUICK, engine, game, middle_game, random_game, size, sizes};

#[test]
fn it_plays_every_size_from_the_empty_board() {
    for size in sizes() {
        let contest =
            Match::new(1).starting_from(Game::new(size, Opening::Original)).random_moves(0);
        let standing = contest
            .limits(Limits::none().with_nodes(if IS_QUICK { 20 } else { 300 }))
            .run(&|_| engine(), &Rated::new);
        assert_eq!(standing.unwrap().forfeits(), 0);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn two_plies_beat_rated_on_every_trained_size() {
    for side in [8, 10, 16, 20] {
        let contest = Match::new(100).size(size(side));
        let standing = contest.limits(Limits::none().with_depth(2)).run(&|_| engine(), &Rated::new);
        assert!(standing.unwrap().wins() >= 98, "{side}");
    }
}

#[test]
fn the_same_question_gets_the_same_answer_whatever_was_asked_before() {
    let mut used = engine();
    for game in sizes().map(middle_game) {
        for limits in [
            Limits::none().with_nodes(if IS_QUICK { 500 } else { 5000 }),
            Limits::none().with_depth(3),
        ] {
            let choice = used.choose(&game, &limits).unwrap();
            for cpu in Cpu::available().take(if IS_QUICK { 1 } else { usize::MAX }) {
                assert_eq!(engine().cpu(cpu).choose(&game, &limits).unwrap(), choice);
            }
            let mut played = game.clone();
            assert!(choice.line().iter().all(|&m| played.play(m).is_ok()));
        }
    }
}

#[test]
fn mirror_images_get_one_evaluation() {
    let mut search = engine();
    for size in BoardSize::all() {
        // Late positions have corners, and so stable discs.
        for eighths in [7, 4, 2, 1] {
            let position = random_game(size, size.squares() * eighths / 8, 2).position();
            let image = |way| search.evaluate(&Game::from_position(position.transformed(way)));
            let scores = Symmetry::ALL.map(image);
            assert_eq!(scores, [scores[0]; 8], "{position}");
        }
    }
}

#[test]
fn mirror_images_get_one_score() {
    let limits = Limits::none().with_nodes(if IS_QUICK { 500 } else { 20_000 });
    for game in sizes().map(middle_game).chain([Game::default()]) {
        let scores = |way: Symmetry| {
            let image = Game::from_position(game.position().transformed(way));
            let back =
                |c: Choice| (c.best_move().transformed(way.inverse(), game.size()), c.score());
            let ranked = engine().rank(&image, &limits).unwrap();
            ranked.into_iter().map(back).collect::<HashMap<_, _>>()
        };
        let all = Symmetry::ALL.map(scores);
        assert!(all.iter().all(|scores| *scores == all[0]), "{game}");
    }
    let first = engine().rank(&Game::default(), &limits).unwrap();
    assert_eq!(first.iter().map(Choice::score).collect::<Vec<_>>(), [first[0].score(); 4]);
}

/// The search updates its evaluation move by move, and `evaluate` starts from nothing.
#[test]
fn without_pruning_a_score_is_that_of_minimax_over_the_evaluation() {
    fn minimax(search: &mut Search, game: &Game, depth: u32) -> f64 {
        if depth == 0 || game.to_move().is_none() {
            return search.evaluate(game);
        }
        let moves = game.position().legal_moves();
        let score = |m| {
            let next = Game::from_position(game.position().after(m).unwrap());
            -minimax(search, &next, depth - u32::from(m != Move::Pass))
        };
        moves.into_iter().map(score).fold(f64::MIN, f64::max)
    }
    let mut search = engine().pruning(false);
    for game in sizes().skip(1).map(middle_game) {
        let depth = if IS_QUICK || game.size().side() > 12 { 2 } else { 4 };
        let choice = search.choose(&game, &Limits::none().with_depth(depth)).unwrap();
        assert_eq!(choice.score(), Some(minimax(&mut search, &game, depth)), "{game}");
    }
}

#[test]
fn without_pruning_the_best_move_is_the_one_that_ranks_first() {
    let mut search = engine().pruning(false);
    for seed in 0..if IS_QUICK { 4 } else { 60 } {
        let size = size([6, 8, 10, 16][seed % 4]);
        let game = random_game(size, 8 + size.squares() * (seed % 7) / 10, seed as u64);
        let limits = Limits::none().with_depth(1 + seed as u32 % if IS_QUICK { 3 } else { 5 });
        let (best, ranked) = (search.choose(&game, &limits), search.rank(&game, &limits));
        let verdict = |choice: &Choice| (choice.best_move(), choice.score());
        assert_eq!(verdict(&best.unwrap()), verdict(&ranked.unwrap()[0]), "{game}");
    }
}

#[test]
fn depth_0_is_the_static_evaluation() {
    let game = middle_game(size(10));
    let choice = engine().choose(&game, &Limits::none().with_depth(0)).unwrap();
    assert_eq!((choice.score(), choice.depth()), (Some(engine().evaluate(&game)), 0));
    assert!(game.position().after(choice.best_move()).is_ok());
    assert_eq!(engine().evaluate(&crate::game("c4c5f6d3c2c3c6d2d1")), -64.0);
}

#[test]
fn it_keeps_to_its_limits_and_always_answers() {
    let game = middle_game(size(8));
    let choose = |limits: Limits| engine().choose(&game, &limits).unwrap();
    assert_eq!(choose(Limits::none().with_depth(5)).depth(), 5);
    assert!((20_000..20_200).contains(&choose(Limits::none().with_nodes(20_000)).nodes()));
    let own = Limits::none().with_depth(2);
    assert_eq!(
        engine().limits(own).choose(&game, &Limits::none().with_depth(9)).unwrap().depth(),
        2
    );

    let stop = Stop::new();
    stop.stop();
    for limits in [
        Limits::none().with_stop(stop),
        Limits::none().with_nodes(0),
        Limits::none().with_time(Duration::ZERO),
        Limits::none().with_clock(Clock::new(Duration::ZERO)),
    ] {
        let choice = choose(limits);
        assert!(game.position().after(choice.best_move()).is_ok());
        assert_eq!((choice.depth(), choice.is_exact()), (1, false));
    }
    let endless = Limits::none().with_time(Duration::MAX).with_depth(u32::MAX).with_nodes(100);
    let endless = endless.with_clock(Clock::new(Duration::MAX).with_increment(Duration::MAX));
    assert!(engine().table_megabytes(usize::MAX).choose(&game, &endless).is_ok());
}

#[test]
fn it_passes_when_it_must_and_not_after_the_end() {
    let limits = Limits::none().with_depth(3);
    let choice = engine().choose(&game("c4c3e6b4a4a5b2a3"), &limits).unwrap();
    assert_eq!(choice.best_move(), Move::Pass);
    assert!(matches!(
        engine().rank(&game("c4c5f6d3c2c3c6d2d1"), &limits),
        Err(PlayerError::GameOver)
    ));
}

#[test]
fn a_watcher_sees_the_choice_deepen_and_every_move_ranked() {
    let (game, limits, mut seen) =
        (middle_game(size(10)), Limits::none().with_depth(4), Vec::new());
    let choice = engine().choose_watching(&game, &limits, &mut |c| seen.push(c.clone())).unwrap();
    assert!(seen.is_sorted_by_key(Choice::depth) && seen[0].depth() == 1);
    assert_eq!(seen.last().map(Choice::score), Some(choice.score()));

    seen.clear();
    let ranked = engine().rank_watching(&game, &limits, &mut |c| seen.push(c.clone())).unwrap();
    assert!(ranked.is_sorted_by(|a, b| a.score() >= b.score()));
    assert_eq!(ranked.len(), game.position().legal_moves().len());
    assert_eq!(seen.iter().filter(|choice| choice.depth() == 4).count(), ranked.len());
}

#[test]
fn pruning_hides_no_wipe_out() {
    for (side, moves) in [
        (8, "e6f4c3d6g4c5c6e7e8f5c4f6"),
        (10, "g6g5f4g7e4d3g4h4f7"),
        (10, "e4d6f7e3d4g6e7e8f4c3c4c5f8g4d7f9g7g8g5c7d8h5f3f2d5"),
    ] {
        let game = Game::from_transcript(moves, size(side)).unwrap();
        let choice = engine().choose(&game, &Limits::none().with_depth(6)).unwrap();
        assert_eq!(choice.score(), Some((side * side) as f64), "{moves}");
    }
}
