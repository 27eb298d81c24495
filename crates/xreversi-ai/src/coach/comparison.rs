//! Holding two lines against each other, one feature at a time.

use xreversi_core::{Bitboard, Color, Move, Position, Square};

use super::Reason;
use super::line::Line;

/// A corner or a stable disc that comes within this many moves is put down to the first of them.
const SOON: usize = 8;
/// A larger empty region is not thought of as odd or even.
const LARGEST_REGION: usize = 8;
/// A count of moves or discs explains nothing unless it differs by this much.
const CLEAR: usize = 2;

pub(super) struct Comparison {
    start: Position,
    mover: Color,
    worse: Line,
    better: Line,
}

impl Comparison {
    pub(super) fn new(start: &Position, worse: &[Move], better: &[Move]) -> Option<Self> {
        let (worse, better) = (Line::new(start, worse)?, Line::new(start, better)?);
        let is_choice = worse.first_square() != better.first_square() && !start.in_opening();
        is_choice.then_some(Self { start: *start, mover: start.to_move(), worse, better })
    }

    /// The first that holds, from what decides a game to what only tends to.
    pub(super) fn reason(&self) -> Option<Reason> {
        self.wipe_out()
            .or_else(|| self.corner(!self.mover).map(Reason::GivesCorner))
            .or_else(|| self.corner(self.mover).map(Reason::MissesCorner))
            .or_else(|| self.beside_corner(true))
            .or_else(|| self.stable_discs(2 * CLEAR))
            .or_else(|| self.parity())
            .or_else(|| self.mobility())
            .or_else(|| self.frontier())
            .or_else(|| self.stable_discs(CLEAR))
            .or_else(|| self.beside_corner(false))
    }

    fn wipe_out(&self) -> Option<Reason> {
        let wiped_out =
            |color| [&self.worse, &self.better].map(|line| line.end().count(color) == 0);
        match (wiped_out(self.mover), wiped_out(!self.mover)) {
            ([true, false], _) => Some(Reason::WipeOut),
            (_, [false, true]) => Some(Reason::MissesWipeOut),
            _ => None,
        }
    }

    /// A corner that `color` soon takes in the line that suits it, and never in the other. One that
    /// is only traded for another corner does not count, unless `color` takes it at once.
    fn corner(&self, color: Color) -> Option<Square> {
        let (with, without) = match color == self.mover {
            true => (&self.better, &self.worse),
            false => (&self.worse, &self.better),
        };
        let corners = Bitboard::corners(self.start.size()) & self.start.empty_squares();
        let taken = |position: &Position, color| position.discs(color) & corners;
        let lead = |line: &Line| {
            let position = line.within(SOON);
            taken(position, color).len() as isize - taken(position, !color).len() as isize
        };
        let won = taken(with.within(SOON), color) - taken(without.end(), color);
        let won_by = |moves| (taken(with.within(moves), color) & won).iter().next();
        won_by(2).or_else(|| (3..=SOON).find_map(won_by).filter(|_| lead(with) > lead(without)))
    }

    /// An X-square is diagonally next to a corner, and a C-square next to one along the edge.
    fn beside_corner(&self, is_x_square: bool) -> Option<Reason> {
        let size = self.start.size();
        let corner_beside = |line: &Line| {
            let around = Bitboard::from_squares(size, line.first_square()).neighbors();
            (around & Bitboard::corners(size) & self.start.empty_squares()).iter().next()
        };
        let is_on_edge = Bitboard::edges(size).contains(self.worse.first_square()?);
        // On 4x4 every square is next to a corner.
        let is_avoided = corner_beside(&self.better).is_none() && size.side() > 4;
        let corner = corner_beside(&self.worse).filter(|_| is_avoided && is_on_edge != is_x_square);
        corner.map(Reason::BesideCorner)
    }

    fn stable_discs(&self, least: usize) -> Option<Reason> {
        let moves = SOON.min(self.worse.len()).min(self.better.len());
        // On a full board every disc is stable, which says only who won.
        let both = |moves| self.worse.after(moves).zip(self.better.after(moves));
        let (worse, better) = (1..=moves).rev().find_map(both)?;
        let harm = |color| {
            let [discs, instead] = [worse, better].map(|it| it.stable_discs(color).len());
            (self.harm(color, discs, instead), Reason::StableDiscs { color, discs, instead })
        };
        Self::greater_harm([self.mover, !self.mover].map(harm), least)
    }

    /// The opponent's moves are counted after the first move, and the mover's after the reply.
    fn mobility(&self) -> Option<Reason> {
        let harm = |color, after| {
            let count = |line: &Line| Some(line.after(after)?.legal_squares().len());
            let (moves, instead) = count(&self.worse).zip(count(&self.better)).unwrap_or_default();
            let harm = self.harm(color, moves, instead);
            // A pass matters though it is only one move fewer.
            let harm = if moves.min(instead) == 0 { CLEAR as isize * harm } else { harm };
            (harm, Reason::Mobility { color, moves, instead })
        };
        Self::greater_harm([harm(self.mover, 2), harm(!self.mover, 1)], CLEAR)
    }

    /// What it costs the mover that `color` has `count` of some good thing and not `instead`.
    fn harm(&self, color: Color, count: usize, instead: usize) -> isize {
        let gain = count as isize - instead as isize;
        if color == self.mover { -gain } else { gain }
    }

    /// The greater of the two sides' harms, if it is at least so much and the other does not undo it.
    fn greater_harm([one, other]: [(isize, Reason); 2], least: usize) -> Option<Reason> {
        let (harm, reason) = if one.0 > other.0 { one } else { other };
        (harm >= least as isize && one.0 + other.0 > 0).then_some(reason)
    }

    fn frontier(&self) -> Option<Reason> {
        let count = |line: &Line| Some(line.after(1)?.frontier(self.mover).len());
        let (discs, instead) = (count(&self.worse)?, count(&self.better)?);
        (discs >= instead + CLEAR).then_some(Reason::Frontier { discs, instead })
    }

    /// The mover must have fewer of the regions' last moves in all, and not just other ones.
    fn parity(&self) -> Option<Reason> {
        let (mut lost, mut won) = (Vec::new(), 0);
        for region in regions(self.start.empty_squares()) {
            let lasts = self.worse.last_in(region).zip(self.better.last_in(region));
            match lasts.filter(|_| region.len() <= LARGEST_REGION) {
                Some(((worse, _), (better, _))) if worse == better => {}
                Some(((worse, _), _)) if worse == self.mover => won += 1,
                Some(((_, square), _)) => lost.push(square),
                None => {}
            }
        }
        lost.first().filter(|_| lost.len() > won).map(|&square| Reason::Parity(square))
    }
}

/// The groups of squares that touch each other.
fn regions(mut rest: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::from_fn(move || {
        let mut region = Bitboard::from_squares(rest.size(), [rest.iter().next()?]);
        loop {
            let grown = region | region.neighbors() & rest;
            if grown == region {
                rest -= region;
                return Some(region);
            }
            region = grown;
        }
    })
}
