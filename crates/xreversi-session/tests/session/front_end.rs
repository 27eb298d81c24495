//! A front end whose jobs take no time.

use std::time::Duration;

use xreversi_ai::{Limits, Stop};
use xreversi_core::{Color, Move};
use xreversi_formats::Record;
use xreversi_session::{Action, Effect, Event, JobRunner, Participant, Session, Setup};

pub struct FrontEnd {
    pub session: Session,
    pub events: Vec<Event>,
    pub saved: Record,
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
        let (events, saved, now) = Default::default();
        let mut front_end = Self { session: Session::new(setup), events, saved, now };
        front_end.wait(0);
        front_end
    }

    pub fn with(text: &str) -> Self {
        let mut front_end = Self::new(against_greedy());
        front_end.act([Action::Load(Box::new(text.parse().unwrap()))]);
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
            for effect in effects {
                match effect {
                    Effect::Think(job) | Effect::Review(job) => {
                        runner.run(&job, Stop::new(), |report| self.session.report(report));
                    }
                    Effect::SaveGame(record) => self.saved = record.to_sgf().parse().unwrap(),
                    Effect::Announce(event) => self.events.push(event),
                    _ => {}
                }
            }
        }
    }

    #[track_caller]
    pub fn act(&mut self, actions: impl IntoIterator<Item = Action>) -> &mut Self {
        for action in actions {
            self.session.act(action).unwrap();
            self.wait(0);
        }
        self
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) -> &mut Self {
        self.act(line(moves).into_iter().map(Action::Play))
    }

    /// The moves that lead to the position on show.
    pub fn shown(&self) -> String {
        let moves = &self.session.line().moves()[..self.session.shown().moves];
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }
}
