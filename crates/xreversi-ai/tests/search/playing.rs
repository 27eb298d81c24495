//! Searching within limits.

use std::time::Duration;

use xreversi_ai::{Choice, Clock, Limits, Match, Player, PlayerError, Rated, Review, Stop};
use xreversi_core::{Color, Cpu, Game, Handicap, Move, Opening, S4, Square, Symmetry};

use crate::{IS_QUICK, engine, game, middle_game, size, sizes};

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
        let contest = Match::new(10).size(size(side));
        let standing = contest.limits(Limits::none().with_depth(2)).run(&|_| engine(), &Rated::new);
        assert!(standing.unwrap().wins() >= 9, "{side}");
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

/// The evaluation is updated move by move, and shares its weights among mirror images.
#[test]
fn a_score_is_the_same_by_any_route_and_in_any_mirror() {
    let scores = |game: &Game, depth| {
        let ranked = engine().rank(game, &Limits::none().with_depth(depth)).unwrap();
        ranked.iter().map(|choice| choice.score().unwrap()).collect::<Vec<_>>()
    };
    for mut game in sizes().map(middle_game) {
        // On the larger boards stable discs are counted by rows, so rows must stay rows.
        let b1 = "b1".parse::<Square>().unwrap();
        let keeps_rows =
            |&s: &Symmetry| b1.transformed(s, game.size()).row() % (game.size().side() - 1) == 0;
        for symmetry in
            Symmetry::ALL.into_iter().filter(|s| game.size().side() <= 8 || keeps_rows(s))
        {
            let mirrored = Game::from_position(game.position().transformed(symmetry));
            assert_eq!(scores(&mirrored, 1), scores(&game, 1), "{}", game.size());
        }
        for choice in engine().rank(&game, &Limits::none().with_depth(2)).unwrap() {
            game.play(choice.best_move()).unwrap();
            if !game.position().legal_squares().is_empty() {
                assert_eq!(Some(-scores(&game, 1)[0]), choice.score());
            }
            game.undo();
        }
    }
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
        Limits::none().with_depth(0),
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
