//! What the parts of a session share: the time, the settings, the jobs and the effects.

use std::time::Duration;

use xreversi_core::{Color, Game, Move, Square};

use crate::effect::{Effect, Event};
use crate::job::{Job, JobId, Task};
use crate::pace::Speed;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::setup::Setup;

/// A pass stays on show this long before anything else happens.
const AFTER_PASS: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug)]
pub(crate) struct Context {
    /// The time since the start, as the front end last gave it.
    pub(crate) now: Duration,
    pub(crate) today: Option<String>,
    pub(crate) seed: u64,
    pub(crate) is_untimed: bool,
    /// The settings in force.
    pub(crate) settings: Settings,
    /// The settings as saved, which leave out what holds for this session only.
    remembered: Settings,
    pub(crate) progress: Progress,
    pub(crate) cues: Cues,
    pub(crate) effects: Vec<Effect>,
    last_job: JobId,
    /// The job whose reports are still wanted. A review runs beside it.
    pub(crate) job: Option<JobId>,
}

/// What is pointed out about the position on show, whichever part shows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cues {
    /// When the position was reached, if that was by a move forwards.
    pub(crate) moved_at: Option<Duration>,
    /// Who last had to pass, and when, until a person has moved since.
    pub(crate) pass: Option<(Color, Duration)>,
    pub(crate) hint: Option<Square>,
    /// When the instant replay is to start.
    pub(crate) replay_at: Option<Duration>,
}

impl Context {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            now: Duration::ZERO,
            today: setup.today.clone(),
            seed: setup.seed,
            is_untimed: setup.is_untimed,
            settings: setup.settings_in_force(),
            remembered: setup.remembered.clone(),
            progress: setup.progress.clone(),
            cues: Cues::default(),
            effects: Vec::new(),
            last_job: 0,
            job: None,
        }
    }

    pub(crate) fn announce(&mut self, event: Event) {
        self.effects.push(Effect::Announce(event));
    }

    pub(crate) fn next_seed(&mut self) -> u64 {
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
        seed
    }

    /// The time when a pause that starts now is over.
    pub(crate) fn after(&self, pause: Duration) -> Duration {
        self.now.saturating_add(pause)
    }

    /// Changes a setting, now and for later sessions.
    pub(crate) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.remembered);
        self.effects.push(Effect::SaveSettings(Box::new(self.remembered.clone())));
    }

    /// Changes the progress, and has it saved if that makes any difference.
    pub(crate) fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        let before = self.progress.clone();
        change(&mut self.progress);
        if self.progress != before {
            self.effects.push(Effect::SaveProgress);
        }
    }

    /// Drops all that was about the position on show. Only a review goes on.
    pub(crate) fn forget_position(&mut self) {
        self.stop_job();
        self.cues = Cues::default();
        self.announce(Event::Changed);
    }

    /// Until when the last pass is all that is on show, if that is still to come.
    pub(crate) fn pass_fresh_until(&self, speed: Speed) -> Option<Duration> {
        let until = self.cues.pass.map(|(_, at)| at.saturating_add(speed.scale(AFTER_PASS)));
        until.filter(|&until| until > self.now)
    }

    /// Replaces any job that is under way, but for a review.
    pub(crate) fn start_job(&mut self, game: Game, task: Task) {
        self.stop_job();
        let job = self.new_job(game, task);
        self.job = Some(job.id);
        self.effects.push(Effect::Think(job));
    }

    pub(crate) fn stop_job(&mut self) {
        if self.job.take().is_some() {
            self.effects.push(Effect::Stop);
        }
    }

    pub(crate) fn new_job(&mut self, game: Game, task: Task) -> Box<Job> {
        self.last_job = self.last_job.wrapping_add(1);
        Box::new(Job { id: self.last_job, game, task })
    }
}

/// `game` as it stood after this many moves, passes among them.
pub(crate) fn cut_at(game: &Game, moves: usize) -> Game {
    let placements = game.moves()[..moves].iter().filter(|&&m| m != Move::Pass).count();
    let mut cut = game.up_to(placements).unwrap_or_default();
    if cut.moves().len() < moves {
        // It was legal in `game`.
        let _ = cut.play(Move::Pass);
    }
    cut
}
