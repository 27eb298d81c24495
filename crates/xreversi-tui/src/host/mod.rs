//! What both displays put round a session: its files, its jobs, its dialogs and its messages.

mod card_cache;
pub(crate) mod dialogs;
mod files;
mod game_folder;
mod messages;
mod my_games;
pub(crate) mod store;

use std::collections::VecDeque;

use xreversi_ai::Stop;
use xreversi_formats::Record;
use xreversi_session::messages::{Message, Vocabulary};
use xreversi_session::{
    Action, Effect, Event, Job, JobRunner, Keeper, Library, Report, Session, Setup,
};

use dialogs::Notice;
use store::Store;

/// Carries out the effects of a session, all but the thinking, which it hands to the display.
pub(crate) struct Host {
    session: Session,
    store: Store,
    keeper: Keeper,
    /// My games, as they were when they were last listed.
    library: Library,
    runner: JobRunner,
    /// Overrides the palette's.
    vocabulary: Option<Vocabulary>,
    /// The session is held while there are any.
    notices: VecDeque<Notice>,
    message: String,
    /// The list that the display has yet to show, after a file was opened.
    pub(crate) new_list: Option<List>,
    thinking: Lane,
    reviewing: Lane,
}

/// A list of games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum List {
    OfFile,
    MyGames,
}

/// Jobs of which one runs at a time.
#[derive(Default)]
struct Lane {
    /// A job that the display has yet to take.
    waiting: Option<Job>,
    /// Stops the latest job.
    stop: Stop,
}

impl Lane {
    fn start(&mut self, job: Job) {
        *self = Self { waiting: Some(job), stop: Stop::new() };
    }

    fn cancel(&mut self) {
        self.waiting = None;
        self.stop.stop();
    }
}

/// A job with all that it needs, for any thread.
pub(crate) struct ReadyJob {
    job: Job,
    runner: JobRunner,
    stop: Stop,
}

impl ReadyJob {
    pub(crate) fn run(self, send: impl FnMut(Report)) {
        self.runner.run(&self.job, self.stop, send);
    }
}

impl Host {
    /// A game that is `given` takes the place of the saved one.
    pub(crate) fn new(
        setup: Setup,
        given: Option<Record>,
        runner: JobRunner,
        mut store: Store,
        vocabulary: Option<Vocabulary>,
    ) -> Self {
        let setup =
            setup.settings(store.load_settings()).progress(store.load_progress()).today(&today());
        let mut saved = store.load_game();
        if let Some(left) = saved.as_ref().filter(|it| given.is_some() || !it.is_worth_resuming()) {
            store.make_way(left);
        }
        if given.is_none() && saved.as_ref().is_none_or(|it| !it.is_worth_resuming()) {
            saved = store.adopt_unfinished_game().or(saved);
        }
        // A saved game that is not resumed still gives the position that was left in the editor.
        let setup = saved.into_iter().fold(setup, Setup::saved_game);
        let setup = given.into_iter().fold(setup, Setup::game);
        let mut host = Self {
            session: Session::new(setup),
            store,
            keeper: game_folder::new_keeper(),
            library: Library::default(),
            runner,
            vocabulary,
            notices: VecDeque::new(),
            message: String::new(),
            new_list: None,
            thinking: Lane::default(),
            reviewing: Lane::default(),
        };
        host.carry_out_effects();
        host.tell(host.narrator().event(&Event::Loaded));
        host
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    /// Stops any thinking, and gives the game as it stands.
    pub(crate) fn into_record(mut self) -> Record {
        self.thinking.cancel();
        self.reviewing.cancel();
        self.session.record().clone()
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        self.vocabulary.unwrap_or(Vocabulary::of(self.session.settings().palette))
    }

    /// Whether the game on show will still be under My games once another has taken its place.
    fn keeps_games(&self) -> bool {
        self.store.my_games.is_some() && !self.store.is_failing()
    }

    /// Whether the game on disk is behind the one being played.
    pub(crate) fn is_unsaved(&self) -> bool {
        self.store.is_failing()
    }

    /// Calls the session, and carries out whatever it then asks for.
    pub(crate) fn drive<R>(&mut self, call: impl FnOnce(&mut Session) -> R) -> R {
        let result = call(&mut self.session);
        self.carry_out_effects();
        result
    }

    /// Does what the person asks, or says why not.
    pub(crate) fn act(&mut self, action: impl Into<Action>) {
        let action = action.into();
        self.session.set_today(&today());
        let result = self.drive(|session| session.act(action.clone()));
        self.tell(self.narrator().outcome_of(&action, result));
    }

    pub(crate) fn take_job(&mut self) -> Option<ReadyJob> {
        [&mut self.thinking, &mut self.reviewing].into_iter().find_map(|lane| {
            let job = lane.waiting.take()?;
            Some(ReadyJob { job, runner: self.runner.clone(), stop: lane.stop.clone() })
        })
    }

    fn carry_out_effects(&mut self) {
        let mut is_changed = false;
        for effect in self.session.take_effects() {
            self.keeper.follow(&effect);
            match effect {
                Effect::Think(job) => self.thinking.start(*job),
                Effect::Hurry => self.thinking.stop.stop(),
                Effect::Stop => self.thinking.cancel(),
                Effect::Review(job) => self.reviewing.start(*job),
                Effect::StopReview => self.reviewing.cancel(),
                Effect::SaveGame(_) => is_changed = true,
                Effect::SaveSettings(settings) => self.store.save_settings(&settings),
                Effect::SaveProgress => self.save_progress(),
                Effect::Announce(event) => self.tell(self.narrator().event(&event)),
                _ => {}
            }
        }
        if is_changed {
            self.save_games();
        }
        for trouble in self.store.troubles.drain(..).rev() {
            self.notices.push_front(Notice::Text("Saved files", trouble));
        }
        self.session.set_held(!self.notices.is_empty());
    }

    /// Another terminal may have added to the stored progress since it was read.
    fn save_progress(&mut self) {
        self.session.merge_progress(&self.store.load_progress());
        self.store.save_progress(self.session.progress());
    }

    fn save_games(&mut self) {
        if self.store.save_games(&mut self.keeper) {
            self.drive(Session::drop_game);
            self.say(Message::of_deletion().to_string());
        }
    }
}

/// The local date, as in `2026-12-30`.
pub(crate) fn today() -> String {
    chrono::Local::now().date_naive().to_string()
}
