//! Batches, reuse and memory.

use xreversi_ai::TreeSearch;
use xreversi_core::{BoardSize, Position, S8};

use crate::{after, both_rules, random_game, run, size};

#[test]
fn each_game_of_a_batch_is_searched_as_it_would_be_alone_on_every_size() {
    for size in BoardSize::all() {
        let empties = [size.squares(), size.squares() * 3 / 4, 2];
        let roots = empties.map(|empties| random_game(size.side(), empties, 1).position());
        for mut search in both_rules(size, 8) {
            let (together, actions) = (run(&mut search, &roots), size.squares() + 1);
            for (index, root) in roots.into_iter().enumerate() {
                let (alone, row) =
                    (run(&mut search, &[root]), index * actions..(index + 1) * actions);
                assert_eq!(alone.policies, together.policies[row]);
                assert!((alone.policies.iter().sum::<f32>() - 1.0).abs() < 1e-5);
                assert_eq!(alone.visits.iter().sum::<u32>(), if root.is_over() { 0 } else { 8 });
            }
        }
    }
}

#[test]
fn a_fixed_size_changes_nothing() {
    let roots = [random_game(8, 30, 0).position()];
    let fixed = run(&mut TreeSearch::new(S8, 50), &roots);
    assert_eq!(fixed, run(&mut TreeSearch::new(size(8), 50), &roots));
}

#[test]
fn with_no_simulations_the_policy_is_the_evaluators() {
    let root = random_game(8, 30, 0).position();
    let [puct, gumbel] = both_rules(size(8), 0).map(|mut search| run(&mut search, &[root]));
    assert_eq!((&puct.actions, &puct.values), (&gumbel.actions, &gumbel.values));
    assert!(puct.policies.iter().zip(&gumbel.policies).all(|(a, b)| (a - b).abs() < 1e-6));
    assert!(
        puct.policies.iter().all(|&share| share <= puct.policies[usize::from(puct.actions[0])])
    );
}

/// Below the root PUCT selects as it does at the root, so a reused tree is one that was searched for
/// longer.
#[test]
fn a_reused_tree_goes_on_from_where_it_was() {
    for plies in [1, 2] {
        let mut root = random_game(8, 30, 2).position();
        let mut search = TreeSearch::new(size(8), 200).reuse(true);
        root = after(root, run(&mut search, &[root]).actions[0]);
        if plies == 2 {
            root = after(root, run(&mut search.clone(), &[root]).actions[0]);
        }
        let reused = run(&mut search, &[root]);
        let all = reused.visits.iter().sum();
        assert!(all > 200);
        assert_eq!(reused, run(&mut TreeSearch::new(size(8), all), &[root]));

        let other = [random_game(8, 30, 3).position()];
        assert_eq!(run(&mut search, &other), run(&mut TreeSearch::new(size(8), 200), &other));
    }
}

#[test]
fn whole_games_are_played_with_every_setting() {
    for (search, megabytes) in
        both_rules(size(6), 12).into_iter().flat_map(|s| [(s.clone(), 0), (s, 1)])
    {
        let search = search.reuse(true).root_noise(0.3, 0.25).temperature(1.0);
        let (mut search, mut roots) = (search.megabytes(megabytes), [Position::empty(size(6)); 4]);
        while !roots.iter().all(Position::is_over) {
            let targets = run(&mut search, &roots);
            assert!(targets.values.iter().all(|value| value.abs() <= 1.0));
            for (root, action) in roots.iter_mut().zip(targets.actions) {
                *root = if root.is_over() { *root } else { after(*root, action) };
            }
        }
    }
}

#[test]
fn a_tree_with_no_room_runs_all_its_simulations_from_the_root() {
    let (root, mut search) = (Position::new(S8), TreeSearch::new(S8, 40).megabytes(0));
    search.start(&[root]).unwrap();
    while !search.is_done() {
        assert!(search.leaves().all(|leaf| leaf.empty_squares().len() >= 59));
        search.back_up(&[0.0; 65], &[0.0]).unwrap();
    }
    assert_eq!(search.targets().visits.iter().sum::<u32>(), 40);
}
