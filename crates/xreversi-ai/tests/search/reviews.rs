//! Reviews of whole games.

use std::ops::ControlFlow;

use xreversi_ai::{
    BookPlayer, BookSource, Choice, Greedy, Level, Limits, Measure, MoveReview, Player,
    PlayerError, Review,
};
use xreversi_core::{Color, Game, Handicap, Move, Opening, S4};

use crate::{IS_QUICK, engine, game, random_game, size, solve};

/// A player that has nothing but `choose`.
struct Chooser<F>(F);

fn chooser(choose: impl FnMut(&Game, &Limits) -> Result<Choice, PlayerError>) -> impl Player {
    Chooser(choose)
}

impl<F: FnMut(&Game, &Limits) -> Result<Choice, PlayerError>> Player for Chooser<F> {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, PlayerError> {
        self.0(game, limits)
    }
}

/// As another program does, it names only its best move, heeds no candidates, and scores no pass.
fn terse(limits: Limits) -> impl Player {
    chooser(move |game, _| {
        let choice = engine().choose(game, &limits)?;
        Ok(if choice.best_move() == Move::Pass { Choice::new(Move::Pass) } else { choice })
    })
}

/// It ranks all the moves, and heeds no candidates.
struct Heedless(Limits);

impl Player for Heedless {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        engine().pruning(false).choose(game, &self.0)
    }

    fn rank(&mut self, game: &Game, _: &Limits) -> Result<Vec<Choice>, PlayerError> {
        engine().pruning(false).rank(game, &self.0)
    }
}

fn depth(plies: u32) -> Limits {
    Limits::none().with_depth(plies)
}

fn review(game: &Game, mut player: impl Player) -> Review {
    Review::new(game, &mut player, &Limits::none()).unwrap()
}

/// Checks that each played move is worth what the position after it is.
fn assert_no_jumps(review: &Review) {
    for [m, next] in review.moves().windows(2).map(|pair| [&pair[0], &pair[1]]) {
        let sign = if m.color() == next.color() { 1.0 } else { -1.0 };
        assert_eq!(Some(sign * m.played_score()), next.best().score(), "move {}", m.ply());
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
    for m in [first(None, &mut engine()), first(None, &mut terse(Limits::none()))] {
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
    let mut shares = Vec::new();
    let watch = |share| {
        shares.push(share);
        ControlFlow::Continue(())
    };
    let review = Review::new_watching(&game, &mut engine(), &limits, watch).unwrap().unwrap();
    assert!(review.moves().iter().map(MoveReview::ply).eq(1..=game.placements()));
    assert!(shares.len() > 20 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert_no_jumps(&review);
    assert_eq!(Review::new(&game, &mut engine().threads(3), &limits).unwrap(), review);
}

#[test]
fn a_wrapped_search_reviews_as_a_bare_one() {
    // The last game is long enough for second looks.
    let unbounded = if IS_QUICK { random_game(size(4), 0, 2) } else { random_game(size(8), 44, 2) };
    for (game, limits) in [
        (random_game(size(6), 0, 1), depth(0)),
        (game("f5d6c3d3c4f4f6"), Limits::none().with_nodes(if IS_QUICK { 500 } else { 100_000 })),
        (unbounded, Limits::none()),
    ] {
        let bare = Review::new(&game, &mut engine().threads(2), &limits).unwrap();
        let search = engine().threads(2).variety(1).limits(limits);
        let mut inner = BookPlayer::new(search, BookSource::BuiltIn);
        assert_eq!(review(&game, &mut inner), bare);
        assert_eq!(review(&game, chooser(|game, limits| inner.choose(game, limits))), bare);
    }
}

#[test]
fn only_a_player_that_took_the_suggested_nodes_gets_a_second_look() {
    let game = game("f5d6c3d3c4");
    let most_offered = |takes_them: bool| {
        let mut most = 0;
        let player = chooser(|game, limits| {
            let offered = limits.clone().or_defaults().nodes().unwrap();
            most = most.max(offered);
            // Each side is promised a lead, so every played move seems a mistake.
            let choice = Choice::new(limits.candidates_in(&game.position())[0]);
            Ok(choice.with_estimated_score(5.0).with_nodes(if takes_them { offered } else { 9 }))
        });
        review(&game, player);
        most
    };
    assert_eq!((most_offered(false), most_offered(true)), (600_000, 4_000_000));
}

#[test]
fn every_player_that_scores_in_discs_goes_backwards() {
    let game = random_game(size(6), 0, 1);
    let level = |seed| review(&game, Level::new(2, seed).unwrap());
    assert_no_jumps(&level(1));
    assert_eq!(level(1), level(2));
    assert_no_jumps(&review(&game, terse(depth(2))));

    let scores = |review: Review| -> Vec<_> {
        review.moves().iter().map(|m| (m.played_score(), m.best().score())).collect()
    };
    let heedful = review(&game, engine().pruning(false).limits(depth(2)));
    assert_eq!(scores(review(&game, Heedless(depth(2)))), scores(heedful));
}

#[test]
fn a_terse_player_proves_only_what_it_has_solved() {
    let game = random_game(size(4), 0, 2);
    assert!(review(&game, terse(Limits::none())).moves().iter().all(MoveReview::is_exact));
    // It agrees with every move, and so never names a rival.
    let agreeing = chooser(|before, _| {
        Ok(Choice::new(game.moves()[before.moves().len()]).with_estimated_score(0.0))
    });
    assert!(!review(&game, agreeing).moves()[4].is_exact());
}

#[test]
fn a_terse_player_reviews_a_game_that_stops_at_a_forced_pass() {
    let game = game("c4c3e6b4a4a5b2a3");
    let mut passed = game.clone();
    passed.play(Move::Pass).unwrap();
    let reply = engine().choose(&passed, &depth(2)).unwrap();
    let review = review(&game, terse(depth(2)));
    assert_eq!(Some(review.moves()[7].played_score()), reply.score());
    assert_no_jumps(&review);
}

#[test]
fn a_player_that_counts_discs_only_at_the_end_ranks_each_position() {
    let game = random_game(size(6), 0, 1);
    let mixed = chooser(|game, limits| match game.position().empty_squares().len() {
        ..6 => engine().choose(game, limits),
        _ => Greedy::new(0).choose(game, limits),
    });
    let best = review(&game, mixed).moves()[10].best().clone();
    assert_eq!(best, Greedy::new(0).choose(&before(&game, 11), &Limits::none()).unwrap());
    assert_eq!(best.measure(), Measure::Flips);
}

#[test]
fn a_player_that_chooses_an_illegal_move_cannot_review() {
    let a1 = Choice::new("a1".parse().unwrap()).with_estimated_score(0.0);
    let error = Review::new(&game("f5"), &mut chooser(|_, _| Ok(a1.clone())), &Limits::none());
    assert!(error.unwrap_err().to_string().contains("a1"));
}

#[test]
fn nobody_is_blamed_for_the_discs_that_were_dealt() {
    let chosen = random_game(size(6), 10, 1);
    let mut dealt = chosen.clone();
    dealt.set_dealt(12);
    let judges: [fn(&Game) -> Review; 2] =
        [|game| review(game, engine().limits(depth(1))), |game| review(game, Greedy::new(0))];
    for judge in judges {
        let (chosen, dealt) = (judge(&chosen), judge(&dealt));
        assert!(chosen.moves()[..12].iter().any(|m| m.loss() > 0.0));
        assert!(dealt.moves()[..12].iter().all(|m| m.loss() == 0.0 && !m.is_mistake()));
        assert_eq!(dealt.moves()[12..], chosen.moves()[12..]);
    }
}

#[test]
fn a_watcher_can_stop_a_review() {
    let game = random_game(size(6), 0, 1);
    let players: [&mut dyn Player; 2] = [&mut engine().threads(2), &mut Greedy::new(0)];
    for player in players {
        let mut calls = 0;
        let stop = |_| {
            calls += 1;
            ControlFlow::Break(())
        };
        assert_eq!(Review::new_watching(&game, player, &depth(1), stop).unwrap(), None);
        assert_eq!(calls, 1);
    }
}

#[test]
fn the_engine_the_levels_and_books_keep_to_their_candidates() {
    let game = game("f5d6");
    let mut with_book = BookPlayer::new(engine(), BookSource::BuiltIn);
    let (mut low, mut high) = (Level::new(1, 0).unwrap(), Level::new(7, 0).unwrap());
    let players: [&mut dyn Player; 4] = [&mut engine(), &mut with_book, &mut low, &mut high];
    for player in players {
        for m in game.position().legal_moves() {
            let only = depth(1).with_candidates([m]);
            assert_eq!(player.choose(&game, &only).unwrap().best_move(), m);
            assert!(player.rank(&game, &only).unwrap().iter().map(Choice::best_move).eq([m]));
        }
        let none_legal = depth(1).with_candidates([Move::Pass]);
        assert_eq!(player.rank(&game, &none_legal).unwrap().len(), 5);
    }
}
