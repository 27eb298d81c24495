//! Sharing out the questions of a review among a player and its forks.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::turn::{Halt, Tell};
use crate::player::{Player, PlayerError};

/// Puts one question to a player. `None` is an answer that makes all the others useless.
type Ask<'a, Q, A> = &'a (dyn Fn(&mut dyn Player, &Q) -> Result<Option<A>, PlayerError> + Sync);

/// The answers in the order of the questions, or `None` if any of them is. `player` works on this
/// thread, and each fork on one of its own.
pub(super) fn ask_all<Q: Sync, A: Send>(
    questions: &[Q],
    player: &mut dyn Player,
    forks: &mut [Box<dyn Player + Send>],
    ask: Ask<Q, A>,
    tell: Tell,
) -> Result<Option<Vec<A>>, Halt> {
    let next = AtomicUsize::new(0);
    let work = |player: &mut dyn Player, tell: Tell| {
        let _ends_the_others = TakeTheRest(&next, questions.len());
        let mut answers = Vec::new();
        loop {
            let at = next.fetch_add(1, Relaxed);
            let Some(question) = questions.get(at) else { return Ok(Some(answers)) };
            let Some(answer) = ask(player, question)? else { return Ok(None) };
            answers.push((at, answer));
            tell((at + 1) as f64 / questions.len() as f64)?;
        }
    };
    let parts: Result<Option<Vec<_>>, Halt> = thread::scope(|scope| {
        let mut others = Vec::new();
        for fork in forks.iter_mut().take(questions.len().saturating_sub(1)) {
            // Where no thread can start, as on WebAssembly, the caller does it all.
            let job = || work(fork, &mut |_| Ok(()));
            others.extend(thread::Builder::new().spawn_scoped(scope, job));
        }
        let mut parts = vec![work(player, tell)];
        for other in others {
            parts.push(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        parts.into_iter().collect()
    });
    Ok(parts?.map(|parts| {
        let mut answers: Vec<_> = parts.into_iter().flatten().collect();
        answers.sort_by_key(|&(at, _)| at);
        answers.into_iter().map(|(_, answer)| answer).collect()
    }))
}

/// Leaves no question for the other threads once one of them ends, though it be by a panic.
struct TakeTheRest<'a>(&'a AtomicUsize, usize);

impl Drop for TakeTheRest<'_> {
    fn drop(&mut self) {
        self.0.fetch_max(self.1, Relaxed);
    }
}
