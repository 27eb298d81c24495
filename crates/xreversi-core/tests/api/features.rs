//! Steps, neighbours, the frontier and stable discs, against the same found square by square.

use proptest::prelude::*;
use xreversi_core::{Bitboard, BoardSize, Color, Direction, Position, Size, Square, with_size};

use super::{games, position, seeded};

fn next(square: Square, direction: Direction, size: BoardSize) -> Option<Square> {
    let (column, row) = direction.offset();
    let (column, row) =
        (square.column().checked_add_signed(column)?, square.row().checked_add_signed(row)?);
    Square::new(column, row).filter(|&next| size.contains(next))
}

fn those(size: BoardSize, is_wanted: impl Fn(Square) -> bool) -> Vec<Square> {
    Square::all(size).filter(|&square| is_wanted(square)).collect()
}

fn plainly_stable(position: &Position, color: Color) -> Vec<Square> {
    let size = position.size();
    let mut stable = Vec::new();
    loop {
        let is_held = |square, axis: Direction| {
            let ways = [axis, axis.opposite()];
            let line = |way| std::iter::successors(Some(square), move |&it| next(it, way, size));
            ways.into_iter().any(|way| {
                next(square, way, size).is_none_or(|it| {
                    stable
                        .binary_search_by_key(&it.index(size), |it: &Square| it.index(size))
                        .is_ok()
                })
            }) || ways.into_iter().flat_map(line).all(|it| position.disc_at(it).is_some())
        };
        let more = those(size, |square| {
            position.disc_at(square) == Some(color)
                && Direction::ALL[..4].iter().all(|&axis| is_held(square, axis))
        });
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// All that is tested of one colour, as lists of squares.
fn features<S: Size>(position: Position<S>, color: Color) -> Vec<Vec<Square>> {
    let (discs, size) = (position.discs(color), position.size());
    let sets = [
        discs.neighbors(),
        position.frontier(color),
        position.stable_discs(color),
        Bitboard::corners(size),
        Bitboard::edges(size),
    ];
    let shifted = Direction::ALL.map(|direction| discs.shifted(direction));
    sets.into_iter().chain(shifted).map(Vec::from_iter).collect()
}

fn plain_features(position: &Position, color: Color) -> Vec<Vec<Square>> {
    let size = position.size();
    let around = |square| Direction::ALL.into_iter().filter_map(move |way| next(square, way, size));
    let is_own = |square| position.disc_at(square) == Some(color);
    let sets = [
        those(size, |square| around(square).any(is_own)),
        those(size, |square| {
            is_own(square) && around(square).any(|it| position.disc_at(it).is_none())
        }),
        plainly_stable(position, color),
        those(size, |square| around(square).count() == 3),
        those(size, |square| around(square).count() < 8),
    ];
    let shifted = Direction::ALL
        .map(|way| those(size, |square| next(square, way.opposite(), size).is_some_and(is_own)));
    sets.into_iter().chain(shifted).collect()
}

/// Any discs at all, on any board, from sparse to nearly full and nearly all black.
fn scatterings() -> impl Strategy<Value = Position> {
    let cells = |(half, empty, white): (usize, u32, u32)| {
        let cell = prop_oneof![empty => Just('-'), white => Just('O'), 100 => Just('X')];
        proptest::collection::vec(cell, 4 * half * half)
    };
    let shares = || prop_oneof![1..8u32, 1..200u32];
    (2..14usize, shares(), shares())
        .prop_flat_map(cells)
        .prop_map(|cells| position(&format!("{} X", String::from_iter(cells))))
}

/// The discs that some run of moves flips, whichever side makes each.
fn ever_flipped(position: &Position) -> Bitboard {
    let [black, white] = Color::ALL.map(|color| position.discs(color));
    let mut flipped = Bitboard::empty(position.size());
    for color in Color::ALL {
        let position = Position::from_discs(black, white, color).unwrap();
        for square in position.legal_squares() {
            flipped |=
                position.flips(square) | ever_flipped(&position.after_unchecked(square.into()));
        }
    }
    flipped
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn features_are_those_found_square_by_square(position in scatterings()) {
        for color in Color::ALL {
            let expected = plain_features(&position, color);
            prop_assert_eq!(&features(position, color), &expected);
            prop_assert_eq!(&with_size!(position, |position| features(position, color)), &expected);
        }
    }

    #[test]
    fn no_run_of_moves_flips_a_stable_disc(game in games()) {
        let mut position = game.position();
        while position.empty_squares().len() > 4 && let Some(m) = position.legal_moves().iter().next() {
            position = position.after_unchecked(m);
        }
        let stable = position.stable_discs(Color::Black) | position.stable_discs(Color::White);
        prop_assert!((stable & ever_flipped(&position)).is_empty(), "{}", position);
    }
}

/// `S` is a black disc that is to be found stable, and `X` one that is not.
#[test]
fn discs_are_stable_from_a_corner_or_on_full_lines() {
    for rows in [
        "SSS- ---- ---- ----",
        "-XX- ---- -XX- ----",
        "SSS--- SSX--- SO---- ------ ----XS ---OSS",
        "OSSSSO ------ ------ ------ ------ OXX-XO",
        "---O---O O--O--O- -O-O-O-- --OOO--- OOOSOOOO --OOO--- -O-O-O-- O--O--O-",
        "---O---- O--O--O- -O-O-O-- --OOO--- OOOXOOOO --OOO--- -O-O-O-- O--O--O-",
        // The end of one row is no neighbour of the start of the next.
        "-------S X------S -------- -------- -------- -------- S------X S-------",
    ] {
        let parse = |rows: String| position(&format!("{rows} X"));
        let expected = parse(rows.replace('X', "-").replace('S', "X")).discs(Color::Black);
        assert_eq!(parse(rows.replace('S', "X")).stable_discs(Color::Black), expected, "{rows}");
    }
}
