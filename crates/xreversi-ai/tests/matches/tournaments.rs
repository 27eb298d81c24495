//! All play all.

use std::ops::ControlFlow;

use xreversi_ai::{
    Crosstable, EloRating, Entrant, Greedy, Match, Player, PlayerError, Random, Rated, Tournament,
};
use xreversi_core::{S4, S6};

const CLASSICS: [&dyn Entrant; 3] = [&Random::new, &Rated::new, &Greedy::new];

#[test]
fn everyone_meets_everyone_whatever_the_threads() {
    let tournament = |threads| Tournament::new(Match::new(21).size(S6).threads(threads));
    let mut watched = Crosstable::default();
    let table = tournament(3).run_watching(&CLASSICS, |pairing, game| {
        watched.add(pairing, game);
        ControlFlow::Continue(())
    });
    let table = table.unwrap();
    assert!(table == watched && table == tournament(1).run(&CLASSICS).unwrap());
    assert!(table.pairings().map(|(pairing, _)| pairing).eq([[0, 1], [0, 2], [1, 2]]));

    let ratings = table.ratings();
    let sum = |part: fn(&EloRating) -> f64| ratings.iter().map(part).sum::<f64>();
    assert!(ratings.iter().map(|it| (it.entrant(), it.games())).eq([(0, 42), (1, 42), (2, 42)]));
    assert!(sum(EloRating::elo).abs() < 1e-6 && (sum(EloRating::score) - 1.5).abs() < 1e-9);
    assert!(ratings[1].elo_interval().0 > ratings[0].elo_interval().1);
}

#[test]
fn the_intervals_of_equal_players_hold_the_truth_about_19_times_in_20() {
    let ratings = (0..100).flat_map(|seed| {
        let tournament = Tournament::new(Match::new(20).size(S4).seed(seed).threads(1));
        tournament.run(&[&Random::new as &dyn Entrant; 4]).unwrap().ratings()
    });
    let intervals = ratings.map(|rating| rating.elo_interval());
    let misses = intervals.filter(|&(low, high)| low > 0.0 || high < 0.0).count();
    assert!((10..=35).contains(&misses), "{misses} of 400");
}

#[test]
fn repeated_pairs_do_not_move_the_ratings() {
    let intervals = |games| {
        let tournament = Tournament::new(Match::new(games).size(S6).random_moves(0));
        let table = tournament.run(&[&|_| Rated::new(1), &|_| Greedy::new(1), &|_| Random::new(1)]);
        table.unwrap().ratings().iter().map(EloRating::elo_interval).collect::<Vec<_>>()
    };
    assert_eq!(intervals(40), intervals(2));
}

#[test]
fn only_those_who_have_played_are_rated() {
    let tournament = |games| Tournament::new(Match::new(games).size(S4));
    for (games, entrants) in [(2, 0), (2, 1), (0, 3)] {
        assert_eq!(tournament(games).run(&CLASSICS[..entrants]).unwrap().ratings(), []);
    }
    let ended = tournament(u64::MAX).run_watching(&CLASSICS, |_, _| ControlFlow::Break(()));
    let ratings = ended.unwrap().ratings();
    assert!(ratings.iter().map(|it| (it.entrant(), it.games())).eq([(0, 1), (1, 1)]));
    assert!(ratings.iter().all(|it| it.elo_interval().0.is_finite()));
}

#[test]
fn an_entrant_that_cannot_play_is_found_before_any_game() {
    struct Missing;
    impl Entrant for Missing {
        fn player(&self, _: u64) -> Result<Box<dyn Player + '_>, PlayerError> {
            Err(PlayerError::other("no such bot"))
        }
    }
    let entrants: [&dyn Entrant; 3] = [&Random::new, &Greedy::new, &Missing];
    let result = Tournament::new(Match::new(2)).run_watching(&entrants, |_, _| panic!("a game"));
    assert_eq!(result.unwrap_err().to_string(), "no such bot");
}
