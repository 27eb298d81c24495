//! Playing from a book.

use std::collections::HashSet;

use xreversi_ai::{
    Book, BookPlayer, BookSource, Greedy, Limits, Match, Player, PlayerSpec, Resources,
};
use xreversi_core::{BoardSize, Game, Opening, S8};

use crate::{grown, position};

#[test]
fn the_high_levels_vary_their_openings_within_two_discs_a_side() {
    for size in [8, 10].map(|side| BoardSize::new(side).unwrap()) {
        let (book, mut openings) = (Book::built_in(size).unwrap(), HashSet::new());
        for seed in 0..60 {
            let (mut game, mut losses) = (Game::new(size, Opening::Modern), [0.0; 2]);
            let mut level = "level:10".parse::<PlayerSpec>().unwrap().build(seed);
            while let Some(best) = book.moves(game.position()).first() {
                let choice = level.choose(&game, &Limits::none()).unwrap();
                let loss = best.score().unwrap() - choice.score().unwrap();
                losses[game.position().to_move() as usize] += loss;
                game.play(choice.best_move()).unwrap();
            }
            assert!(losses.iter().all(|&loss| loss < 2.01), "{losses:?} in {game}");
            openings.insert(game.position().canonical().0);
        }
        assert!(openings.len() >= 40, "{}", openings.len());
    }
}

#[test]
fn who_has_a_book_depends_on_the_name_and_on_what_is_given() {
    let own = grown(&Book::new(S8), position("f5f4e3f6d3c3"), 1, 1);
    let knows = |name: &str, book: Option<BookSource>| {
        let mut resources = Resources::default();
        resources.book = book;
        let mut player = name.parse::<PlayerSpec>().unwrap().build_with(1, &resources);
        let limits = Limits::none().with_depth(1);
        ["f5", "f5f4e3f6d3c3"]
            .map(|it| player.choose(&it.parse().unwrap(), &limits).unwrap().is_from_book())
    };
    let (none, built_in, given) = ([false, false], [true, false], [false, true]);
    for (name, by_default, with_own) in [
        ("search", none, given),
        ("search:book=on", built_in, given),
        ("search:book=off", none, none),
        ("level:6", none, none),
        ("level:2,book=on", built_in, given),
        ("level:7", built_in, given),
        ("level:10,book=off", none, none),
        ("greedy", none, none),
    ] {
        assert_eq!(knows(name, None), by_default, "{name}");
        assert_eq!(knows(name, Some(own.clone().into())), with_own, "{name}");
        assert_eq!(knows(name, Some(BookSource::None)), none, "{name}");
    }
}

#[test]
fn a_ranking_has_every_move_though_the_book_lacks_some() {
    let mut bytes = Vec::new();
    grown(&Book::new(S8), position("f5"), 1, 1).write_edax(&mut bytes).unwrap();
    let mut player = BookPlayer::new(Greedy::new(1), Book::read(&bytes[..]).unwrap());
    let ranked = player.rank(&"f5".parse().unwrap(), &Limits::none()).unwrap();
    assert!(ranked.iter().map(|choice| choice.is_from_book()).eq([true, false, false]));
}

#[test]
fn a_book_of_another_board_is_refused() {
    let game = Game::new(BoardSize::new(6).unwrap(), Opening::Modern);
    let mut player = BookPlayer::new(Greedy::new(1), Book::new(S8));
    let error = player.choose(&game, &Limits::none()).unwrap_err().to_string();
    assert!(error.contains("the book is for 8x8") && player.rank(&game, &Limits::none()).is_err());
    assert!(
        BookPlayer::new(Greedy::new(1), BookSource::BuiltIn).choose(&game, &Limits::none()).is_ok()
    );
}

#[test]
fn the_event_of_a_match_tells_whose_book_is_which() {
    let spec: PlayerSpec = "search".parse().unwrap();
    let with = |book: BookSource| {
        let mut resources = Resources::default();
        resources.book = Some(book);
        resources
    };
    let own = with(Book::new(BoardSize::STANDARD).into());
    let (built_in, usual) = (with(BookSource::BuiltIn), Resources::default());
    let mut events = HashSet::new();
    for first in [&own, &built_in, &usual] {
        for second in [&own, &built_in, &usual] {
            events.insert(Match::new(2).played_by([(&spec, first), (&spec, second)]).event());
        }
    }
    assert_eq!(events.len(), 9);
}
