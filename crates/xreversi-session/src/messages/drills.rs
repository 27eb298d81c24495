//! The editor, the drills and the lessons.

use xreversi_core::Color;

use super::{Message, Narrator};
use crate::lessons::Lesson;
use crate::practice::drill::{Attempt, Drill};
use crate::practice::problems::DrillKind;

impl Lesson {
    /// The lesson's title.
    pub fn title(self) -> Message {
        self.part("title")
    }

    /// What it teaches, in a few sentences.
    pub fn teaching(self) -> Message {
        self.part("teaching")
    }

    /// What to find in each of its positions.
    pub fn task(self) -> Message {
        self.part("task")
    }

    /// What to remember from it.
    pub fn moral(self) -> Message {
        self.part("moral")
    }

    fn part(self, part: &str) -> Message {
        Message::new(format!("lesson-{}-{part}", self.name()))
    }
}

impl Narrator<'_> {
    /// The title of the editor, and who can move in its position.
    pub fn editor(self) -> (Message, Message) {
        let position = self.session.shown().position;
        let state = match self.words.color(position.to_move()) {
            _ if position.is_over() => message!("editor-over"),
            color if position.must_pass() => message!("editor-pass", color = color),
            color => message!("editor-turn", color = color),
        };
        (message!("editor"), state)
    }

    /// The title of a drill.
    pub fn drill_title(self, drill: &Drill) -> Message {
        let empties = self.session.shown().position.empty_squares().len();
        match (drill.kind(), drill.progress()) {
            (DrillKind::Lesson(lesson), _) => lesson.title(),
            (DrillKind::Puzzle, _) => message!("puzzle"),
            (DrillKind::Daily, _) => message!("daily-endgame"),
            (_, Some((number @ 1.., all))) => {
                message!("mistake-number", number = number, all = all)
            }
            (_, Some(_)) => message!("your-mistakes"),
            (_, None) if drill.is_preparing() => message!("endgame"),
            (_, None) => message!("endgame-empties", empties = empties),
        }
    }

    /// What to do in a drill, or that it is done. There is nothing to say while a move is shown.
    pub fn drill_task(self, drill: &Drill) -> Option<Message> {
        let (session, words) = (self.session, self.words);
        let (color, is_done) = (words.color(session.shown().position.to_move()), drill.is_done());
        Some(match (drill.kind(), drill.target()) {
            (DrillKind::Mistakes, _) if drill.is_preparing() => message!("drill-reviewing"),
            _ if drill.is_preparing() => message!("drill-preparing"),
            (DrillKind::Lesson(lesson), _) if is_done => lesson.moral(),
            (DrillKind::Puzzle, _) if is_done => message!("solved"),
            _ if drill.progress() == Some((0, 0)) => message!("no-mistakes"),
            (kind, _) if is_done && kind.is_endgame() => {
                message!("solved-with", outcome = words.outcome(&session.line().outcome()?, None))
            }
            _ if is_done => message!("last-mistake"),
            (DrillKind::Lesson(lesson), _) => {
                message!("you-play", color = words.color(Color::Black)).then(Some(lesson.task()))
            }
            _ if !drill.is_asking() => return None,
            (DrillKind::Puzzle, _) => message!("find-best", color = color),
            (DrillKind::Mistakes | DrillKind::Due, _) => {
                message!("find-better", color = color, square = words.name_of(drill.mistake()?))
            }
            (_, Some(lead)) => {
                message!("reach-lead", color = color, lead = format!("{:+}", lead as i32))
            }
            (_, None) => message!("editor-turn", color = color),
        })
    }

    /// How a drill is going: its wrong tries, or which of a lesson's positions this is.
    pub fn drill_standing(self, drill: &Drill) -> Option<Message> {
        match (drill.kind(), drill.progress()) {
            (DrillKind::Lesson(_), Some((number, all))) => {
                (!drill.is_done()).then(|| message!("position-number", number = number, all = all))
            }
            _ => (drill.misses() > 0).then(|| message!("wrong-tries", count = drill.misses())),
        }
    }

    pub(super) fn attempt(self, attempt: Attempt) -> Message {
        let Attempt { color, played, loss, .. } = attempt;
        let (square, discs) = (self.words.name_of(played), (loss.round() as usize).max(1));
        let verdict = match (attempt.is_right, attempt.is_exact) {
            (true, _) if loss < 0.5 => return message!("try-right", square = square),
            (true, _) => return message!("try-good-enough", square = square, discs = discs),
            (false, true) => message!("try-loses", square = square, discs = discs),
            (false, false) => message!("try-loses-about", square = square, discs = discs),
        };
        let reason = attempt.reason.and_then(|reason| self.reason(reason, played, color));
        verdict.then(reason).then(Some(message!("try-again")))
    }
}
