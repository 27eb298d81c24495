//! Discs that can never flip, which bound the final lead.

use xreversi_core::hot::Rules;

use super::Worker;
use crate::eval::Evaluation;
use crate::eval::node::Node;
use crate::eval::score::Lead;

impl<R: Rules, E: Evaluation<W>, const W: usize> Worker<'_, R, E, W> {
    /// An upper bound below `alpha`, if the opponent has enough stable discs. Only boards of one
    /// word are counted; on the others it costs more than it saves.
    #[inline(always)]
    pub(super) fn stability_bound(&self, node: &Node<W>, alpha: Lead) -> Option<Lead> {
        let (geometry, opponent) = (self.geometry(), node.sides.opponent);
        // With many empty squares, few discs are stable yet.
        if W > 1 || geometry.squares - 2 * opponent.len() + node.empties > alpha {
            return None;
        }
        let stable = stable_discs(
            opponent.0[0],
            geometry.empty_squares(node).0[0],
            geometry.area.squares().0[0],
        );
        Some(geometry.squares - 2 * stable.count_ones() as i32).filter(|&most| most < alpha)
    }
}

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Each axis as its shift, and the squares that a step up, and a step down, can land on.
const AXES: [(u32, u64, u64); 4] = [
    (1, !FIRST_COLUMN, !(FIRST_COLUMN << 7)),
    (8, !0, !0),
    (9, !FIRST_COLUMN, !(FIRST_COLUMN << 7)),
    (7, !(FIRST_COLUMN << 7), !FIRST_COLUMN),
];

/// Some of the stable `discs`. A disc is safe along an axis if that line is full, or if beside it
/// lies the rim or a stable disc of its own colour. It is stable if it is safe along all four.
///
/// ```text
/// S S S x -     S stable, from the corner outwards
/// S S x o -     x could still flip, along a diagonal or its row
/// S o - - -
/// ```
#[inline(always)]
fn stable_discs(discs: u64, empty: u64, board: u64) -> u64 {
    let mut safe = [0; 4];
    for (safe, (shift, up, down)) in safe.iter_mut().zip(AXES) {
        // Spread the empty squares along their lines, in steps that double.
        let (mut open, mut up_to, mut down_to) = (empty, up, down);
        for step in [shift, 2 * shift, 4 * shift] {
            open |= (open << step & up_to) | (open >> step & down_to);
            (up_to, down_to) = (up_to & up_to << step, down_to & down_to >> step);
        }
        *safe = !open | !(board << shift & up) | !(board >> shift & down);
    }
    let mut stable = 0;
    loop {
        let mut more = discs;
        for (safe, (shift, ..)) in safe.into_iter().zip(AXES) {
            // A step that wraps lands on the rim, which is safe anyway.
            more &= safe | stable << shift | stable >> shift;
        }
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

#[cfg(test)]
mod tests {
    use xreversi_core::hot::Words;
    use xreversi_core::{Bitboard, BoardSize, Color, Position};

    use super::stable_discs;
    use crate::player::dice::Dice;

    fn bits(set: Bitboard) -> u64 {
        Words::<1>::of(set).0[0]
    }

    fn stable(position: &Position, color: Color) -> u64 {
        let board = bits(Bitboard::full(position.size()));
        stable_discs(bits(position.discs(color)), bits(position.empty_squares()), board)
    }

    /// The discs that some run of moves flips, whichever side makes each.
    fn ever_flipped(position: &Position) -> u64 {
        let [black, white] = Color::ALL.map(|color| position.discs(color));
        let mut flipped = 0;
        for color in Color::ALL {
            let position = Position::from_discs(black, white, color).unwrap();
            for square in position.legal_squares() {
                let next = position.after_unchecked(square.into());
                flipped |= bits(position.flips(square)) | ever_flipped(&next);
            }
        }
        flipped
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
            let parse = |rows: String| format!("{rows} X").parse::<Position>().unwrap();
            let expected = parse(rows.replace('X', "-").replace('S', "X")).discs(Color::Black);
            assert_eq!(
                stable(&parse(rows.replace('S', "X")), Color::Black),
                bits(expected),
                "{rows}"
            );
        }
    }

    #[test]
    fn no_run_of_moves_flips_a_stable_disc() {
        let (mut dice, mut found) = (Dice::new(1), 0);
        for side in [4, 6, 8].repeat(15) {
            let mut position = Position::new(BoardSize::new(side).unwrap());
            while position.empty_squares().len() > 5
                && let Some(m) = dice.any_move(&position)
            {
                position = position.after_unchecked(m);
            }
            let stable = stable(&position, Color::Black) | stable(&position, Color::White);
            assert_eq!(stable & ever_flipped(&position), 0, "{position}");
            found += stable.count_ones();
        }
        assert!(found > 300, "only {found} discs were found stable");
    }
}
