//! Symmetries, hashes and packed positions.

use std::hint::black_box;

use criterion::Criterion;
use xreversi_core::{Position, Size, Symmetry};

use crate::{group, time};

pub fn bench<S: Size>(c: &mut Criterion, positions: &[Position<S>]) {
    let mut keys = group(c, "keys", positions[0].size(), positions.len() as u64);
    time(&mut keys, "eight_symmetries", || {
        each(positions, |position| Symmetry::ALL.map(|symmetry| position.transformed(symmetry)));
    });
    time(&mut keys, "canonical", || each(positions, Position::canonical));
    time(&mut keys, "stable_hash", || each(positions, Position::stable_hash));
    time(&mut keys, "to_bytes", || each(positions, Position::to_bytes));
    keys.finish();
}

fn each<S: Size, T>(positions: &[Position<S>], job: impl Fn(&Position<S>) -> T) {
    for position in positions {
        black_box(job(position));
    }
}
