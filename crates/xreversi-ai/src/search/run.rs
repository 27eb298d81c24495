//! Running one search: on the right code for the board and the processor, and on several threads.

use std::sync::Arc;
use std::thread;

use xreversi_core::hot::{HotLoop, Rules, words_for};
use xreversi_core::{BoardSize, Cpu, Position};

use super::board::Node;
use super::eval::{Evaluator, Weights};
use super::root::{Root, Task};
use super::tree::{Shared, Tree, Worker};
use crate::player::choice::Choice;

/// An evaluator for any board. Sizes with the same number of words share their code.
pub(super) enum AnyEvaluator {
    UpTo8(Box<Evaluator<1>>),
    Only10(Box<Evaluator<2>>),
    UpTo16(Box<Evaluator<8>>),
    UpTo20(Box<Evaluator<12>>),
    UpTo26(Box<Evaluator<16>>),
}

/// Evaluates the body with the evaluator inside.
macro_rules! with_evaluator {
    ($any:expr, |$evaluator:ident| $body:expr) => {
        match $any {
            AnyEvaluator::UpTo8($evaluator) => $body,
            AnyEvaluator::Only10($evaluator) => $body,
            AnyEvaluator::UpTo16($evaluator) => $body,
            AnyEvaluator::UpTo20($evaluator) => $body,
            AnyEvaluator::UpTo26($evaluator) => $body,
        }
    };
}

pub(super) use with_evaluator;

impl AnyEvaluator {
    pub(super) fn new(size: BoardSize, weights: Arc<Weights>) -> Self {
        match words_for(size) {
            1 => Self::UpTo8(Evaluator::new(size, weights).into()),
            2 => Self::Only10(Evaluator::new(size, weights).into()),
            8 => Self::UpTo16(Evaluator::new(size, weights).into()),
            12 => Self::UpTo20(Evaluator::new(size, weights).into()),
            _ => Self::UpTo26(Evaluator::new(size, weights).into()),
        }
    }
}

/// One search, ready to run.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub(super) evaluator: &'a AnyEvaluator,
    pub(super) position: &'a Position,
    pub(super) task: &'a Task,
    pub(super) shared: Shared<'a>,
    pub(super) cpu: Cpu,
}

/// The moves that were scored, the best first, and proven bounds on the final lead.
pub(super) type Findings = (Vec<Choice>, (i32, i32));

impl Run<'_> {
    /// Every thread runs the whole search, and finds in the table what the others have done. The
    /// answer is that of the calling thread.
    pub(super) fn on_threads(
        self,
        threads: usize,
        watch: Option<&mut dyn FnMut(&Choice)>,
    ) -> Findings {
        let budget = self.shared.budget;
        let (mut choices, bounds) = thread::scope(|scope| {
            for _ in 1..threads {
                // Where no thread can start, as on WebAssembly, the caller does it all.
                drop(thread::Builder::new().spawn_scoped(scope, || self.on_this_thread(None)));
            }
            let findings = self.on_this_thread(watch);
            budget.end();
            findings
        });
        let others: u64 = choices[1..].iter().map(Choice::nodes).sum();
        choices[0] = choices[0].clone().with_nodes(budget.spent() - others);
        (choices, bounds)
    }

    fn on_this_thread(self, watch: Option<&mut dyn FnMut(&Choice)>) -> Findings {
        let mut tree = Plant(self).on(self.cpu);
        let watch = watch.map(|watch| watch as &mut dyn FnMut(&Choice));
        let mut root = Root::new(self.task, self.shared.budget, &mut *tree, watch);
        root.run();
        let scored = if self.task.scores_all { root.moves.len() } else { 1 };
        let findings = ((0..scored).map(|at| root.choice(at)).collect(), root.bounds());
        tree.nodes();
        findings
    }
}

/// Makes a thread's tree.
struct Plant<'a>(Run<'a>);

impl<'a> HotLoop for Plant<'a> {
    type Output = Box<dyn Tree + 'a>;

    fn with_rules(self, rules: impl Rules) -> Self::Output {
        let Self(Run { evaluator, position, task, shared, .. }) = self;
        with_evaluator!(evaluator, |evaluator| {
            Box::new(Worker::new(
                rules,
                evaluator,
                shared,
                &Node::new(position, task.par),
                &task.moves,
            ))
        })
    }
}
