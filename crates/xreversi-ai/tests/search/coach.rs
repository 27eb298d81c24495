//! The coach's reasons, each against a plain count of the squares.

use std::collections::BTreeMap;

use xreversi_ai::{Level, Limits, Phase, Player, Random, Reason, Review, ReviewSummary};
use xreversi_core::{Color, Game, Move, Opening, Position, Square};

use crate::{IS_QUICK, engine, game, size};

/// The start, and the position after each move.
fn along(start: Position, line: &[Move]) -> Vec<Position> {
    let later = line.iter().scan(start, |at, &m| {
        *at = at.after(m).unwrap();
        Some(*at)
    });
    [start].into_iter().chain(later).collect()
}

fn touches(one: Square, other: Square) -> bool {
    one.row().abs_diff(other.row()).max(one.column().abs_diff(other.column())) == 1
}

/// Panics unless the reason is true of the worse line and not of the better.
fn check(start: Position, worse: &[Move], better: &[Move], reason: Reason) {
    let (me, last) = (start.to_move(), start.size().side() - 1);
    let squares = || Square::all(start.size());
    let is_empty = |at: &Position, square| at.disc_at(square).is_none();
    let is_open_corner = |it: Square| {
        it.row().is_multiple_of(last) && it.column().is_multiple_of(last) && is_empty(&start, it)
    };
    let holds = |line: &[Move]| {
        let positions = along(start, line);
        let end = positions[line.len()];
        match reason {
            Reason::WipeOut => squares().all(|it| end.disc_at(it) != Some(me)),
            Reason::MissesWipeOut => squares().any(|it| end.disc_at(it) == Some(!me)),
            Reason::GivesCorner(corner) => {
                is_open_corner(corner) && end.disc_at(corner) == Some(!me)
            }
            Reason::MissesCorner(corner) => {
                is_open_corner(corner) && end.disc_at(corner) != Some(me)
            }
            Reason::BesideCorner(corner) => {
                is_open_corner(corner) && touches(corner, line[0].square().unwrap())
            }
            Reason::Parity(square) => {
                let mut region = vec![square];
                while let Some(more) = squares().find(|&it| {
                    is_empty(&start, it)
                        && !region.contains(&it)
                        && region.iter().any(|&s| touches(s, it))
                }) {
                    region.push(more);
                }
                assert!(region.iter().all(|&it| !is_empty(&end, it)));
                let at =
                    line.iter().rposition(|m| m.square().is_some_and(|it| region.contains(&it)));
                positions[at.unwrap()].to_move() != me
            }
            Reason::Mobility { color, moves, instead } => {
                let turn = positions[1..].iter().find(|it| it.to_move() == color).unwrap();
                let count = squares().filter(|&it| turn.after(it.into()).is_ok()).count();
                assert!((moves < instead) == (color == me) && [moves, instead].contains(&count));
                count == moves
            }
            Reason::Frontier { discs, instead } => {
                let next = &positions[1];
                let is_open = |disc| squares().any(|it| touches(it, disc) && is_empty(next, it));
                let count =
                    squares().filter(|&it| next.disc_at(it) == Some(me) && is_open(it)).count();
                assert!(discs > instead && [discs, instead].contains(&count));
                count == discs
            }
            _ => unreachable!(),
        }
    };
    let is_so = match reason {
        Reason::StableDiscs { color, discs, instead } => {
            let mut pairs = along(start, worse).into_iter().zip(along(start, better));
            let count = |position: Position| position.stable_discs(color).len();
            (discs < instead) == (color == me)
                && pairs.any(|(worse, better)| (count(worse), count(better)) == (discs, instead))
        }
        _ => holds(worse) && !holds(better),
    };
    assert!(is_so, "{reason:?} in {start}: {worse:?} against {better:?}");
}

fn play(start: &Game, players: &mut [&mut dyn Player], most: usize) -> Game {
    let mut game = start.clone();
    while let Some(color) =
        game.to_move().filter(|_| game.moves().len() < start.moves().len() + most)
    {
        let player = &mut players[color as usize % players.len()];
        game.play(player.choose(&game, &Limits::none()).unwrap().best_move()).unwrap();
    }
    game
}

#[test]
fn each_kind_of_reason_is_true_of_the_worse_line_and_not_of_the_better() {
    let (mut random, mut seen) = (Random::new(1), BTreeMap::new());
    for round in 0..4000 {
        let new = Game::new(size([4, 6, 6, 8, 10][round % 5]), Opening::Modern);
        let start = play(&new, &mut [&mut random], round / 5 % new.size().squares());
        let mut line =
            |most| play(&start, &mut [&mut random], most).moves()[start.moves().len()..].to_vec();
        let (worse, better) = (line(1 + round % 13), line(1 + round % 11));
        if let Some(reason) = Reason::between(&start.position(), &worse, &better) {
            check(start.position(), &worse, &better, reason);
            *seen.entry(reason.name()).or_insert(0) += 1;
        }
    }
    assert_eq!(seen.len(), 9, "{seen:?}");
}

#[test]
fn a_line_counts_only_as_far_as_it_is_legal() {
    let (position, m) = (game("d3c3c4e3").position(), |name: &str| name.parse::<Move>().unwrap());
    let reason = |worse: &[Move]| Reason::between(&position, worse, &[m("f4")]).map(Reason::name);
    assert_eq!(reason(&[m("b2"), m("z26"), m("a1")]), Some("beside_corner"));
    assert_eq!([reason(&[]), reason(&[m("a1")]), reason(&[m("f4")])], [None; 3]);
}

#[test]
fn most_mistakes_of_levels_2_and_3_get_a_reason() {
    let (games, nodes) = if IS_QUICK { (1, 300) } else { (6, 20_000) };
    for side in if IS_QUICK { &[8][..] } else { &[8, 10] } {
        let (mut mistakes, mut explained) = (0, 0);
        for seed in 0..games {
            let [mut two, mut three] = [2, 3].map(|level| Level::new(level, seed).unwrap());
            let played =
                play(&Game::new(size(*side), Opening::Modern), &mut [&mut two, &mut three], 200);
            let review =
                Review::new(&played, &mut engine(), &Limits::none().with_nodes(nodes)).unwrap();
            let placed = played.history().filter(|&(_, m)| m != Move::Pass);
            for ((before, m), verdict) in placed.zip(review.moves()) {
                mistakes += usize::from(verdict.is_mistake());
                assert_eq!(verdict.explanation().is_some(), verdict.reason().is_some());
                if let Some(reason) = verdict.reason() {
                    let line = [&[m], verdict.refutation()].concat();
                    check(before, &line, verdict.best().line(), reason);
                    explained += 1;
                }
            }
        }
        println!("{side}x{side}: {explained} of {mistakes} mistakes have a reason");
        let least = if IS_QUICK { 50 } else { 70 };
        assert!(mistakes > 5 && 100 * explained >= least * mistakes, "{explained} of {mistakes}");
    }
}

#[test]
fn a_summary_has_all_the_losses_and_the_worst_moment_first() {
    let played = play(&Game::new(size(6), Opening::Modern), &mut [&mut Random::new(3)], 99);
    let review = Review::new(&played, &mut engine(), &Limits::none().with_depth(3)).unwrap();
    let summary = ReviewSummary::new(&played, review.moves());
    for color in Color::ALL {
        let sum: f64 = Phase::ALL.into_iter().map(|phase| summary.loss(color, phase)).sum();
        assert!((sum - review.total_loss_of(color)).abs() < 1e-9);
        assert!(summary.key_moments(Some(color)).iter().all(|m| m.color() == color));
    }
    let moments = summary.key_moments(None);
    assert!(moments.len() == 3 && moments.is_sorted_by(|a, b| a.loss() >= b.loss()));
    let phases = [1, 20, 21, 40, 41, 60].map(|ply| Phase::of(&Game::default(), ply) as usize);
    assert_eq!(phases, [0, 0, 1, 1, 2, 2]);
}

#[test]
fn a_late_start_is_even_and_has_its_squares_left() {
    for side in if IS_QUICK { &[10][..] } else { &[10, 12, 16, 20, 26] } {
        let start = xreversi_ai::balanced_midgame(&Game::new(size(*side), Opening::Modern), 80, 5);
        let lead = engine().choose(&start, &Limits::none().with_nodes(20_000)).unwrap().score();
        assert_eq!((start.position().empty_squares().len(), start.dealt()), (80, side * side - 84));
        assert!(lead.unwrap().abs() <= *side as f64 / 2.0, "{side}: {lead:?}");
    }
}
