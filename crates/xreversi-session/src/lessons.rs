//! The lessons. Their problems are in `lessons.tsv`, and their words in `locales/`.

use xreversi_core::{BoardSize, Game, Move};

/// A short lesson: a few positions that turn on one idea, each with one right move for black.
///
/// ```
/// use xreversi_session::{Lesson, PracticeAction, Session, Setup};
///
/// let (mut session, first) = (Session::new(Setup::new(7)), Lesson::all()[0]);
/// session.act(PracticeAction::Lesson(first.name().into()))?;
/// assert_eq!(session.shown().position, first.problems()[0].0.position());
/// # Ok::<(), xreversi_session::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson(&'static str);

impl Lesson {
    /// All of them, in the order in which they are best taken.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<_> = rows().map(|[name, ..]| Self(name)).collect();
        all.dedup();
        all
    }

    /// The name by which it is started and remembered, such as `corners`.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// The one that follows it.
    pub fn next(self) -> Option<Self> {
        Self::all().into_iter().skip_while(|&it| it != self).nth(1)
    }

    /// The game up to each of its positions, and the answer there.
    pub fn problems(self) -> Vec<(Game, Move)> {
        let problem = |[_, side, answer, game]: [&str; 4]| {
            let size: BoardSize = side.parse().ok()?;
            Some((Game::from_transcript(game, size).ok()?, answer.parse().ok()?))
        };
        rows().filter(|[name, ..]| *name == self.0).filter_map(problem).collect()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|lesson| lesson.0 == name)
    }
}

fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    let lines = include_str!("lessons.tsv").lines().skip(1);
    lines.filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}
