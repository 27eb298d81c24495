//! Reviews of whole games.

use std::ops::ControlFlow;

use xreversi_ai::{Choice, Limits, MoveReview, Player, PlayerError, Review};
use xreversi_core::{Color, Game, Handicap, Opening, S4};

use crate::{IS_QUICK, engine, game, random_game, size, solve};

/// Lists only its best move, as another program does.
struct Terse;

impl Player for Terse {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        engine().choose(game, limits)
    }
}

#[test]
fn a_review_gives_each_loss_and_the_turning_points() {
    let cells = "OOOX--X-OOXOXX--OOOXXX--OXXXXOXXOX-OOXXOOOOOOXO-OOOXOOOX--XXXXO-";
    let first = |handicap, player: &mut dyn Player| {
        let mut game = game(&format!("{cells} X h8"));
        game.set_handicap(handicap).unwrap();
        Review::new(&game, player, &Limits::none()).unwrap().moves()[0].clone()
    };
    for m in [first(None, &mut engine()), first(None, &mut Terse)] {
        assert_eq!((m.ply(), m.best().best_move().to_string()), (1, "c5".into()));
        assert_eq!((m.played_score(), m.loss(), m.is_exact()), (-18.0, 12.0, true));
        assert!(m.is_mistake() && !m.is_turning_point());
    }
    assert!(first(Some(Handicap::must_win_by(Color::White, 10)), &mut engine()).is_turning_point());

    let with_pass = game("c4c3e6b4a4a5b2a3c1");
    let review = Review::new(&with_pass, &mut engine(), &Limits::none().with_depth(2)).unwrap();
    assert_eq!((review.moves().len(), review.moves()[8].color()), (9, Color::White));
    assert!(Review::new(&with_pass, &mut xreversi_ai::Random::new(0), &Limits::none()).is_err());
}

#[test]
fn a_review_of_a_simulated_opening_blames_nobody_for_it() {
    let mut simulated = Game::new(S4, Opening::OriginalRandom { seed: 0 });
    while let Some(m) = simulated.position().legal_moves().iter().next() {
        simulated.play(m).unwrap();
    }
    let chosen = Game::from_transcript(&simulated.transcript(), S4).unwrap();
    let [simulated, chosen] =
        [simulated, chosen].map(|game| Review::new(&game, &mut engine(), &Limits::none()).unwrap());
    assert_eq!(simulated.moves()[4..], chosen.moves()[4..]);
    assert!(chosen.moves()[..4].iter().any(|m| m.loss() > 0.0));
    let most = |review: &Review| review.moves().iter().map(|m| m.loss()).fold(0.0, f64::max);
    assert_eq!(chosen.worst_move().unwrap().loss(), most(&chosen));
    assert_eq!(chosen.worst_move_of(Color::White).unwrap().color(), Color::White);
    assert_eq!(Review::default().worst_move(), None);
    for (m, same) in simulated.moves()[..4].iter().zip(chosen.moves()) {
        assert_eq!((m.ply(), m.played_score(), m.loss()), (same.ply(), same.played_score(), 0.0));
    }
}

/// The game up to its move number `ply`, from 1, which is not played.
fn before(game: &Game, ply: usize) -> Game {
    let mut game = game.clone();
    while game.placements() >= ply {
        game.undo();
    }
    game
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn by_default_a_review_is_exact_from_twenty_empty_squares() {
    let whole = random_game(size(8), 0, 3);
    let mut late = Game::from_position(before(&whole, 43).position());
    whole.moves()[before(&whole, 43).moves().len()..].iter().for_each(|&m| late.play(m).unwrap());
    let review = Review::new(&late, &mut engine(), &Limits::none()).unwrap();
    for m in &review.moves()[2..] {
        let best = solve(&mut engine(), &before(&late, m.ply())).score().map(f64::from);
        assert_eq!((m.is_exact(), m.best().score()), (true, best), "move {}", m.ply());
    }
    assert_eq!(before(&late, 3).position().empty_squares().len(), 20);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn the_last_move_of_an_unfinished_game_is_held_to_the_solver() {
    let whole = game(
        "e6d6c3d3c4b3d2f4c2c5f6f5b6f3c6e3b4a4e2b5g6g5f2g4h4g3a6a5h5a7h3h7a2c7d7e8h6h2d8c8f7e7",
    );
    let mut last = Game::from_position(before(&whole, 42).position());
    last.play("e7".parse().unwrap()).unwrap();
    let review = Review::new(&last, &mut engine(), &Limits::none()).unwrap();
    let m = &review.moves()[0];
    assert_eq!((m.best().best_move().to_string(), m.best().score()), ("g7".into(), Some(10.0)));
    assert_eq!((m.played_score(), m.is_exact()), (8.0, true));
}

#[test]
fn a_review_is_in_game_order_has_no_jumps_and_is_the_same_on_any_threads() {
    let game = random_game(size(6), 0, 1);
    let limits = Limits::none().with_nodes(if IS_QUICK { 300 } else { 60_000 });
    let (mut watched, mut shares) = (Vec::new(), Vec::new());
    let watch = |m: &MoveReview| {
        watched.push(m.clone());
        ControlFlow::Continue(())
    };
    let tell = |share| shares.push(share);
    let review = Review::new_with_progress(&game, &mut engine(), &limits, watch, tell).unwrap();
    assert_eq!(watched, review.moves());
    assert!(watched.iter().map(MoveReview::ply).eq(1..=game.placements()));
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));
    for [m, next] in watched.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        let sign = if m.color() == next.color() { 1.0 } else { -1.0 };
        assert_eq!(Some(sign * m.played_score()), next.best().score(), "move {}", m.ply());
    }
    assert_eq!(Review::new(&game, &mut engine().threads(3), &limits).unwrap(), review);
}
