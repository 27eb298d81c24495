//! The environment, against `Game`.

use xreversi_core::{
    BoardSize, Color, Cpu, Environment, EnvironmentError, Game, Handicap, Move, Opening, Position,
    S4, S8, S10, Slot,
};

use crate::{game, mv, size};

/// Plays the same seeded actions in `environments` and in games, and compares all that they show.
/// Gives how many passes there were, and how many games ended in each reward.
fn compare(
    mut environments: Vec<Environment>,
    start: impl Fn(usize) -> Game,
    restarts: bool,
    steps: usize,
) -> (usize, [usize; 3]) {
    let (len, size) = (environments[0].len(), environments[0].size());
    let squares = size.squares();
    let mut games: Vec<_> = (0..len).map(|number| (number, start(number))).collect();
    let (mut dice, mut passes, mut results) = (1u64, 0, [0; 3]);
    for step in 0..steps {
        let (mut planes, mut masks) =
            (vec![0u8; len * 3 * squares], vec![false; len * (squares + 1)]);
        let (mut actions, mut rewards, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (number, game)) in games.iter_mut().enumerate() {
            let position = game.position();
            position.write_planes(&mut planes[index * 3 * squares..][..3 * squares]).unwrap();
            let mut moves: Vec<_> = position.legal_moves().iter().collect();
            moves.extend(position.is_over().then_some(Move::Pass));
            for m in &moves {
                masks[index * (squares + 1) + m.index(size).unwrap()] = true;
            }
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let m = moves[(dice >> 33) as usize % moves.len()];
            actions.push(m.index(size).unwrap() as u16);

            let mut reward = 0.0;
            if game.play(m).is_ok() {
                passes += usize::from(m == Move::Pass);
                if let Some(outcome) = game.outcome() {
                    reward = outcome
                        .winner()
                        .map_or(0.0, |w| if w == position.to_move() { 1.0 } else { -1.0 });
                    results[(reward + 1.0) as usize] += 1;
                }
            }
            rewards.push(reward);
            ends.push(game.outcome().map(|_| game.position()));
            if restarts && game.outcome().is_some() {
                *number += len;
                *game = start(*number);
            }
        }
        for environment in &mut environments {
            let (mut bytes, mut found) = (vec![9u8; planes.len()], vec![true; masks.len()]);
            environment.observe(&mut bytes, &mut found).unwrap();
            assert!(bytes == planes && found == masks, "{size}, step {step}");
            if step % 16 == 0 {
                let mut floats = vec![9.0f32; planes.len()];
                environment.observe(&mut floats, &mut found).unwrap();
                assert!(floats.iter().copied().eq(planes.iter().map(|&value| f32::from(value))));
            }
            environment.step(&actions).unwrap();
            assert_eq!(environment.rewards(), rewards);
            for (index, end) in ends.iter().enumerate() {
                assert_eq!(environment.done()[index], end.is_some());
                assert_eq!(environment.last_position(index), *end);
                assert_eq!(environment.position(index), Some(games[index].1.position()));
            }
        }
    }
    (passes, results)
}

fn on_every_instruction_set(environment: Environment) -> Vec<Environment> {
    Cpu::available().map(|cpu| environment.clone().cpu(cpu)).collect()
}

#[test]
fn games_are_those_of_the_rules_on_every_size_and_instruction_set() {
    for size in BoardSize::all() {
        let environments = on_every_instruction_set(Environment::new(size, 2));
        let start = |_| Game::new(size, Opening::Modern);
        let (_, results) = compare(environments, start, true, size.squares() + 10);
        assert!(results.iter().sum::<usize>() >= 2, "{size}");
    }
}

#[test]
fn rewards_go_to_the_side_that_moved_across_passes_and_handicaps() {
    let (passes, results) =
        compare(vec![Environment::new(S4, 40)], |_| Game::new(S4, Opening::Modern), true, 50);
    assert!(passes > 20 && results.iter().all(|&games| games > 3), "{passes} {results:?}");

    let handicap = Handicap::must_win_by(Color::White, 3);
    let games = Environment::new(S4, 40).handicap(handicap).unwrap();
    let start = |_| Game::new(S4, Opening::Modern).with_handicap(handicap).unwrap();
    assert_eq!(compare(vec![games], start, true, 50).1[1], 0);
}

#[test]
fn each_game_takes_the_next_opening_or_start() {
    let from = |opening| on_every_instruction_set(Environment::new(S4, 5).opening(opening));
    compare(from(Opening::Original), |_| Game::new(S4, Opening::Original), true, 45);
    let simulated = |number: usize| Opening::OriginalRandom {
        seed: (u64::MAX - 3).wrapping_add(number as u64),
    };
    compare(from(simulated(0)), |number| Game::new(S4, simulated(number)), true, 45);

    // In the second, black must pass at once. In the third, one move ends the game.
    let starts = ["f5", "c4c3e6b4a4a5b2a3", "c4c5f6d3c2c3c6d2"].map(|moves| game(moves).position());
    let games = Environment::new(S8, 7).starts(&starts).unwrap();
    compare(vec![games], |number| Game::from_position(starts[number % 3]), true, 130);
}

#[test]
fn without_restarts_a_finished_game_stays() {
    let games = Environment::new(S4, 20).restarts(false);
    let (_, results) = compare(vec![games], |_| Game::new(S4, Opening::Modern), false, 30);
    assert_eq!(results.iter().sum::<usize>(), 20);
}

#[test]
fn threads_change_nothing() {
    let games = [1, 2, 3].map(|threads| Environment::new(size(6), 203).threads(threads));
    compare(games.into(), |_| Game::new(size(6), Opening::Modern), true, 40);
}

#[test]
fn a_reset_goes_back_to_the_first_starts() {
    let starts = ["c4c5f6d3c2c3c6d2", "f5"].map(|moves| game(moves).position());
    let mut games = Environment::new(S8, 1).starts(&starts).unwrap();
    games.step(&[mv("d1").index(S8).unwrap() as u16]).unwrap();
    assert_eq!((games.rewards(), games.position(0)), (&[1.0][..], Some(starts[1])));
    games.reset();
    assert_eq!((games.rewards(), games.done()), (&[0.0][..], &[false][..]));
    assert_eq!((games.position(0), games.last_position(0)), (Some(starts[0]), None));
    assert_eq!((games.position(1), games.last_position(1)), (None, None));
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut games = Environment::new(S8, 2);
    for (actions, cause) in [
        (&[37, 0][..], "game 1: a1 is not legal"),
        (&[37, 64], "game 1: pass is not legal"),
        (&[65, 37], "game 0: there is no action 65; on 8x8 the last is the pass, 64"),
        (&[37], "the actions of 2 games take 1 values each, but the slice has 1"),
    ] {
        let message = games.step(actions).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
        assert_eq!(games.position(0), Some(Position::default()));
    }
    let (mut planes, mut masks) = ([9u8; 2 * 3 * 64], [true; 2 * 65]);
    assert!(games.observe(&mut planes[1..], &mut masks).is_err());
    assert!(games.observe(&mut planes, &mut masks[1..]).is_err());
    assert!(planes == [9; 384] && masks == [true; 130]);

    let refusal = |starts: &[Position]| games.clone().starts(starts).unwrap_err().to_string();
    assert_eq!(refusal(&[]), "the list of starts is empty");
    assert!(refusal(&[Position::new(S10).to_runtime()]).contains("is on 10x10"));
    assert!(refusal(&[game("c4c5f6d3c2c3c6d2d1").position()]).contains("over"));
    assert!(games.handicap(Handicap::must_win_by(Color::Black, 65)).is_err());

    assert_eq!(Environment::new(S8, 0).threads(2).step(&[]), Ok(()));
    let too_many = Environment::new(S8, usize::MAX).step(&[]);
    assert!(matches!(too_many, Err(EnvironmentError::TooManyGames { .. })));
}

/// Plays the first legal action of each game.
fn step_first(games: &mut Environment) {
    let action = |index| {
        let position = games.position(index).unwrap();
        position.legal_moves().iter().next().unwrap().index(position.size()).unwrap() as u16
    };
    let actions: Vec<_> = (0..games.len()).map(action).collect();
    games.step(&actions).unwrap();
}

#[test]
fn an_environment_goes_on_from_the_slots_of_another() {
    let new = || Environment::new(S4, 3).opening(Opening::OriginalRandom { seed: 1 });
    let (mut first, mut second) = (new(), new());
    first.set_slot(0, &Slot { number: u64::MAX, ..first.slot(0).unwrap() }).unwrap();
    (0..20).for_each(|_| step_first(&mut first));
    (0..3).for_each(|index| second.set_slot(index, &first.slot(index).unwrap()).unwrap());
    for _ in 0..40 {
        step_first(&mut first);
        step_first(&mut second);
        assert!((0..3).all(|index| first.slot(index) == second.slot(index)));
    }
}

#[test]
fn a_slot_that_does_not_fit_is_refused() {
    let (mut games, other) = (Environment::new(S4, 2), Environment::new(S8, 1).slot(0).unwrap());
    let own = games.slot(0).unwrap();
    assert_eq!(games.set_slot(2, &own).unwrap_err().to_string(), "there is no game 2 among 2");
    assert!(games.set_slot(0, &other).unwrap_err().to_string().contains("is on 8x8"));
    assert_eq!((games.slot(0), games.slot(2)), (Some(own), None));
}
