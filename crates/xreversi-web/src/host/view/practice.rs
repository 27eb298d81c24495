//! The panel of the editor, a drill or a lesson.

use serde::Serialize;
use tsify::Tsify;
use xreversi_session::messages::{Message, Narrator};
use xreversi_session::{DrillKind, Mode};

#[derive(Debug, Serialize, Tsify)]
pub(super) struct Practice {
    #[tsify(type = "'editor' | 'mistakes' | 'lesson' | 'puzzle' | 'endgame' | 'daily'")]
    kind: &'static str,
    title: Message,
    /// What a lesson teaches.
    teaching: Option<Message>,
    task: Option<Message>,
    standing: Option<Message>,
    is_done: bool,
    /// The name of the lesson after this one.
    next_lesson: Option<&'static str>,
}

impl Practice {
    pub(super) fn of(narrator: Narrator) -> Option<Self> {
        let Some(drill) = narrator.session.drill() else {
            return (narrator.session.mode() == Mode::Editor).then(|| {
                let (title, task) = narrator.editor();
                let task = Some(task);
                Self {
                    kind: "editor",
                    title,
                    teaching: None,
                    task,
                    standing: None,
                    is_done: false,
                    next_lesson: None,
                }
            });
        };
        let (kind, lesson) = match drill.kind() {
            DrillKind::Lesson(lesson) => ("lesson", Some(lesson)),
            DrillKind::Puzzle => ("puzzle", None),
            DrillKind::Endgame => ("endgame", None),
            DrillKind::Daily => ("daily", None),
            _ => ("mistakes", None),
        };
        Some(Self {
            kind,
            title: narrator.drill_title(drill),
            teaching: lesson.map(|lesson| lesson.teaching()),
            task: narrator.drill_task(drill),
            standing: narrator.drill_standing(drill),
            is_done: drill.is_done(),
            next_lesson: lesson.and_then(|lesson| lesson.next()).map(|next| next.name()),
        })
    }
}
