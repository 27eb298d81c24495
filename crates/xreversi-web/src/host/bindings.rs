//! The session, with its effects and its words.

use std::time::Duration;

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_ai::data;
use xreversi_formats::{Link, ReadError, Record};
use xreversi_session::messages::{Message, Narrator, News};
use xreversi_session::{
    self as session, Action, Delivery, Event, Job, PlayAction, Session, StudyAction,
};
use xreversi_session::{Keeper, Library, LoadError, Settings, Setup};

use crate::messages::{Effect, Lane, Request, Sound, Start};
use crate::view::View;

/// A session for a page. Times are in milliseconds.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Host {
    pub(crate) session: Session,
    pub(crate) effects: Vec<Effect>,
    pub(crate) keeper: Keeper,
    /// Why the last game could not be stored.
    pub(crate) trouble: Option<Message>,
    /// Whether the person has done anything in this tab.
    pub(crate) has_acted: bool,
    /// Whether the stored progress may differ from the session's.
    pub(crate) is_progress_due: bool,
    /// Whether the kept games may have changed since the session was given them.
    pub(crate) are_games_due: bool,
    /// Whether the page has a dialog open.
    is_held: bool,
    message: Option<Message>,
    /// The settings as they were last stored.
    settings: String,
}

#[wasm_bindgen]
impl Host {
    /// Goes on with the stored game, without asking.
    #[wasm_bindgen(constructor)]
    pub fn new(start: Ts<Start>) -> Result<Self, JsError> {
        let Start { seed, entropy: [high, low], settings, game, is_own, today } =
            start.to_rust()?;
        let (mut setup, mut effects) =
            (Setup::new(seed.into()).today(&today).resume_unasked(), Vec::new());
        let notice = |title, text, cause: String| Effect::Notice {
            title: Message::new(title),
            text: Message::new(text).with("cause", cause),
        };
        let mut stored = Settings::for_newcomer();
        match settings.map(|json| Settings::from_json(json.as_bytes())) {
            Some(Ok(settings)) => stored = settings,
            Some(Err(error)) => {
                let is_later = matches!(error, LoadError::Later(_));
                effects.push(Effect::SetSettingsAside { is_later });
                effects.push(notice("settings-unread", "usual-settings", error.to_string()));
            }
            None => {}
        }
        match game.map(|sgf| Record::from_saved(&sgf)) {
            Some(Ok(record)) => setup = setup.saved_game(record),
            Some(Err(cause)) => {
                effects.push(notice("last-game-unread", "left-as-it-is", cause.to_string()))
            }
            None => {}
        }
        let settings = stored.to_json();
        let session = Session::new(setup.settings(stored));
        let keeper = Keeper::new(u64::from(high) << 32 | u64::from(low));
        let keeper = if is_own { keeper.with_own_copy() } else { keeper };
        let mut host = Self {
            session,
            effects,
            keeper,
            trouble: None,
            has_acted: false,
            is_progress_due: true,
            are_games_due: true,
            is_held: false,
            message: None,
            settings,
        };
        host.carry_out_effects();
        Ok(host)
    }

    /// Does what the page asks.
    pub fn handle(&mut self, request: Ts<Request>, now: f64, today: &str) -> Result<(), JsError> {
        self.session.set_today(today);
        self.session.set_time(duration(now));
        match request.to_rust()? {
            Request::Act(action) => self.act(action),
            Request::Hold(is_held) => {
                self.is_held = is_held;
                self.session.set_held(is_held);
            }
            Request::Report(report) => self.session.report(serde_json::from_str(&report)?),
            Request::Load(sgf) => {
                if let Some(record) = self.or_notice(Record::from_saved(&sgf)) {
                    self.let_go_of_game(!Library::has_kept(&record));
                    self.act(PlayAction::Load(Box::new(record)).into());
                }
            }
            Request::OpenLink { link, kept } => self.open_link(&link, kept),
            Request::Refresh => {
                self.keeper.refresh();
                (self.is_progress_due, self.are_games_due) = (true, true);
            }
            Request::Restore(progress) => self.restore(&progress),
            Request::Consult(sgf) => {
                if let Some(record) = self.or_notice(Record::from_saved(&sgf)) {
                    self.act(StudyAction::Consult(Box::new(record)).into());
                }
            }
            Request::Download(export) => {
                self.effects.push(Effect::Download { download: export.of(&self.session, today) });
            }
            Request::Links => {
                let puzzle = self.session.link_to_puzzle().map(|link| link.to_string());
                self.effects.push(Effect::Links { game: self.session.link().to_string(), puzzle });
            }
        }
        self.carry_out_effects();
        Ok(())
    }

    /// Takes the book at this path.
    pub fn supply(&self, path: &str, bytes: Vec<u8>) {
        data::supply(path, bytes);
    }

    /// Does whatever is due, and says when to call again.
    pub fn advance(&mut self, now: f64) -> Option<f64> {
        let due = self.session.advance(duration(now));
        self.carry_out_effects();
        due.map(|due| due.as_secs_f64() * 1000.0)
    }

    /// Takes what the page has to do, in order.
    #[wasm_bindgen(js_name = takeEffects)]
    pub fn take_effects(&mut self) -> Result<Vec<Ts<Effect>>, JsError> {
        self.effects.drain(..).map(|effect| Ok(effect.into_ts()?)).collect()
    }

    /// All that the page shows.
    pub fn view(&self) -> Result<Ts<View>, JsError> {
        Ok(View::of(self.narrator(), self.message.clone(), self.is_held).into_ts()?)
    }
}

impl Host {
    fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.session)
    }

    fn open_link(&mut self, text: &str, kept: Option<String>) {
        let Some(link) = self.or_notice(text.parse::<Link>()) else { return };
        if !link.is_puzzle {
            self.let_go_of_game(kept.is_none());
        }
        let kept = kept.and_then(|sgf| Record::from_saved(&sgf).ok());
        self.act(Action::OpenLink(Box::new(link), kept.map(Box::new)));
    }

    /// Has nobody asked before the game is replaced, unless that would lose it.
    fn let_go_of_game(&mut self, says_where: bool) {
        if self.trouble.is_none() {
            self.session.mark_saved();
            if self.keeper.is_kept() && says_where {
                self.effects.push(Effect::Toast { text: Message::new("game-before") });
            }
        }
    }

    fn act(&mut self, action: Action) {
        self.has_acted = true;
        self.are_games_due |= matches!(action, Action::MyNames(_));
        let result = self.session.act(action.clone());
        self.carry_out_effects();
        self.tell(self.narrator().outcome_of(&action, result));
    }

    fn or_notice<T>(&mut self, read: Result<T, ReadError>) -> Option<T> {
        let notice = |error: &ReadError| {
            let text = Message::verbatim(&format!("{error}."));
            self.effects.push(Effect::Notice { title: Message::new("unreadable"), text });
        };
        read.inspect_err(notice).ok()
    }

    fn tell(&mut self, news: News) {
        if news.clears_line && news.line != self.message {
            self.effects.extend(news.line.clone().map(|text| Effect::Announce { text }));
            self.message = news.line;
        }
        self.effects.extend(news.notice.map(|(title, text)| Effect::Notice { title, text }));
    }

    fn sound(&mut self, event: &Event) {
        let sound = match event {
            Event::Played(..) | Event::Delivered(Delivery::Move) => Sound::Move,
            Event::Tried(attempt) if attempt.is_right => Sound::Right,
            Event::Tried(_) => Sound::Wrong,
            _ => return,
        };
        self.effects.extend((!self.session.settings().mute).then_some(Effect::Sound { sound }));
    }

    pub(crate) fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            self.keeper.follow(&effect);
            let effect = match effect {
                session::Effect::Think(job) => run(Lane::Think, &job),
                session::Effect::Hurry => Effect::Hurry { lane: Lane::Think },
                session::Effect::Stop => Effect::Stop { lane: Lane::Think },
                session::Effect::Review(job) => run(Lane::Review, &job),
                session::Effect::StopReview => Effect::Stop { lane: Lane::Review },
                session::Effect::Assess(job) => run(Lane::Assess, &job),
                session::Effect::SaveProgress => {
                    self.is_progress_due = true;
                    continue;
                }
                session::Effect::SaveGame(_) => {
                    self.copy_game();
                    continue;
                }
                session::Effect::SaveSettings(it) => {
                    let before = std::mem::replace(&mut self.settings, it.to_json());
                    Effect::SaveSettings { settings: it.to_json(), before }
                }
                session::Effect::Announce(Event::Passed(color)) => {
                    Effect::Announce { text: self.narrator().pass(color) }
                }
                session::Effect::Announce(event) => {
                    self.sound(&event);
                    self.tell(self.narrator().event(&event));
                    continue;
                }
                _ => continue,
            };
            self.effects.push(effect);
        }
    }
}

/// The classic opponents need no files, and so play even where none can be fetched.
fn run(lane: Lane, job: &Job) -> Effect {
    let (weights, book) = data::files_for(job.size());
    let files = [weights].into_iter().chain(book).filter(|_| job.uses_data()).map(Into::into);
    Effect::Run {
        lane,
        job: serde_json::to_string(job).unwrap_or_default(),
        files: files.collect(),
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
