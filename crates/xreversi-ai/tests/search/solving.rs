//! Exact scores.

use xreversi_ai::{Goal, Limits, Player, Search};
use xreversi_core::{Color, Cpu, Game, Handicap, Opening, Scoring};

use crate::reference::{best_lead, lead_after};
use crate::{IS_QUICK, endgames, engine, game, keeping_the_table, random_game, size, sizes, solve};

#[test]
#[cfg_attr(debug_assertions, ignore = "slow unless built with --release")]
fn the_known_endgames_of_every_size() {
    assert_eq!(endgames().count(), 57);
    for cpu in Cpu::available() {
        // One solver for all, so that each size meets what the last left in the table.
        let mut search = engine().cpu(cpu);
        for (game, score) in endgames() {
            assert_eq!(solve(&mut search, &game).score(), Some(score), "{cpu}: {game}");
        }
    }
}

#[test]
fn every_move_scores_as_by_plain_alpha_beta_with_and_without_a_handicap() {
    let mut search = engine();
    for (size, seed) in
        sizes().flat_map(|size| (0..if IS_QUICK { 7 } else { 10 }).map(move |seed| (size, seed)))
    {
        let mut game = random_game(size, seed as usize, seed);
        let lead = game.position().score(Scoring::DiscsOnBoard);
        let ahead = if lead > 0 { game.position().to_move() } else { !game.position().to_move() };
        for handicap in [None, Some(Handicap::must_win_by(ahead, lead.unsigned_abs().max(1)))] {
            game.set_handicap(handicap).unwrap();
            let (score, solution) = (best_lead(&game), solve(&mut search, &game));
            assert_eq!(solution.score(), Some(score), "{game}");
            assert_eq!(
                search.solve(&game, Goal::Winner, &Limits::none()).result(),
                solution.result()
            );
            assert!(solution.best_move().is_none_or(|m| lead_after(&game, m) == score));
            for choice in search.rank(&game, &Limits::none()).unwrap_or_default() {
                let score = lead_after(&game, choice.best_move());
                assert_eq!((choice.score(), choice.is_exact()), (Some(score.into()), true));
            }
        }
    }
}

#[test]
fn solving_for_the_winner_agrees_with_the_score() {
    for seed in 0..6 {
        let game = random_game(size(8), if IS_QUICK { 10 } else { 19 }, seed);
        let solution = solve(&mut engine(), &game);
        let winner = engine().solve(&game, Goal::Winner, &Limits::none());
        assert_eq!(winner.result(), solution.score().map(|score| score.cmp(&0)));
        assert!(winner.bounds().contains(&solution.score().unwrap()));
    }
}

#[test]
fn scores_count_forced_passes_and_give_the_empty_squares_to_the_winner() {
    let cells = "XXXXXXXXXXXXXXXOXXXOOXOOXXXOXO-OXOOXOOOOXOOOOXO-X-OOOOXX----OXXX";
    for (position, m, score) in [
        (format!("{cells} O"), Some("pass"), -42),
        (format!("{cells} X"), Some("c8"), 42),
        ("c4c5f6d3c2c3c6d2d1".into(), None, -64),
    ] {
        let solution = solve(&mut engine(), &game(&position));
        assert_eq!(solution.best_move().map(|m| m.to_string()).as_deref(), m);
        assert_eq!(solution.score(), Some(score));
    }
    let ends_early = game("OOOOOOOXOOOOOOX-OOOOOOOXOOOOOOOOOOXXOOOX-XXXXO--XXXOOXOO-XXXXXXX O");
    assert_eq!(solve(&mut engine(), &ends_early).score(), Some(32));
}

#[test]
fn a_score_does_not_depend_on_earlier_searches() {
    let cells = "OOOX--X-OOXOXX--OOOXXX--OXXXXOXXOX-OOXXOOOOOOXO-OOOXOOOX--XXXXO-";
    let (mut search, mut black) = (engine(), game(&format!("{cells} X")));
    let timed = keeping_the_table();
    let check = |search: &mut Search, black: &Game| {
        let ranked = search.rank(black, &timed).unwrap();
        let describe =
            |c: &xreversi_ai::Choice| format!("{} {}", c.best_move(), c.score().unwrap());
        let ranked: Vec<_> = ranked.iter().map(describe).collect();
        assert_eq!(ranked, ["c5 -6", "h8 -18", "e1 -26", "b8 -30", "a8 -32", "h6 -36"]);
        assert_eq!(search.solve(black, Goal::Score, &timed).score(), Some(-6));
        assert_eq!(
            search.solve(&game(&format!("{cells} O")), Goal::Score, &timed).score(),
            Some(28)
        );
    };
    for earlier in [timed.clone().with_depth(3), timed.clone().with_nodes(300), timed.clone()] {
        assert!(
            black.position().after(search.choose(&black, &earlier).unwrap().best_move()).is_ok()
        );
        check(&mut search, &black);
    }
    for m in black.position().legal_moves() {
        black.play(m).unwrap();
        search.solve(&black, Goal::Winner, &timed);
        black.undo();
    }
    let handicapped = black.clone().with_handicap(Handicap::must_win_by(Color::White, 30)).unwrap();
    search.solve(&handicapped, Goal::Score, &timed);
    check(&mut search, &black);
}

#[test]
fn the_smallest_board_from_each_start() {
    let score = |game| solve(&mut engine(), &game).score().unwrap();
    assert_eq!(score(Game::new(size(4), Opening::Modern)), -10);
    assert_eq!(score(game("-----XX--OO----- X")), -4);
    let mut empty = Game::new(size(4), Opening::Original);
    let choice = solve(&mut engine(), &empty);
    let line = choice.choice().unwrap().line();
    line[..4].iter().for_each(|&m| empty.play(m).unwrap());
    assert_eq!(choice.score(), Some(score(empty)));
}

#[test]
fn a_wipe_out_is_exact_however_many_squares_are_empty() {
    let game = Game::from_transcript("g8g9j10h7g6g7g10h6", size(16)).unwrap();
    let solution = solve(&mut engine(), &game);
    assert_eq!((solution.best_move(), solution.score()), ("h5".parse().ok(), Some(256)));
}

#[test]
#[ignore = "reads the folder in XREVERSI_GAMES, and is slow unless built with --release"]
fn published_ffo_1_to_49() {
    let folder = std::path::PathBuf::from(std::env::var_os("XREVERSI_GAMES").unwrap()).join("obf");
    let read = |range| std::fs::read_to_string(folder.join(format!("fforum-{range}.obf"))).unwrap();
    let text = ["1-19", "20-39", "40-59"].map(read).concat();
    let problems: Vec<_> = text.lines().filter_map(|line| line.split_once(';')).take(49).collect();
    let (mut search, mut nodes) = (Search::new(), Vec::new());
    for (position, scores) in problems {
        let solution = solve(&mut search, &game(position));
        let best = format!("{}:{:+};", solution.best_move().unwrap(), solution.score().unwrap());
        let published = scores.split([':', ';']).nth(1).unwrap().parse().ok();
        assert!(
            solution.score() == published && scores.contains(&best.to_uppercase()),
            "{position}"
        );
        nodes.push(solution.nodes());
    }
    assert!(nodes.len() == 49 && nodes[39..44].iter().sum::<u64>() <= 400_000_000);
}

#[test]
#[ignore = "takes minutes, even with --release"]
fn six_by_six_from_each_start() {
    let parallel = game("--------------XX----OO-------------- X");
    assert_eq!(solve(&mut Search::new(), &Game::new(size(6), Opening::Modern)).score(), Some(-4));
    assert_eq!(solve(&mut Search::new(), &parallel).score(), Some(-2));
}
