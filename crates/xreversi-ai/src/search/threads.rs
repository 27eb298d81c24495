//! Running one search on several threads.

use std::cell::Cell;
use std::thread;

use super::budget::Budget;
use super::root::{Findings, Root};
use super::task::Task;
use super::tree::Tree;
use crate::player::choice::Choice;

/// Makes the tree of one thread.
type NewTree<'a> = &'a (dyn Fn() -> Box<dyn Tree + 'a> + Sync);

/// Every thread runs the whole search, and finds in the table what the others have done. The
/// answer is that of the calling thread, which starts the others once the search has proven long.
pub(super) fn run(
    threads: usize,
    task: &Task,
    budget: &Budget,
    new_tree: NewTree,
    watch: Option<&mut dyn FnMut(&Choice)>,
) -> Findings {
    let search = |watch: Option<&mut dyn FnMut(&Choice)>, call_helpers: &dyn Fn()| {
        let watch = watch.map(|watch| watch as &mut dyn FnMut(&Choice));
        Root::new(task, budget, &mut *new_tree(), watch).with_helpers(call_helpers).search()
    };
    let mut findings = thread::scope(|scope| {
        let _stops_the_others = EndOnDrop(budget);
        let helpers = Cell::new(threads.saturating_sub(1));
        search(watch, &|| {
            if helpers.get() > 0 && budget.is_worth_sharing() {
                for _ in 0..helpers.take() {
                    // Where no thread can start, as on WebAssembly, the caller does it all.
                    drop(thread::Builder::new().spawn_scoped(scope, || search(None, &|| ())));
                }
            }
        })
    });
    // The best move gets all the nodes that no other has, so that they add up.
    let choices = &mut findings.choices;
    let others: u64 = choices[1..].iter().map(Choice::nodes).sum();
    choices[0] = choices[0].clone().with_nodes(budget.spent() - others);
    findings
}

/// Ends the search even if a watcher panics. A scope waits for its threads before it passes a
/// panic on, and those of a solve might never finish.
struct EndOnDrop<'a>(&'a Budget);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}
