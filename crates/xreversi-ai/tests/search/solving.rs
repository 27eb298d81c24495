//! Exact scores.

use std::cmp::Ordering;

use xreversi_ai::{Goal, Limits, Player, Search, Solution, Stop};
use xreversi_core::{BoardSize, Color, Cpu, Game, Handicap, Move, Opening, Scoring};

use crate::{IS_QUICK, engine, game, random_game, size};

const C09: &str = "OOOX--X-OOXOXX--OOOXXX--OXXXXOXXOX-OOXXOOOOOOXO-OOOXOOOX--XXXXO-";

fn solve(search: &mut Search, game: &Game) -> Solution {
    search.solve(game, Goal::Score, &Limits::none())
}

/// The final lead by plain minimax, through the public rules alone.
fn minimax(game: &mut Game) -> i32 {
    let color = game.position().to_move();
    if let Some(outcome) = game.outcome() {
        let share = outcome.winner().map_or(0, |winner| if winner == color { 1 } else { -1 });
        return outcome.score(color, Scoring::DiscsOnBoard) + share * outcome.empties() as i32;
    }
    let moves = game.position().legal_moves();
    moves.iter().map(|m| minimax_after(game, m)).max().unwrap()
}

fn minimax_after(game: &mut Game, m: Move) -> i32 {
    game.play(m).unwrap();
    let lead = -minimax(game);
    game.undo();
    lead
}

#[test]
fn the_reference_endgames_on_every_size_and_instruction_set() {
    let rows: Vec<_> = include_str!("endgames.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 57);
    for cpu in Cpu::available() {
        // One solver for all, so that each size meets what the last left in the table.
        let mut search = engine().cpu(cpu);
        for row in rows.iter().step_by(if IS_QUICK { 7 } else { 1 }) {
            let fields: Vec<_> = row.split('\t').collect();
            assert_eq!(
                solve(&mut search, &game(fields[3])).score(),
                fields[2].parse().ok(),
                "{row}"
            );
        }
    }
}

#[test]
fn every_move_scores_as_by_minimax_with_and_without_a_handicap() {
    let mut search = engine();
    for (size, seed) in BoardSize::all()
        .flat_map(|size| (0..if IS_QUICK { 6 } else { 8 }).map(move |seed| (size, seed)))
    {
        let mut game = random_game(size, seed as usize, seed);
        let lead = game.position().score(Scoring::DiscsOnBoard);
        let ahead = if lead > 0 { game.position().to_move() } else { !game.position().to_move() };
        for handicap in [None, Some(Handicap::must_win_by(ahead, lead.unsigned_abs().max(1)))] {
            game.set_handicap(handicap).unwrap();
            let (score, solution) = (minimax(&mut game), solve(&mut search, &game));
            assert_eq!(solution.score(), Some(score), "{game}");
            assert_eq!(
                search.solve(&game, Goal::Winner, &Limits::none()).result(),
                solution.result()
            );
            assert!(solution.best_move().is_none_or(|m| minimax_after(&mut game, m) == score));
            for choice in search.rank(&game, &Limits::none()).unwrap_or_default() {
                let score = minimax_after(&mut game, choice.best_move());
                assert_eq!((choice.score(), choice.is_exact()), (Some(score.into()), true));
            }
        }
    }
}

#[test]
fn threads_a_tiny_table_and_the_goal_change_no_result() {
    for seed in 0..6 {
        let game = random_game(size(8), if IS_QUICK { 13 } else { 19 }, seed);
        let solution = solve(&mut engine(), &game);
        for mut other in [engine().threads(3), engine().table_megabytes(0).threads(2)] {
            assert_eq!(solve(&mut other, &game).score(), solution.score());
        }
        let winner = engine().solve(&game, Goal::Winner, &Limits::none());
        assert_eq!(winner.result(), solution.score().map(|score| score.cmp(&0)));
        assert!(winner.bounds().contains(&solution.score().unwrap()));
    }
}

#[test]
fn c07_c08_passes_and_empty_squares() {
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
    let c08 = game("OOOOOOOXOOOOOOX-OOOOOOOXOOOOOOOOOOXXOOOX-XXXXO--XXXOOXOO-XXXXXXX O");
    assert_eq!(solve(&mut engine(), &c08).score(), Some(32));
}

#[test]
fn c09_a_score_does_not_depend_on_earlier_searches() {
    let (mut search, mut black) = (engine(), game(&format!("{C09} X")));
    // A time limit makes the search keep its table.
    let timed = Limits::none().with_time(std::time::Duration::from_secs(3600));
    let check = |search: &mut Search, black: &Game| {
        let ranked = search.rank(black, &timed).unwrap();
        let describe =
            |c: &xreversi_ai::Choice| format!("{} {}", c.best_move(), c.score().unwrap());
        let ranked: Vec<_> = ranked.iter().map(describe).collect();
        assert_eq!(ranked, ["c5 -6", "h8 -18", "e1 -26", "b8 -30", "a8 -32", "h6 -36"]);
        assert_eq!(search.solve(black, Goal::Score, &timed).score(), Some(-6));
        assert_eq!(search.solve(&game(&format!("{C09} O")), Goal::Score, &timed).score(), Some(28));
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
fn a_hopeless_solve_stops_and_claims_nothing() {
    let (stop, mut depths) = (Stop::new(), Vec::new());
    let (game, limits) =
        (Game::new(size(26), Opening::Modern), Limits::none().with_stop(stop.clone()));
    let solution = engine().threads(2).solve_watching(&game, Goal::Score, &limits, &mut |so_far| {
        depths.push(so_far.depth());
        if so_far.depth() >= 6 {
            stop.stop();
        }
    });
    assert_eq!((solution.score(), solution.result(), solution.bounds()), (None, None, -676..=676));
    assert!(depths.is_sorted() && depths.len() > 2 && !solution.choice().unwrap().is_exact());
}

#[test]
fn a_handicap_counts_discs_on_the_board() {
    let mut games = 0;
    for seed in 0..3000 {
        // Look for a best move that wins early, by a lead that only the empty squares make large.
        let mut game = random_game(size(4), 7, seed);
        let Some(color) = game.to_move() else { continue };
        let plain = solve(&mut engine(), &game);
        let Some(margin) = plain.score().and_then(|score| u32::try_from(score - 3).ok()) else {
            continue;
        };
        game.set_handicap(Some(Handicap::must_win_by(color, margin + 1))).unwrap();
        let wins = |game: &mut Game, m: Move| minimax_after(game, m) > margin as i32;
        let aimed = solve(&mut engine(), &game);
        if aimed.result() == Some(Ordering::Greater) && !wins(&mut game, plain.best_move().unwrap())
        {
            let mut search = engine();
            while game.to_move().is_some() {
                game.play(search.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(color));
            games += 1;
        }
    }
    assert!(games > 0);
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
