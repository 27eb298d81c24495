//! The classic players, and matches between them.

use std::collections::HashSet;
use std::ops::ControlFlow;

use xreversi_ai::{
    Choice, Entrant, Greedy, Limits, Match, MatchGame, Player, PlayerError, Random, Rated,
    RatingArray, Ratings, Stage,
};
use xreversi_core::{
    BoardSize, Color, Environment, Game, Handicap, Move, Opening, RandomGames, S4, S8, S10,
};

const CLASSICS: [&dyn Entrant; 3] = [&Random::new, &Greedy::new, &Rated::new];

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn ranking(player: &mut dyn Player, text: &str) -> Vec<String> {
    let describe = |choice: &Choice| format!("{} {}", choice.best_move(), choice.score().unwrap());
    player.rank(&game(text), &Limits::none()).unwrap().iter().map(describe).collect()
}

fn games_of(contest: Match, first: &dyn Entrant, second: &dyn Entrant) -> Vec<MatchGame> {
    let mut games = Vec::new();
    let keep = |game: &MatchGame| {
        games.push(game.clone());
        ControlFlow::Continue(())
    };
    let standing = contest.run_watching(first, second, keep).unwrap();
    assert_eq!(standing.games(), games.len() as u64);
    games
}

#[test]
fn all_play_every_size_and_opening() {
    for size in BoardSize::all() {
        for opening in [Opening::Modern, Opening::Original, Opening::OriginalRandom { seed: 2 }] {
            for entrant in CLASSICS {
                let contest = Match::new(1).starting_from(Game::new(size, opening)).random_moves(0);
                assert!(games_of(contest, entrant, entrant)[0].game().outcome().is_some());
            }
        }
    }
}

#[test]
fn a_computer_passes_when_it_must_and_not_after_the_end() {
    for entrant in CLASSICS {
        let (mut player, limits) = (entrant.player(0).unwrap(), Limits::none());
        let (stuck, over) = (game("c4c3e6b4a4a5b2a3"), game("c4c5f6d3c2c3c6d2d1"));
        assert_eq!(player.choose(&stuck, &limits).unwrap(), Choice::new(Move::Pass));
        assert_eq!(player.rank(&stuck, &limits).unwrap(), [Choice::new(Move::Pass)]);
        assert!(matches!(player.choose(&over, &limits), Err(PlayerError::GameOver)));
        assert!(matches!(player.rank(&over, &limits), Err(PlayerError::GameOver)));
    }
}

#[test]
fn ties_break_by_seed() {
    for entrant in CLASSICS {
        let first_move =
            |seed| entrant.player(seed).unwrap().choose(&Game::default(), &Limits::none());
        let moves = || (0..40).map(|seed| first_move(seed).unwrap().best_move());
        assert!(moves().eq(moves()));
        assert_eq!(moves().collect::<HashSet<_>>().len(), 4);
    }
}

#[test]
fn greedy_takes_the_most_flips() {
    assert_eq!(ranking(&mut Greedy::new(0), "XOO-O----------- X"), ["d1 2", "a3 1"]);
}

#[test]
fn a_rating_is_the_square_plus_the_flips_by_stage_and_corner() {
    let flat = |rating| RatingArray::from_fn(S4, move |_| rating);
    let by_index = RatingArray::new(S4, &std::array::from_fn::<_, 16, _>(|i| i as i16)).unwrap();
    let early = Stage::new(by_index).with_corner_taken(flat(500)).with_flips(flat(-20));
    let mut player = Rated::with_ratings(0, Ratings::new([early, Stage::new(flat(7))]).unwrap());
    assert_eq!(ranking(&mut player, "XOO-O----------- X"), ["a3 -12", "d1 -37"]);
    assert_eq!(ranking(&mut player, "XOO-O-------X--- X"), ["a3 480", "d1 -37"]);
    assert_eq!(ranking(&mut player, "XOO-XXXXXXXX---- X"), ["d1 7"]);

    let error = player.choose(&Game::default(), &Limits::none()).unwrap_err();
    assert_eq!(error.to_string(), "the rating arrays are for 4x4, but the game is on 8x8");
}

#[test]
fn arrays_must_fit() {
    let error = RatingArray::new(S8, &[0; 63]).unwrap_err();
    assert_eq!(error.to_string(), "63 ratings were given for the 64 squares of 8x8");
    assert!(Ratings::new([]).is_err());
    let stage = Stage::new(RatingArray::from_fn(S8, |_| 0));
    assert!(Ratings::new([stage.with_flips(RatingArray::from_fn(S10, |_| 0))]).is_err());
    let mirrored = RatingArray::from_corner(S4, &[[10, 2], [3, -4]]);
    assert_eq!(mirrored.to_string(), "10  2  2 10\n 3 -4 -4  3\n 3 -4 -4  3\n10  2  2 10");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn rated_scores_nine_in_ten_against_greedy_and_random() {
    for side in [8, 10, 16, 20] {
        let contest = Match::new(2000).size(BoardSize::new(side).unwrap());
        for opponent in &CLASSICS[..2] {
            let standing = contest.run(&Rated::new, *opponent).unwrap();
            assert!(standing.score() >= 0.9, "{side}: {standing}");
        }
    }
}

#[test]
fn pairs_share_a_start_and_swap_colours_on_any_number_of_threads() {
    let play =
        |threads| games_of(Match::new(41).seed(3).threads(threads), &Rated::new, &Random::new);
    let games = play(1);
    assert_eq!(play(5), games);
    let start = |game: &MatchGame| game.game().moves()[..8].to_vec();
    for [a, b] in games.as_chunks().0 {
        assert_eq!(
            (start(a), a.first_color(), b.first_color()),
            (start(b), Color::Black, Color::White)
        );
    }
    assert_eq!(games.iter().map(start).collect::<HashSet<_>>().len(), 21);
}

#[test]
fn a_handicap_decides_match_games() {
    let hopeless = Game::default().with_handicap(Handicap::must_win_by(Color::Black, 64)).unwrap();
    let games = games_of(Match::new(10).starting_from(hopeless), &Random::new, &Random::new);
    assert!(games.iter().all(|game| game.winner() == Some(Color::White)));
}

struct AlwaysPasses;

impl Player for AlwaysPasses {
    fn choose(&mut self, _: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        Ok(Choice::new(Move::Pass))
    }
}

#[test]
fn an_illegal_move_forfeits() {
    let standing = Match::new(6).run(&|_| AlwaysPasses, &Random::new).unwrap();
    assert_eq!((standing.losses(), standing.forfeits()), (6, 6));
    assert!(standing.to_string().ends_with(", 6 forfeited"));
    let games = games_of(Match::new(1), &|_| AlwaysPasses, &Random::new);
    assert_eq!(
        games[0].forfeit().unwrap().to_string(),
        "move 9 (pass) is not legal: black has a move"
    );
}

#[test]
fn a_player_that_gives_up_is_told_to_pass() {
    struct GivesUp;
    impl Player for GivesUp {
        fn choose(&mut self, _: &Game, _: &Limits) -> Result<Choice, PlayerError> {
            Err(PlayerError::GameOver)
        }
    }
    let games = games_of(Match::new(1), &|_| GivesUp, &Random::new);
    assert!(games[0].forfeit().unwrap().to_string().ends_with("must choose to pass"));
}

#[test]
fn a_watcher_can_end_the_match() {
    let contest = Match::new(u64::MAX).threads(2);
    let standing = contest.run_watching(&Random::new, &Random::new, |_| ControlFlow::Break(()));
    assert_eq!(standing.unwrap().games(), 1);
}

#[test]
#[cfg(not(target_family = "wasm"))]
#[should_panic(expected = "only the first fails")]
fn a_panic_in_one_game_of_an_endless_match_reaches_the_caller() {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    let has_begun = AtomicBool::new(false);
    let entrant = |seed| {
        assert!(has_begun.swap(true, SeqCst), "only the first fails");
        Random::new(seed)
    };
    drop(Match::new(u64::MAX).threads(2).run(&entrant, &Random::new));
}

/// Here, since these tests also run as WebAssembly, which has neither threads nor a clock.
#[cfg(feature = "search")]
#[test]
fn the_search_needs_no_threads_and_no_clock() {
    let (mut search, limits) =
        (xreversi_ai::Search::new().threads(2), Limits::none().with_nodes(60_000));
    assert!(search.choose(&game("f5d6"), &limits).unwrap().depth() > 4);
    assert_eq!(
        search.choose(&Game::new(S4, Opening::Modern), &limits).unwrap().score(),
        Some(-10.0)
    );
}

/// Checks that each of the player's actions is one that it ranks first.
fn check_actions(player: &mut dyn Player, games: &Environment) {
    let actions = player.actions(games, &Limits::none()).unwrap();
    assert_eq!(actions.len(), games.len());
    for (index, action) in actions.into_iter().enumerate() {
        let game = Game::from_position(games.position(index).unwrap());
        let m = Move::from_index(action.into(), games.size()).unwrap();
        let Ok(ranked) = player.rank(&game, &Limits::none()) else {
            assert_eq!(m, Move::Pass);
            continue;
        };
        let chosen = ranked.iter().find(|choice| choice.best_move() == m);
        assert_eq!(
            chosen.map(Choice::score),
            Some(ranked[0].score()),
            "{m} in {}",
            game.position()
        );
    }
}

#[test]
fn actions_in_an_environment_are_among_the_best_on_every_size() {
    for size in BoardSize::all() {
        let random = RandomGames::new(size, 1).opening(Opening::Original).play().unwrap();
        let (game, every) = (random.game(0).unwrap(), size.squares().div_ceil(40));
        let starts: Vec<_> = game.history().map(|(position, _)| position).step_by(every).collect();
        let mut games = Environment::new(size, 41).restarts(false).starts(&starts).unwrap();
        // These sums would overflow sixteen bits.
        let large = Stage::new(RatingArray::from_fn(size, |_| 30_000));
        let large = Ratings::new([large.with_flips(RatingArray::from_fn(size, |_| 2000))]).unwrap();
        for _ in 0..if size.side() == 4 { 20 } else { 1 } {
            check_actions(&mut Random::new(1), &games);
            check_actions(&mut Greedy::new(1), &games);
            check_actions(&mut Rated::new(1), &games);
            check_actions(&mut Rated::with_ratings(1, large.clone()), &games);
            games.step(&Random::new(2).actions(&games, &Limits::none()).unwrap()).unwrap();
        }
    }
}

#[test]
fn actions_that_tie_are_equally_likely() {
    for side in [8, 10, 20] {
        let games = Environment::new(BoardSize::new(side).unwrap(), 4000);
        for player in
            [&mut Random::new(1) as &mut dyn Player, &mut Greedy::new(1), &mut Rated::new(1)]
        {
            let mut actions = player.actions(&games, &Limits::none()).unwrap();
            actions.sort_unstable();
            let counts: Vec<_> = actions.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
            assert!(
                counts.len() == 4 && counts.iter().all(|count| count.abs_diff(1000) < 110),
                "{counts:?}"
            );
        }
    }
}
