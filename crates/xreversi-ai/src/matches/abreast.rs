//! Playing many games of a match abreast, so that a policy is asked about all of them at once.
//!
//! The games are dealt out among threads, which keep them since players cannot change threads. In
//! each round, every game goes on until a policy is to move. The calling thread then asks it.

use std::ops::Range;
use std::sync::mpsc;
use std::thread;

use xreversi_core::{Handicap, Position};

use super::game::Running;
use super::schedule::Schedule;
use super::{Entrant, MatchGame};
use crate::player::PlayerError;
use crate::player::choice::Choice;
use crate::policy::move_of;

/// The side that is to move, and what it needs to know.
type Question = (usize, (Position, Option<Handicap>));

/// What one thread's games have come to.
enum Report {
    Asking(Vec<Question>),
    Finished(Vec<MatchGame>),
}

/// Takes the answers to a table's last questions.
type Tell<'a> = Box<dyn FnMut(Vec<u16>) + 'a>;

/// The games that one thread plays.
struct Table<'a> {
    games: Vec<Running<'a>>,
    is_policy: [bool; 2],
}

impl Table<'_> {
    fn round(&mut self, answers: Vec<u16>) -> Report {
        let (mut answers, mut questions) = (answers.into_iter(), Vec::new());
        for game in &mut self.games {
            if game.side_to_move().is_some()
                && let Some(action) = answers.next()
            {
                game.take(move_of(action, game.game()).map(Choice::new));
            }
            while game.side_to_move().is_some_and(|side| !self.is_policy[side]) {
                game.think();
            }
            let asked = (game.game().position(), game.game().handicap());
            questions.extend(game.side_to_move().map(|side| (side, asked)));
        }
        match questions.is_empty() {
            true => Report::Finished(self.games.drain(..).map(Running::finish).collect()),
            false => Report::Asking(questions),
        }
    }
}

/// Plays the games with these numbers, and gives them in order.
pub(super) fn play(
    schedule: &Schedule,
    numbers: Range<u64>,
    entrants: [&dyn Entrant; 2],
    threads: usize,
) -> Result<Vec<MatchGame>, PlayerError> {
    let is_policy = entrants.map(|entrant| entrant.policy().is_some());
    let len = numbers.end - numbers.start;
    let threads = if is_policy == [true; 2] { 1 } else { len.min(threads as u64) };
    let set_table = |nth: u64| {
        let own = numbers.start + len * nth / threads..numbers.start + len * (nth + 1) / threads;
        let games = own.map(|number| schedule.begin(number, entrants)).collect::<Result<_, _>>()?;
        Ok(Table { games, is_policy })
    };
    thread::scope(|scope| {
        let mut tables: Vec<(Tell, _)> = Vec::new();
        // The first table is this thread's. It goes last, so that the others work meanwhile.
        for nth in (0..threads).rev() {
            let ((tell, answers), (report, reports)) = (mpsc::channel(), mpsc::channel());
            let (remote, set_table) = (report.clone(), &set_table);
            let work = move || match set_table(nth) {
                Ok(mut table) => {
                    answers.iter().try_for_each(|it| remote.send(Ok(table.round(it))).ok())
                }
                Err(error) => remote.send(Err(error)).ok(),
            };
            if nth > 0 && thread::Builder::new().spawn_scoped(scope, work).is_ok() {
                tables.push((Box::new(move |answers| drop(tell.send(answers))), reports));
            } else {
                let mut table = set_table(nth)?;
                tables.push((
                    Box::new(move |answers| drop(report.send(Ok(table.round(answers))))),
                    reports,
                ));
            }
        }

        let mut finished = vec![Vec::new(); tables.len()];
        let mut answers: Vec<_> = (0..tables.len()).map(|nth| (nth, Vec::new())).collect();
        while !answers.is_empty() {
            let mut questions = Vec::new();
            answers.iter_mut().for_each(|(nth, answers)| tables[*nth].0(std::mem::take(answers)));
            for &(nth, _) in &answers {
                // A thread that has panicked is silent, and the scope passes its panic on.
                match tables[nth].1.recv().map_err(PlayerError::other)?? {
                    Report::Asking(asked) => questions.push((nth, asked)),
                    Report::Finished(games) => finished[nth] = games,
                }
            }
            answers = answer(entrants, questions)?;
        }
        Ok(finished.into_iter().rev().flatten().collect())
    })
}

/// Asks each policy once, about its games on all the tables, in the order of their numbers.
fn answer(
    entrants: [&dyn Entrant; 2],
    questions: Vec<(usize, Vec<Question>)>,
) -> Result<Vec<(usize, Vec<u16>)>, PlayerError> {
    let mut actions = [Vec::new(), Vec::new()].map(Vec::into_iter);
    for (side, policy) in
        entrants.iter().enumerate().filter_map(|(side, it)| Some((side, it.policy()?)))
    {
        let all = questions.iter().rev().flat_map(|(_, asked)| asked);
        let own: Vec<_> = all.filter(|(asked, _)| *asked == side).map(|(_, game)| *game).collect();
        actions[side] = policy.actions_in(&own)?.into_iter();
    }
    let mut answers_to =
        |asked: &[Question]| asked.iter().filter_map(|(side, _)| actions[*side].next()).collect();
    let mut answers: Vec<_> =
        questions.iter().rev().map(|(nth, asked)| (*nth, answers_to(asked))).collect();
    answers.reverse();
    Ok(answers)
}
