//! Distinct, even openings.

use std::collections::HashSet;

use xreversi_ai::{Choice, Goal, Limits, Match, MatchGame, Player, PlayerError, Search};
use xreversi_core::{Color, Game, Handicap, Opening, S4, S10};

use crate::play;

/// Forfeits at once, so that a game is its opening.
struct Absent;

impl Player for Absent {
    fn choose(&mut self, _: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        Err(PlayerError::other("absent"))
    }
}

fn openings(contest: Match) -> Vec<Game> {
    let mut openings = Vec::new();
    let keep = |game: &MatchGame| {
        openings.extend((game.first_color() == Color::Black).then(|| game.game().clone()));
        std::ops::ControlFlow::Continue(())
    };
    contest.balanced().run_watching(&|_| Absent, &|_| Absent, keep).unwrap();
    openings
}

fn distinct(openings: &[Game]) -> usize {
    openings.iter().map(|game| game.position().canonical().0).collect::<HashSet<_>>().len()
}

fn blacks_lead(game: &Game) -> i32 {
    let lead = Search::new().threads(1).solve(game, Goal::Score, &Limits::none()).score().unwrap();
    if game.to_move() == Some(Color::Black) { lead } else { -lead }
}

#[test]
fn they_follow_from_the_seed_alone() {
    let contest = Match::new(4).size(S10);
    let some = openings(contest.clone().threads(1));
    assert!(distinct(&some) == 2 && some.iter().all(|game| game.placements() == 8));
    assert_eq!(openings(contest.threads(4)), some);
    let small = |seed| openings(Match::new(10).size(S4).seed(seed));
    assert_ne!(small(1), small(2));
}

#[test]
fn a_small_board_plays_all_that_are_even_and_then_the_same_again() {
    let all = openings(Match::new(600).size(S4));
    let count = distinct(&all);
    assert!((20..300).contains(&count), "{count}");
    assert!(distinct(&all[..count]) == count && all[count..] == all[..300 - count]);
    assert!(all[..count].iter().all(|game| blacks_lead(game).abs() <= 2));
}

#[test]
fn even_is_at_the_target_of_a_handicap() {
    let start =
        Game::new(S4, Opening::Modern).with_handicap(Handicap::must_win_by(Color::White, 7));
    let all = openings(Match::new(20).starting_from(start.unwrap()));
    assert!(all.iter().all(|game| [-6, -8].contains(&blacks_lead(game))));
}

#[test]
fn several_starts_are_sifted() {
    let even = openings(Match::new(4).size(S4));
    let starts = [Game::new(S4, Opening::Modern), even[0].clone(), even[0].clone()];
    let contest = Match::new(6).starting_from_each(starts.into_iter().chain([even[1].clone()]));
    assert_eq!(openings(contest), [0, 1, 0].map(|at| even[at].clone()));
}

#[test]
fn with_none_even_the_nearest_are_played() {
    let start = Game::new(S4, Opening::Modern);
    assert_eq!(openings(Match::new(4).size(S4).random_moves(0)), [start.clone(), start]);
    let mut over = play(&Match::new(1).size(S4)).0[0].game().clone();
    over.set_dealt(over.placements());
    assert_eq!(openings(Match::new(1).starting_from(over.clone())), [over]);
}
