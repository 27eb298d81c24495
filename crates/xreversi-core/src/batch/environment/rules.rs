//! What an environment has been asked for.

use alloc::vec::Vec;

use crate::batch::environment::error::EnvironmentError;
use crate::board::size::{BoardSize, Size};
use crate::kernel::cpu::Cpu;
use crate::rules::handicap::Handicap;
use crate::rules::opening::Opening;
use crate::rules::position::Position;

#[derive(Clone)]
pub(super) struct Rules {
    pub(super) size: BoardSize,
    pub(super) len: usize,
    pub(super) origin: Origin,
    pub(super) handicap: Option<Handicap>,
    pub(super) restarts: bool,
    pub(super) cpu: Cpu,
}

#[derive(Clone)]
pub(super) enum Origin {
    Opening(Opening),
    /// Never empty, and none is over.
    List(Vec<Position>),
}

impl Origin {
    pub(super) fn list<S: Size>(
        starts: &[Position<S>],
        size: BoardSize,
    ) -> Result<Self, EnvironmentError> {
        for (index, start) in starts.iter().enumerate() {
            let found = start.size().board_size();
            if found != size {
                return Err(EnvironmentError::StartOfOtherSize { index, found, size });
            } else if start.is_over() {
                return Err(EnvironmentError::StartIsOver { index });
            }
        }
        match starts {
            [] => Err(EnvironmentError::NoStarts),
            _ => Ok(Self::List(starts.iter().map(Position::to_runtime).collect())),
        }
    }
}
