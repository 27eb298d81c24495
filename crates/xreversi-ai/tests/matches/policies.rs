//! A policy's games are played abreast, and are those of the same player asked one game at a time.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use xreversi_ai::{Entrant, Match, Player, Policy, Random, Results, Sprt, TreeSearch};
use xreversi_core::{Move, S4, S6};

fn first_legal(masks: &[bool], actions: usize) -> Vec<u16> {
    masks.chunks(actions).map(|mask| mask.iter().position(|&it| it).unwrap() as u16).collect()
}

fn games(contest: &Match, entrant: &dyn Entrant) -> Vec<Vec<Move>> {
    let mut games = Vec::new();
    let standing = contest.run_watching(entrant, &Random::new, |played| {
        games.push(played.game().moves().to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(standing.unwrap().games() as usize, games.len());
    games
}

#[test]
fn the_games_do_not_depend_on_the_batch_or_the_threads() {
    let policy = Policy::new(|_, masks| first_legal(masks, 37));
    let one_at_a_time = |_| Box::new(policy.clone()) as Box<dyn Player>;
    let contest = Match::new(101).size(S6).seed(3);
    let tested = Match::new(2000).size(S6).seed(3).sprt(Sprt::new(200.0, 300.0).unwrap());
    for contest in [contest, tested] {
        let expected = games(&contest, &one_at_a_time);
        assert!(expected.len() <= 101);
        for (batch, threads) in [(1, 2), (7, 3), (1024, 1), (1024, 4)] {
            let contest = contest.clone().threads(threads);
            assert_eq!(games(&contest, &policy.clone().batch(batch)), expected);
        }
    }
}

#[test]
fn it_is_called_about_once_a_ply() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let policy = Policy::new(move |_, masks| {
        counter.fetch_add(1, Ordering::Relaxed);
        first_legal(masks, 65)
    });
    assert_eq!(games(&Match::new(1000).seed(1), &policy).len(), 1000);
    assert!((26..=60).contains(&calls.load(Ordering::Relaxed)), "{calls:?}");
}

#[test]
fn a_bad_action_forfeits_and_too_few_end_the_match() {
    for action in [5, u16::MAX] {
        let illegal = Policy::new(move |_, masks| vec![action; masks.len() / 17]);
        assert_eq!(Match::new(10).size(S4).run(&illegal, &Random::new).unwrap().score(), 0.0);
    }
    let error = Match::new(10).run(&Policy::new(|_, _| vec![]), &Random::new).unwrap_err();
    assert!(error.to_string().contains("gave 0 actions"), "{error}");
}

#[test]
fn a_tree_search_makes_a_player_of_a_blank_network() {
    let blank = |_: &[f32], masks: &[bool]| (vec![0.0; masks.len()], vec![0.0; masks.len() / 17]);
    let policy = Policy::searching(TreeSearch::new(S4, 400), blank);
    let standing = Match::new(100).size(S4).random_moves(2).seed(1).run(&policy, &Random::new);
    assert!(standing.unwrap().score() > 0.7);
}

#[test]
fn results_from_elsewhere_have_wilsons_interval() {
    let score = |elo: f64| 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let (low, high) = Results { wins: 60, draws: 0, losses: 40 }.elo_interval();
    assert!((score(low) - 0.502).abs() < 1e-3 && (score(high) - 0.6906).abs() < 1e-3);
    assert_eq!(Results::default().elo(), 0.0);
}
