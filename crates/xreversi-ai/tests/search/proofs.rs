//! What a search says when its budget runs out.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xreversi_ai::{Choice, Goal, Limits, Player, Review};
use xreversi_core::{Game, Scoring};

use crate::{IS_QUICK, engine, random_game, size, solve};

/// The final lead of the side that plays the first move of `choice`.
fn true_score(game: &Game, choice: &Choice) -> f64 {
    let after = Game::from_position(game.position().after(choice.best_move()).unwrap());
    (-solve(&mut engine(), &after).score().unwrap()).into()
}

/// The lead of the side to move at the end of the line, if that is the end of the game.
fn lead_at_the_end(game: &Game, choice: &Choice) -> Option<f64> {
    let end = choice.line().iter().fold(game.position(), |position, &m| position.after(m).unwrap());
    let sign = if end.to_move() == game.position().to_move() { 1 } else { -1 };
    end.is_over().then(|| (sign * end.score(Scoring::EmptiesToWinner)).into())
}

#[test]
fn whatever_the_budget_exact_means_proven_and_has_a_line_to_the_end() {
    let (mut rng, mut seen) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 2]);
    for seed in 0..if IS_QUICK { 6 } else { 60 } {
        let empties = if IS_QUICK { 9 } else { 10 + seed % 7 };
        let game = random_game(size([8, 6, 10, 8, 16, 20][seed % 6]), empties, seed as u64);
        let Ok(whole) = engine().rank(&game, &Limits::none().with_depth(99)) else { continue };
        let best = solve(&mut engine(), &game).score().unwrap();
        let needed: u64 = whole.iter().map(Choice::nodes).sum();
        for _ in 0..8 {
            let nodes = (rng.next_u64() % (needed + needed / 4)) >> (rng.next_u64() % 3);
            let limits = Limits::none().with_nodes(nodes);
            let context = format!("{} at {nodes} nodes", game.position());

            let solution = engine().solve(&game, Goal::Score, &limits);
            assert!(solution.bounds().contains(&best), "{context}");
            let (chosen, ranked) = (engine().choose(&game, &limits), engine().rank(&game, &limits));
            let (chosen, ranked) = (chosen.unwrap(), ranked.unwrap());
            for first in [&chosen, &ranked[0]] {
                seen[usize::from(first.is_exact())] += 1;
                assert!(!first.is_exact() || first.score() == Some(best.into()), "{context}");
            }
            for choice in ranked.iter().chain([&chosen]).filter(|choice| choice.is_exact()) {
                assert_eq!(choice.score(), Some(true_score(&game, choice)), "{context}");
                assert_eq!(choice.score(), lead_at_the_end(&game, choice), "{context}");
            }

            let (mut played, last) = (Game::from_position(game.position()), whole.last().unwrap());
            played.play(last.best_move()).unwrap();
            let review = Review::new(&played, &mut engine(), &limits).unwrap();
            for m in review.moves().iter().filter(|m| m.is_exact()) {
                assert_eq!(m.best().score(), Some(best.into()), "{context}");
                assert_eq!(Some(m.played_score()), last.score(), "{context}");
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn the_line_of_a_wipe_out_goes_to_the_end() {
    let game = Game::from_transcript("g8g9j10h7g6g7g10", size(16)).unwrap();
    let replies = engine().rank(&game, &Limits::none().with_depth(3)).unwrap();
    let lost = replies.last().unwrap();
    assert_eq!((lost.score(), lead_at_the_end(&game, lost)), (Some(-256.0), Some(-256.0)));
    assert!(lost.is_exact());
}
