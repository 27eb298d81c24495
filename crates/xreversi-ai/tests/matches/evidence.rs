//! What counts as evidence, and when there is enough.

use xreversi_ai::{Greedy, Hypothesis, Match, Random, Rated, Sprt};
use xreversi_core::{Game, S4, S6};

use crate::play;

#[test]
fn only_a_single_start_gets_random_moves_by_default() {
    let openings = |starts: &[&str]| {
        let starts = starts.iter().map(|text| text.parse::<Game>().unwrap());
        play(&Match::new(12).starting_from_each(starts)).1.distinct_openings()
    };
    assert_eq!([openings(&["f5d6", "f5f6"]), openings(&["f5d6"])], [2, 6]);
}

#[test]
fn a_pair_played_again_adds_nothing_to_the_elo_or_the_test() {
    let run = |games| {
        let contest = Match::new(games).size(S6).random_moves(0);
        contest.run(&|_| Rated::new(1), &|_| Greedy::new(1)).unwrap()
    };
    let (once, often, sprt) = (run(2), run(200), Sprt::new(0.0, 50.0).unwrap());
    assert_eq!((often.games(), often.wins()), (200, 100 * once.wins()));
    assert_eq!((often.distinct_games(), often.repeated_pairs()), (2, 99));
    assert_eq!((often.elo_interval(), sprt.llr(&often)), (once.elo_interval(), sprt.llr(&once)));
}

#[test]
fn a_test_stops_at_the_first_pair_that_decides_on_any_number_of_threads() {
    let sprt = Sprt::new(0.0, 100.0).unwrap();
    let contest = |games| Match::new(games).size(S6).sprt(sprt);
    let standing = play(&contest(u64::MAX).threads(1)).1;
    assert_eq!(play(&contest(u64::MAX).threads(4)).1, standing);
    assert_eq!(sprt.verdict(&standing), Some(Hypothesis::H0));
    assert_eq!(sprt.verdict(&play(&contest(standing.games() - 2)).1), None);
}

#[test]
fn a_test_of_nothing_but_repeats_ends_with_no_verdict() {
    let sprt = Sprt::new(0.0, 50.0).unwrap();
    let contest = Match::new(u64::MAX).size(S4).random_moves(0).sprt(sprt);
    let standing = contest.run(&|_| Random::new(1), &|_| Random::new(2)).unwrap();
    assert_eq!((standing.repeated_pairs(), sprt.verdict(&standing)), (1000, None));
}
