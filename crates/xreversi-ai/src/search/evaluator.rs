//! Which evaluation a search has: ours, ours with other weights, or a function of the user's.

use std::sync::Arc;

use xreversi_core::hot::{Par, words_for};
use xreversi_core::{BoardSize, Cpu, Position};

use super::task::Task;
use super::tree::shared::Shared;
use super::tree::{self, Tree};
use crate::data::weights_for;
use crate::eval::evaluate_once;
use crate::eval::learned::{AnyLearned, with_learned};
use crate::eval::own::{Function, Own};
use crate::eval::score::ScaledScore;
use crate::eval::weights::Weights;
use crate::player::PlayerError;

/// An evaluation that is ready for one size of board, with the search that is compiled for it.
pub(super) trait Evaluator: Send + Sync {
    /// One thread's tree below the moves of the task.
    fn tree<'a>(&'a self, cpu: Cpu, shared: Shared<'a>, task: &'a Task) -> Box<dyn Tree + 'a>;

    /// The score of a position with no look-ahead, for a mover with this `par`.
    fn static_eval(&self, cpu: Cpu, position: &Position, par: Par) -> ScaledScore;
}

impl Evaluator for AnyLearned {
    fn tree<'a>(&'a self, cpu: Cpu, shared: Shared<'a>, task: &'a Task) -> Box<dyn Tree + 'a> {
        with_learned!(self, |it| tree::new(
            &**it,
            cpu,
            shared,
            &task.position,
            task.par,
            &task.moves
        ))
    }

    fn static_eval(&self, cpu: Cpu, position: &Position, par: Par) -> ScaledScore {
        with_learned!(self, |it| evaluate_once(&**it, cpu, position, par))
    }
}

impl<const W: usize> Evaluator for Own<W> {
    fn tree<'a>(&'a self, cpu: Cpu, shared: Shared<'a>, task: &'a Task) -> Box<dyn Tree + 'a> {
        tree::new(self, cpu, shared, &task.position, task.par, &task.moves)
    }

    fn static_eval(&self, cpu: Cpu, position: &Position, par: Par) -> ScaledScore {
        evaluate_once(self, cpu, position, par)
    }
}

/// What a search makes the [`Evaluator`] of each board from.
#[derive(Clone)]
pub(super) enum Source {
    BuiltIn,
    Weights(Arc<Weights>),
    Own {
        function: Function,
        /// The one board that the function takes, if its type fixes that.
        only: Option<BoardSize>,
        /// A pointer, so that a program which has no such function leaves out that search's code.
        prepare: fn(BoardSize, Function) -> Arc<dyn Evaluator>,
    },
}

impl Source {
    pub(super) fn own(function: Function, only: Option<BoardSize>) -> Self {
        let prepare = |size, function| -> Arc<dyn Evaluator> {
            match words_for(size) {
                1 => Arc::new(Own::<1>::new(size, function)),
                2 => Arc::new(Own::<2>::new(size, function)),
                4 => Arc::new(Own::<4>::new(size, function)),
                12 => Arc::new(Own::<12>::new(size, function)),
                _ => Arc::new(Own::<16>::new(size, function)),
            }
        };
        Self::Own { function, only, prepare }
    }

    /// Whether nothing is known of it: not its error, its symmetry, nor how long it takes.
    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Self::Own { .. })
    }

    /// Fails unless it can evaluate this board.
    pub(super) fn check(&self, size: BoardSize) -> Result<(), PlayerError> {
        let (what, its_size) = match self {
            Self::Weights(it) if weights_for(it.size()) != weights_for(size) => {
                ("weights are", it.size())
            }
            &Self::Own { only: Some(only), .. } if only != size => ("evaluation is", only),
            _ => return Ok(()),
        };
        Err(PlayerError::other(format!("the {what} for {its_size}, and the board is {size}")))
    }

    /// For a board that it [cannot evaluate](Self::check), the result serves only the solver.
    pub(super) fn prepare(&self, size: BoardSize) -> Arc<dyn Evaluator> {
        let weights = match self {
            Self::Own { function, prepare, .. } => return prepare(size, function.clone()),
            Self::Weights(weights) if self.check(size).is_ok() => weights,
            Self::Weights(_) | Self::BuiltIn => Weights::built_in(size),
        };
        Arc::new(AnyLearned::new(size, weights.clone()))
    }
}
