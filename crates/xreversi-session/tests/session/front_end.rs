//! A front end whose jobs take no time.

use std::time::Duration;

use xreversi_ai::{Limits, Participant, Stop};
use xreversi_core::{Color, Move};
use xreversi_formats::{Node, Record};
use xreversi_session::messages::Narrator;
use xreversi_session::{
    Action, Effect, Entry, Event, Found, JobRunner, Keeper, Lookup, Placement, PlayAction,
    SavedGame, Session, Settings, Setup,
};

pub struct FrontEnd {
    pub session: Session,
    pub events: Vec<Event>,
    /// The record that was last saved.
    pub saved: Record,
    /// All of that save.
    pub stored: String,
    pub settings: Settings,
    /// The games that have been kept.
    pub kept: Vec<Entry>,
    keeper: Keeper,
    runs_jobs: bool,
    now: Duration,
}

pub fn line(moves: &str) -> Vec<Move> {
    moves.split_whitespace().map(|m| m.parse().unwrap()).collect()
}

pub fn against_greedy() -> Setup {
    Setup::new(1).player(Color::White, Participant::BuiltIn("greedy".parse().unwrap()))
}

impl FrontEnd {
    pub fn new(setup: Setup) -> Self {
        let mut front_end = Self {
            session: Session::new(setup),
            events: Vec::new(),
            saved: Record::default(),
            stored: String::new(),
            settings: Settings::default(),
            kept: Vec::new(),
            keeper: Keeper::new(1),
            runs_jobs: true,
            now: Duration::ZERO,
        };
        front_end.wait(0);
        front_end
    }

    pub fn with(text: &str) -> Self {
        let mut front_end = Self::new(against_greedy());
        front_end.act(PlayAction::Load(Box::new(text.parse().unwrap())));
        front_end
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        let runner = JobRunner::new().advice_limits(Limits::none().with_depth(2));
        loop {
            let (due, effects) = (self.session.advance(self.now), self.session.take_effects());
            match due.filter(|&due| due <= end) {
                _ if !effects.is_empty() => {}
                Some(due) => self.now = due,
                None if self.now < end => self.now = end,
                None => return self,
            }
            effects.iter().for_each(|effect| self.keeper.follow(effect));
            self.keep();
            for effect in effects {
                match effect {
                    Effect::Think(_) if !self.runs_jobs => {}
                    Effect::Think(job) | Effect::Review(job) | Effect::Assess(job) => {
                        runner.run(&job, Stop::new(), |report| self.session.report(report));
                    }
                    Effect::SaveGame(game) => {
                        self.stored = game.to_sgf();
                        self.saved = SavedGame::from(self.stored.parse::<Record>().unwrap())
                            .record()
                            .clone();
                    }
                    Effect::SaveSettings(settings) => self.settings = *settings,
                    Effect::Announce(event) => self.events.push(event),
                    _ => {}
                }
            }
        }
    }

    fn keep(&mut self) {
        while let Some(lookup) = self.keeper.lookup() {
            let found = self.kept.iter().find(|it| lookup == Lookup::Id(it.card.id.clone()));
            let found = found.map_or(Found::Nothing, |entry| Found::Card(&entry.card));
            if let Ok(Placement::Write(entry)) = self.keeper.place(found, 1) {
                self.kept.retain(|it| it.card.id != entry.card.id);
                self.kept.insert(0, *entry);
            }
        }
    }

    /// Carries out the effects, as if the engine never answered.
    pub fn without_jobs(&mut self) -> &mut Self {
        self.runs_jobs = false;
        self.wait(0)
    }

    /// What the status line says.
    pub fn line(&self) -> String {
        let lines = self.events.iter().rev().map(|event| Narrator::new(&self.session).event(event));
        lines.filter_map(|news| news.line).next().unwrap().to_string()
    }

    #[track_caller]
    pub fn act(&mut self, action: impl Into<Action>) -> &mut Self {
        self.session.act(action).unwrap();
        self.wait(0)
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) -> &mut Self {
        line(moves).into_iter().fold(self, |it, m| it.act(Action::Play(m)))
    }

    /// Starts again from what was stored, as a page that is reloaded does.
    pub fn restarted(&self) -> Self {
        let saved: Record = self.stored.parse().unwrap();
        Self::new(Setup::new(99).settings(self.settings.clone()).saved_game(saved).resume_unasked())
    }

    /// The moves that the saved record has after these.
    pub fn saved_after(&self, moves: &str) -> Vec<Move> {
        self.saved.find(&line(moves)).unwrap().children().filter_map(Node::played).collect()
    }

    /// The moves that lead to the position on show.
    pub fn shown(&self) -> String {
        let moves = &self.session.line().moves()[..self.session.shown().moves];
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}
