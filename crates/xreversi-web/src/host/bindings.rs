//! The session, with its effects and its words.

use std::time::Duration;

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use xreversi_ai::data;
use xreversi_formats::{Record, printable};
use xreversi_session::english::{English, News, Vocabulary};
use xreversi_session::{self as session, Action, Event, Job, PlayAction, Session, StudyAction};
use xreversi_session::{Keeper, Library, Settings, SettingsError, Setup};

use crate::link::link;
use crate::messages::{Effect, Lane, Request, Start};
use crate::view::View;

/// A session for a page. Times are in milliseconds.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Host {
    pub(crate) session: Session,
    pub(crate) effects: Vec<Effect>,
    pub(crate) keeper: Keeper,
    /// Why the last game could not be stored.
    pub(crate) trouble: Option<String>,
    /// Whether the person has done anything in this tab.
    pub(crate) has_acted: bool,
    message: String,
    /// As they were last stored.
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
        let notice = |title: &str, text| Effect::Notice { title: title.into(), text };
        let mut stored = Settings::default();
        match settings.map(|json| Settings::from_json(json.as_bytes())) {
            Some(Ok(settings)) => stored = settings,
            Some(Err(error)) => {
                let is_later = matches!(error, SettingsError::Later(_));
                let text = format!("The usual ones are used instead: {error}.");
                effects.push(Effect::SetSettingsAside { is_later });
                effects.push(notice("Your settings cannot be read", text));
            }
            None => {}
        }
        match game.map(|sgf| Record::from_saved(&sgf)) {
            Some(Ok(record)) => setup = setup.saved_game(record),
            Some(Err(cause)) => {
                let text = format!("It is left as it is: {cause}.");
                effects.push(notice("Your last game cannot be read", text));
            }
            None => {}
        }
        let settings = stored.to_json();
        let session = Session::new(setup.settings(stored));
        let keeper = Keeper::new(u64::from(high) << 32 | u64::from(low));
        let keeper = if is_own { keeper.with_own_copy() } else { keeper };
        let (trouble, has_acted, message) = (None, false, String::new());
        let mut host = Self { session, effects, keeper, trouble, has_acted, message, settings };
        host.carry_out_effects();
        Ok(host)
    }

    /// Does what the page asks.
    pub fn handle(&mut self, request: Ts<Request>, now: f64, today: &str) -> Result<(), JsError> {
        self.session.set_today(today);
        self.session.set_time(duration(now));
        match request.to_rust()? {
            Request::Act(action) => self.act(action),
            Request::Hold(is_held) => self.session.set_held(is_held),
            Request::Report(report) => self.session.report(serde_json::from_str(&report)?),
            Request::Load(text) => self.load(&text),
            Request::Refresh => self.keeper.refresh(),
            Request::Consult(text) => {
                if let Some(record) = self.read(&text) {
                    self.act(StudyAction::Consult(Box::new(record)).into());
                }
            }
            Request::Download(export) => {
                self.effects.push(Effect::Download { download: export.of(&self.session, today) });
            }
            Request::Link => {
                self.effects.push(Effect::Link { fragment: link(self.session.record_to_share()) });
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
        Ok(View::of(self.english(), &self.message).into_ts()?)
    }
}

impl Host {
    fn english(&self) -> English<'_> {
        English { session: &self.session, words: Vocabulary::of(self.session.settings().palette) }
    }

    fn load(&mut self, text: &str) {
        let Some(record) = self.read(text) else { return };
        if self.trouble.is_none() {
            self.session.mark_saved();
            if self.keeper.is_kept() && !Library::has_kept(&record) {
                let text = "The game before is under File, My games.".into();
                self.effects.push(Effect::Toast { text });
            }
        }
        self.act(PlayAction::Load(Box::new(record)).into());
    }

    fn act(&mut self, action: Action) {
        self.has_acted = true;
        let result = self.session.act(action.clone());
        self.carry_out_effects();
        self.tell(self.english().outcome_of(&action, result));
    }

    /// Reads a game that is to replace this one.
    fn read(&mut self, text: &str) -> Option<Record> {
        let record = Record::from_saved(text).inspect_err(|error| {
            self.tell(News {
                line: None,
                notice: Some(("That cannot be read", format!("{error}."))),
            });
        });
        record.ok()
    }

    fn tell(&mut self, news: News) {
        if let Some(line) = news.line {
            if !line.is_empty() && line != self.message {
                self.effects.push(Effect::Announce { text: line.clone() });
            }
            self.message = line;
        }
        if let Some((title, text)) = news.notice {
            self.effects
                .push(Effect::Notice { title: title.into(), text: printable(&text).into() });
        }
    }

    pub(crate) fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            self.keeper.follow(&effect);
            let effect = match effect {
                session::Effect::Think(job) => self.run(Lane::Think, &job),
                session::Effect::Hurry => Effect::Hurry { lane: Lane::Think },
                session::Effect::Stop => Effect::Stop { lane: Lane::Think },
                session::Effect::Review(job) => self.run(Lane::Review, &job),
                session::Effect::StopReview => Effect::Stop { lane: Lane::Review },
                session::Effect::SaveGame(_) => {
                    self.copy_game();
                    continue;
                }
                session::Effect::SaveSettings(it) => {
                    let before = std::mem::replace(&mut self.settings, it.to_json());
                    Effect::SaveSettings { settings: it.to_json(), before }
                }
                session::Effect::Announce(Event::Passed(color)) => {
                    Effect::Announce { text: self.english().pass(color) }
                }
                session::Effect::Announce(event) => {
                    self.tell(self.english().event(&event));
                    continue;
                }
                _ => continue,
            };
            self.effects.push(effect);
        }
    }

    /// The classic opponents need no files, and so play even where none can be fetched.
    fn run(&self, lane: Lane, job: &Job) -> Effect {
        let (session, game) = (&self.session, self.session.game());
        let mover = session.thought().map(|_| session.participant(game.position().to_move()));
        let is_classic = mover.and_then(|it| it.spec()).is_some_and(|spec| !spec.uses_data());
        let (weights, book) = data::files_for(game.size());
        let files = [weights].into_iter().chain(book).filter(|_| !is_classic).map(Into::into);
        let job = serde_json::to_string(job).unwrap_or_default();
        Effect::Run { lane, job, files: files.collect() }
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
