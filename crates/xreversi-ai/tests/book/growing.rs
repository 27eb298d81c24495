//! Growing a book.

use std::collections::HashSet;

use xreversi_ai::{Book, BookBuilder, Limits, Stop};
use xreversi_core::{BoardSize, Move, Position, S6, S8, Scoring, Symmetry};

use crate::{bytes, grown, listed, position};

fn minimax(position: Position) -> i32 {
    let scores = position.legal_moves().into_iter().map(|m| -minimax(position.after_unchecked(m)));
    scores.max().unwrap_or(position.score(Scoring::EmptiesToWinner))
}

/// The positions of the book that can be reached from `root` through it, in whatever image.
fn reachable(book: &Book, root: Position) -> Vec<Position> {
    let (mut all, mut unseen, mut seen) = (Vec::new(), vec![root], HashSet::new());
    while let Some(at) = unseen.pop() {
        let moves = book.moves(at);
        if !moves.is_empty() && seen.insert(at.canonical().0) {
            all.push(at);
            unseen.extend(moves.iter().map(|it| at.after(it.best_move()).unwrap()));
        }
    }
    all
}

#[test]
fn a_book_of_a_whole_ending_has_its_exact_scores_through_every_pass() {
    let root = position("-----OX--XO----- X b1c1d1a1");
    let book = grown(&Book::new(root.size()), root, usize::MAX, 2);
    let all = reachable(&book, root);
    assert!(all.iter().any(Position::must_pass) && all.len() >= book.len() && book.len() > 50);
    for at in all {
        for choice in book.moves(at) {
            let exact = -minimax(at.after(choice.best_move()).unwrap());
            assert_eq!(choice.score(), Some(exact.into()), "{at} {}", choice.best_move());
        }
    }
}

#[test]
fn every_move_into_the_book_scores_what_its_position_is_worth_on_every_size() {
    let built = BoardSize::all().flat_map(|size| [Position::new(size), Position::empty(size)]);
    let built = built.filter(|root| root.size().side() <= 12 || root.size().side() == 26);
    let built = built.map(|root| (grown(&Book::new(root.size()), root, 12, 1), root));
    for (book, root) in built.collect::<Vec<_>>() {
        assert_eq!(book.len(), 12);
        for (number, at) in reachable(&book, root).into_iter().enumerate() {
            let at = at.transformed(Symmetry::ALL[number % 8]);
            let moves = book.moves(at);
            assert_eq!(moves.len(), at.legal_moves().len());
            for choice in moves {
                if let Some(reply) = book.moves(at.after(choice.best_move()).unwrap()).first() {
                    assert_eq!(choice.score(), reply.score().map(|score| -score));
                    assert_eq!(choice.line()[1..], *reply.line());
                }
            }
        }
    }
}

#[test]
fn a_value_travels_back_along_another_order_of_moves() {
    let [one_way, other_way, tiger] = ["f5d6c3d3", "f5d6c4d3", "f5d6c3d3c4"].map(position);
    let mut book = Book::new(S8);
    for (root, positions) in [(one_way, 1), (other_way, 2), (tiger, 12)] {
        book = grown(&book, root, positions, 1);
    }
    let value = -book.moves(tiger)[0].score().unwrap() + 0.0;
    assert!(listed(&book, one_way).contains(&format!("c4 {value}")));
    assert!(listed(&book, other_way).contains(&format!("c3 {value}")));
}

#[test]
fn neither_threads_nor_a_checkpoint_change_the_book() {
    let (empty, root) = (Book::new(S6), Position::new(S6).to_runtime());
    let mut builder = BookBuilder::new(&empty, root).unwrap();
    assert!((0..5).all(|_| builder.grow(40, &Limits::none().with_depth(1))));
    let checkpoint = Book::read(&bytes(&builder.book().unwrap())[..]).unwrap();
    assert_eq!(bytes(&grown(&checkpoint, root, 40, 3)), bytes(&grown(&empty, root, 40, 1)));
}

#[test]
fn a_stopped_search_or_a_finished_game_adds_nothing() {
    let (stop, over) = (Stop::new(), position("c4c5f6d3c2c3c6d2d1"));
    stop.stop();
    for (root, limits) in [(position(""), Limits::none().with_stop(stop)), (over, Limits::none())] {
        let mut builder = BookBuilder::new(&Book::new(S8), root).unwrap();
        assert!(!builder.grow(5, &limits) && builder.is_empty());
    }
    let error = BookBuilder::new(&Book::new(S6), over).unwrap_err();
    assert_eq!(error.to_string(), "the book is for 6x6, and the position is on 8x8");
    assert!(Book::new(S6).moves(over.after_unchecked(Move::Pass)).is_empty());
}

#[test]
fn a_game_adds_each_of_its_positions_once() {
    let (game, limits) = ("c4c3e6b4a4a5b2a3c1".parse().unwrap(), Limits::none().with_depth(1));
    let mut builder = BookBuilder::new(&Book::new(S8), position("")).unwrap();
    for game in [&game, &game, &"f5".parse().unwrap()] {
        builder.add_game(game).unwrap();
    }
    let stop = Stop::new();
    stop.stop();
    assert!(!builder.search_waiting(&limits.clone().with_stop(stop)));
    assert_eq!((builder.waiting(), builder.len()), (11, 0));
    while builder.search_waiting(&limits) {}
    let book = builder.book().unwrap();
    assert!(game.history().all(|(at, _)| book.moves(at).len() == at.legal_moves().len()));
    assert!(builder.add_game(&"-----OX--XO----- X".parse().unwrap()).is_err());
}

#[test]
fn a_merge_has_both_books_and_the_deeper_scores_in_either_order() {
    let (root, tiger) = (position("f5d6"), position("f5d6c3d3c4"));
    let shallow = grown(&grown(&Book::new(S8), root, 1, 1), tiger, 2, 1);
    let mut deep = BookBuilder::new(&Book::new(S8), root).unwrap();
    deep.grow(1, &Limits::none().with_depth(4));
    let deep = deep.book().unwrap();
    assert_ne!(listed(&deep, root), listed(&shallow, root));
    for [one, other] in [[&shallow, &deep], [&deep, &shallow]] {
        let mut builder = BookBuilder::new(one, root).unwrap();
        builder.merge(other).unwrap();
        let both = builder.book().unwrap();
        assert_eq!(
            [listed(&both, root), listed(&both, tiger)],
            [listed(&deep, root), listed(&shallow, tiger)]
        );
        assert!(builder.merge(&Book::new(S6)).is_err());
    }
}
