//! What a front end gives and reads of the person's progress.

use super::Session;
use crate::action::{Refusal, is_short_name};
use crate::entry::Entry;
use crate::progress::loss::GameLoss;
use crate::progress::{MOST_NAMES, Progress};

impl Session {
    /// What the person has achieved.
    pub fn progress(&self) -> &Progress {
        &self.cx.progress
    }

    /// Adds what is stored, or what a backup has. It asks for no save.
    pub fn merge_progress(&mut self, other: &Progress) {
        self.cx.progress.merge(other);
    }

    /// Gives the kept games, the latest first. Once the person has [said their
    /// names](crate::Action::MyNames), the last thousand of theirs that are finished get
    /// [reviewed](crate::Effect::Assess), and their worst mistakes come back as drills. Give them again
    /// when the names or the games have changed.
    pub fn set_kept_games(&mut self, entries: impl IntoIterator<Item = Entry>) {
        self.assessor.set_games(&mut entries.into_iter(), &mut self.cx);
    }

    /// What the person lost in each of those games that has been reviewed, the earliest first.
    pub fn losses(&self) -> Vec<&GameLoss> {
        self.assessor.losses(&self.cx.progress)
    }

    /// How many of those games have yet to be reviewed.
    pub fn games_to_assess(&self) -> usize {
        self.assessor.left()
    }

    /// How many of their mistakes are [due](Progress::due) today.
    pub fn due_today(&self) -> usize {
        self.cx.today.as_ref().map_or(0, |today| self.cx.progress.due(today))
    }

    /// Whether today's endgame has been solved.
    pub fn has_solved_daily(&self) -> bool {
        self.cx.today.as_ref().is_some_and(|today| self.cx.progress.has_solved(today))
    }

    pub(super) fn set_own_names(&mut self, names: &[String]) -> Result<(), Refusal> {
        let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        let names: Vec<String> = names.map(String::from).collect();
        if names.len() > MOST_NAMES {
            return Err(Refusal::TooMany(MOST_NAMES));
        } else if !names.iter().all(|name| is_short_name(name)) {
            return Err(Refusal::NameTooLong);
        }
        self.cx.change_progress(|progress| progress.set_names(names));
        Ok(())
    }
}
