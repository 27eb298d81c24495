//! Games and positions as arrays, against `Game` and `Position`.

use std::collections::HashMap;
use std::ops::ControlFlow;

use xreversi_core::{
    ArrayError, BoardSize, Color, Cpu, Game, Games, Handicap, Move, Opening, Playouts, Position,
    Positions, RandomGames, S4, S6, S8, S10, Square, Symmetry, Trace,
};

use crate::{game, size};

fn positions(list: &[Position]) -> Positions {
    let mut all = Positions::new(list[0].size());
    list.iter().for_each(|position| all.push(position).unwrap());
    all
}

fn lead(position: Position) -> i32 {
    position.count(Color::Black) as i32 - position.count(Color::White) as i32
}

#[test]
fn random_games_are_legal_and_whole_on_every_size_and_from_every_opening() {
    for size in BoardSize::all() {
        for opening in [Opening::Modern, Opening::Original, Opening::OriginalRandom { seed: 5 }] {
            let games = RandomGames::new(size, 5).opening(opening).seed(2).play().unwrap();
            assert_eq!(
                games.width(),
                size.squares() - if opening == Opening::Original { 0 } else { 4 }
            );
            for (index, row) in games.actions().chunks(games.width()).enumerate() {
                let opening = match opening {
                    Opening::OriginalRandom { seed } => {
                        Opening::OriginalRandom { seed: seed + index as u64 }
                    }
                    fixed => fixed,
                };
                let (game, len) = (games.game(index).unwrap(), games.lengths()[index] as usize);
                assert_eq!(game.start(), Game::new(size, opening).position());
                assert!(game.position().is_over() && row[len..].iter().all(|&action| action == -1));
                assert_eq!(
                    (game.placements(), lead(game.position())),
                    (len, games.scores()[index])
                );
            }
        }
    }
}

#[test]
fn a_game_depends_on_its_seed_and_its_number_alone() {
    for side in [4, 8, 12] {
        let random = |games| RandomGames::new(size(side), games).seed(1);
        let all = random(1100).play().unwrap();
        for (cpu, threads) in Cpu::available().zip([2, 3, 1]) {
            assert_eq!(random(1100).cpu(cpu).threads(threads).play().unwrap(), all, "{cpu}");
        }
        assert_eq!(random(7).play().unwrap().actions(), &all.actions()[..7 * all.width()]);
        assert_ne!(random(7).seed(2).play().unwrap(), random(7).play().unwrap());
    }
    // The arrays grow at other places with other numbers of threads.
    let many = |threads| RandomGames::new(S8, 34_000).threads(threads).play().unwrap();
    assert_eq!(many(1).actions(), many(2).actions());
    assert_eq!(
        RandomGames::new(S8, 1).seed(1).play().unwrap().actions()[..6],
        [26, 34, 42, 33, 44, 20]
    );
}

#[test]
fn every_legal_move_is_equally_likely() {
    let start = game("f5d6c3d3c4f4f6f3e6e7").position();
    let games = RandomGames::new(S8, 30_000).starts(positions(&[start])).play().unwrap();
    let mut seen = HashMap::<_, f64>::new();
    games
        .actions()
        .chunks(games.width())
        .for_each(|row| *seen.entry([row[0], row[1]]).or_default() += 1.0);
    let (mut chi_square, mut pairs) = (0.0, 0.0);
    for first in start.legal_moves() {
        let replies = start.after_unchecked(first).legal_moves();
        let expected = 30_000.0 / (start.legal_moves().len() * replies.len()) as f64;
        for reply in replies {
            let found = seen[&[first, reply].map(|m| m.index(S8).unwrap() as i16)];
            (chi_square, pairs) = (chi_square + (found - expected).powi(2) / expected, pairs + 1.0);
        }
    }
    assert!(
        pairs > 50.0 && chi_square < pairs + 4.0 * f64::sqrt(2.0 * pairs),
        "{chi_square} for {pairs}"
    );
}

#[test]
fn games_take_their_starts_in_turn_even_those_that_must_pass_or_are_over() {
    let starts =
        ["f5", "c4c3e6b4a4a5b2a3", "d3c3b3d2e1d6d7e3f4"].map(|moves| game(moves).position());
    assert!(starts[1].must_pass() && starts[2].is_over());
    let games = RandomGames::new(S8, 7).starts(positions(&starts)).play().unwrap();
    for index in 0..7 {
        let game = games.game(index).unwrap();
        assert!(game.start() == starts[index % 3] && game.position().is_over());
    }
    let full: Position = "XXXXXXXXXXXXXXXO X".parse().unwrap();
    let games = RandomGames::new(S4, 600).starts(positions(&[full])).play().unwrap();
    assert_eq!((games.width(), games.scores()), (0, &[14; 600][..]));
    assert_eq!(
        RandomGames::new(S8, 1).starts(Positions::new(S8)).play(),
        Err(ArrayError::NoStarts)
    );
    assert_eq!(RandomGames::new(S8, usize::MAX / 16).play(), Err(ArrayError::OutOfMemory));
    assert_eq!(RandomGames::new(S8, 9).play_watching(|_| ControlFlow::Break(())), Ok(None));
}

#[test]
fn kept_playouts_are_those_that_are_counted() {
    let starts = [Position::new(size(4)), Position::empty(size(4)), Position::new(size(6))];
    for games in [1, 4200] {
        let playouts =
            Playouts::new(games).seed(4).handicap(Handicap::must_win_by(Color::White, 2));
        let mut firsts = Vec::new();
        let totals = playouts.run_keeping(&starts, |kept| {
            firsts.extend(kept.starts().unwrap().iter());
            ControlFlow::Continue(())
        });
        assert_eq!(totals, Ok(Some(playouts.run(&starts))));
        assert!(firsts.into_iter().eq(starts.iter().flat_map(|&it| vec![it; games as usize])));
    }
}

#[test]
fn a_trace_shows_each_ply_and_nothing_after_a_row_goes_wrong() {
    for size in BoardSize::all() {
        let (squares, count) = (size.squares(), if size.side() == 4 { 40 } else { 2 });
        let random = RandomGames::new(size, count).opening(Opening::Original).play().unwrap();
        let (mut games, mut expected) = (Games::new(size), Vec::new());
        for (index, row) in random.actions().chunks(squares).enumerate() {
            let (start, game) = (Position::empty(size), random.game(index).unwrap());
            let illegal = [&row[..6], &row[..1], &row[6..8]].concat();
            for (row, legal) in [(&row[..3], 3), (&illegal, 6), (row, game.placements())] {
                games.push_actions(&start, row).unwrap();
                expected.push((game.clone(), legal));
            }
            assert_eq!(games.first_illegal()[3 * index..], [-1, 6, -1]);
            assert_eq!(games.is_over()[3 * index..], [false, false, true]);
        }
        let plies = games.len() * games.width();
        let (mut boards, mut legal) = (vec![9; plies * squares], vec![true; plies * squares]);
        let (mut flips, mut black_to_move) = (legal.clone(), vec![true; plies]);
        let trace = Trace {
            boards: Some(&mut boards),
            legal: Some(&mut legal),
            flips: Some(&mut flips),
            black_to_move: Some(&mut black_to_move),
        };
        games.replay(trace).unwrap();
        for (index, (game, len)) in expected.iter().enumerate() {
            let mut placements = game.history().filter(|(_, m)| *m != Move::Pass).take(*len);
            let first = index * games.width();
            for (ply, &side) in (first..).zip(&black_to_move[first..][..games.width()]) {
                let (mut discs, mut sets, mut is_black) = (Position::empty(size), None, false);
                if let Some((before, m)) = placements.next() {
                    let after = before.after(m).unwrap();
                    discs = after.after(Move::Pass).unwrap_or(after);
                    sets = Some([discs.legal_squares(), before.flips(m.square().unwrap())]);
                    is_black = discs.to_move() == Color::Black && !discs.is_over();
                }
                assert_eq!(side, is_black);
                for (at, square) in (ply * squares..).zip(Square::all(size)) {
                    let disc = discs
                        .disc_at(square)
                        .map_or(0, |it| if it == Color::Black { 1 } else { -1 });
                    let marks =
                        sets.map_or([false; 2], |sets| sets.map(|set| set.contains(square)));
                    assert_eq!(
                        (boards[at], [legal[at], flips[at]]),
                        (disc, marks),
                        "{size} {ply} {square}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_row_may_hold_anything() {
    let (mut games, start) = (Games::new(S8), Position::new(S8));
    for row in [&[37, 64, 43, -1, 64][..], &[37, -1, 43], &[37, 65], &[i16::MIN], &[], &[27]] {
        games.push_actions(&start, row).unwrap();
    }
    assert_eq!(games.actions()[..6], [37, 43, -1, 37, -1, 43]);
    assert_eq!(games.lengths(), [2, 3, 2, 1, 0, 1]);
    assert_eq!(games.first_illegal(), [-1, 1, 1, 0, -1, 0]);
    assert_eq!(games.scores(), [0, 3, 3, 0, 0, 0]);
    assert_eq!(games.positions(9).unwrap().get(2), Some(game("f5").position()));
    assert_eq!(games.unique().unwrap().len(), 6);
    for (error, message) in [
        (games.game(2).unwrap_err(), "game 2 has the action 65 at ply 1, which is not legal"),
        (games.select([6]).unwrap_err(), "there is no row 6 among 6"),
        (
            games.push(&Game::new(S10, Opening::Modern)).unwrap_err(),
            "row 6 is on 10x10, but the others are on 8x8",
        ),
        (
            games.push_actions(&start, &[0; 5000]).unwrap_err(),
            "a row of 5000 actions is longer than the limit of 4096",
        ),
        (
            games.replay(Trace { flips: Some(&mut [false; 5]), ..Trace::default() }).unwrap_err(),
            "the flips have 5 values, and need 6 times 192",
        ),
    ] {
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(games.len(), 6);
}

#[test]
fn mirror_images_are_one_game() {
    let random =
        RandomGames::new(S6, 30).opening(Opening::OriginalRandom { seed: 0 }).play().unwrap();
    let mut games = random.clone();
    for way in Symmetry::ALL {
        for game in (0..30).map(|index| random.game(index).unwrap()) {
            let image = |m: &Move| m.transformed(way, S6).index(S6).unwrap() as i16;
            let row: Vec<_> = game.moves().iter().map(image).collect();
            games.push_actions(&game.start().transformed(way), &row).unwrap();
        }
    }
    assert!(games.is_over().iter().all(|&is_over| is_over));
    assert_eq!(games.unique().unwrap(), random);

    // There are 244 ways to play four plies, and the start has four symmetries.
    let (random, mut openings) = (RandomGames::new(S8, 5000).play().unwrap(), Games::new(S8));
    random
        .actions()
        .chunks(60)
        .for_each(|row| openings.push_actions(&Position::new(S8), &row[..4]).unwrap());
    assert_eq!(openings.unique().unwrap().len(), 244 / 4);
}

#[test]
fn positions_come_back_from_bitboards_and_from_planes_on_every_size() {
    for size in BoardSize::all() {
        let game = RandomGames::new(size, 1).play().unwrap().game(0).unwrap();
        let list: Vec<_> =
            game.history().map(|(position, _)| position).step_by(size.side() - 1).collect();
        let (all, squares) = (positions(&list), size.squares());
        assert!(all.iter().eq(list.iter().copied()));
        let ((movers, opponents), sides) = (all.bitboards(), Some(all.black_to_move()));
        let mut planes = vec![9u8; list.len() * 3 * squares];
        all.write_planes(&mut planes).unwrap();
        for (index, position) in list.iter().enumerate() {
            let mut own = vec![0; 3 * squares];
            position.write_planes(&mut own).unwrap();
            assert_eq!(planes[index * 3 * squares..][..3 * squares], own);
            let bit = |at: usize| (movers[index * all.words() + at / 64] >> (at % 64) & 1) as u8;
            assert!((0..squares).map(bit).eq(own[..squares].iter().copied()));
        }
        assert_eq!(Positions::from_bitboards(size, movers, opponents, sides).unwrap(), all);
        assert_eq!(Positions::from_planes(size, &planes, 3, sides).unwrap(), all);
    }
}

#[test]
fn bad_bitboards_and_planes_are_refused() {
    let from = |size: BoardSize, movers: &[u64], opponents: &[u64]| {
        Positions::from_bitboards(size, movers, opponents, None)
    };
    let mut planes = [0.0; 64];
    planes[53] = -1.0;
    for (result, message) in [
        (from(size(8), &[1, 6], &[2, 4]), "position 1 has a disc of each side on c1"),
        (from(size(6), &[0, 1 << 36], &[0, 0]), "position 1 has a bit past the last square of 6x6"),
        (
            from(size(10), &[0, 0], &[0, 1 << 36]),
            "position 0 has a bit past the last square of 10x10",
        ),
        (
            from(size(10), &[0; 3], &[0; 3]),
            "the movers' bitboards have 3 values, and need 1 times 2",
        ),
        (
            Positions::from_planes(S4, &planes, 2, None),
            "position 1 has a value other than 0 and 1 for b2",
        ),
        (
            Positions::from_planes(S4, &planes, 1, None),
            "the planes have 64 values, and need 4 times 32",
        ),
        (
            Positions::from_bitboards(S8, &[1], &[2], Some(&[])),
            "the sides to move have 0 values, and need 1 times 1",
        ),
    ] {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}
