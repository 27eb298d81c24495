//! Whoever Python gives as a player: a name, a `Player`, a `Policy`, or a function of a game.

use std::sync::Arc;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;
use xreversi_ai::{
    self as ai, Choice, Entrant, Limits, PlayerError, PlayerSpec, Policy, Resources,
};
use xreversi_core as core;
use xreversi_formats::printable;
use xreversi_protocol::Computer;

use crate::arrays::positions::Positions;
use crate::plumbing::arguments;
use crate::plumbing::errors::{IllegalMoveError, bad_type, borrow};
use crate::plumbing::interrupt::Caller;
use crate::rules::game::Game;
use crate::rules::moves;
use crate::thinking::computer;
use crate::thinking::player::Player;

pub struct Side {
    pub name: String,
    kind: Kind,
}

enum Kind {
    Computer(Computer, Resources),
    /// A policy, with the most games that it plays at once.
    Policy(Arc<Py<PyAny>>, usize),
    Function(Arc<Py<PyAny>>),
}

impl Side {
    pub fn extract(given: &Bound<PyAny>) -> PyResult<Self> {
        let of_computer = |computer: Computer, resources| Self {
            name: computer.to_string(),
            kind: Kind::Computer(computer, resources),
        };
        if let Ok(name) = given.cast::<PyString>() {
            return Ok(of_computer(
                computer::named(name.to_str()?)?,
                computer::resources(Some(1), None),
            ));
        } else if let Ok(player) = given.cast::<Player>() {
            let player = borrow(player)?;
            return Ok(of_computer(player.computer.clone(), player.resources()));
        }
        let own_name = ["name", "__name__"]
            .into_iter()
            .find_map(|key| given.getattr(key).ok()?.extract::<String>().ok());
        let name = printable(
            &own_name.map_or_else(|| given.get_type().name().map(|it| it.to_string()), Ok)?,
        )
        .into();
        if given.is_instance(&given.py().import("xreversi._policy")?.getattr("Policy")?)? {
            let batch = arguments::count("batch", given.getattr("batch")?.extract()?, 1)?;
            return Ok(Self { name, kind: Kind::Policy(Arc::new(given.clone().unbind()), batch) });
        }
        match given.getattr_opt("choose")?.unwrap_or_else(|| given.clone()) {
            choose if choose.is_callable() => {
                Ok(Self { name, kind: Kind::Function(Arc::new(choose.unbind())) })
            }
            _ => Err(bad_type(
                "a player is a name, a Policy, a function, or has a method choose",
                given,
            )),
        }
    }

    /// Whether it takes the GIL for every move, so that more threads would only wait.
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function(_))
    }

    pub fn built_in(&self) -> Option<(&PlayerSpec, &Resources)> {
        let Kind::Computer(computer, resources) = &self.kind else { return None };
        Some((computer.spec()?, resources))
    }

    /// Its Python code runs through the `caller`, or with none on the thread that asks for a move.
    pub fn seated(&self, caller: Option<&Caller>) -> Seated<'_> {
        let line = Line(caller.cloned());
        let policy = match &self.kind {
            Kind::Policy(policy, batch) => {
                Some(line.clone().into_policy(policy.clone()).batch(*batch))
            }
            _ => None,
        };
        Seated { side: self, line, policy }
    }
}

/// The way from a player to its Python code.
#[derive(Clone)]
struct Line(Option<Caller>);

impl Line {
    fn run<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, PlayerError> {
        match &self.0 {
            Some(caller) => caller.run(code).ok_or_else(|| PlayerError::other("it was stopped")),
            None => Python::attach(|py| {
                code(py).inspect_err(|error| error.display(py)).map_err(PlayerError::other)
            }),
        }
    }

    fn into_policy(self, policy: Arc<Py<PyAny>>) -> Policy {
        Policy::of_positions(move |positions, handicap| {
            let (policy, positions) = (policy.clone(), Positions(positions.clone()));
            self.run(move |py| {
                let actions = policy.bind(py).call_method1(
                    "_actions",
                    (positions, arguments::handicap_argument(handicap)),
                )?;
                let actions: PyReadonlyArray1<i64> = actions.extract()?;
                Ok(actions
                    .as_array()
                    .iter()
                    .map(|&action| u16::try_from(action).unwrap_or(u16::MAX))
                    .collect())
            })
        })
    }
}

/// A side that is playing.
pub struct Seated<'a> {
    side: &'a Side,
    line: Line,
    policy: Option<Policy>,
}

impl Entrant for Seated<'_> {
    fn player(&self, seed: u64) -> Result<Box<dyn ai::Player + '_>, PlayerError> {
        match &self.side.kind {
            Kind::Computer(computer, resources) => Ok(computer.start(seed, resources)?),
            Kind::Function(choose) => Ok(Box::new(Function { choose, line: &self.line })),
            Kind::Policy(..) => self.policy.as_ref().expect("it was seated with one").player(seed),
        }
    }

    fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    fn players_at_once(&self) -> usize {
        match &self.side.kind {
            Kind::Computer(computer, _) => computer.players_at_once(),
            _ => usize::MAX,
        }
    }
}

struct Function<'a> {
    choose: &'a Arc<Py<PyAny>>,
    line: &'a Line,
}

impl ai::Player for Function<'_> {
    fn choose(&mut self, game: &core::Game, _: &Limits) -> Result<Choice, PlayerError> {
        let (choose, game) = (self.choose.clone(), game.clone());
        let answer = self.line.run(move |py| {
            let (size, answer) = (game.size(), choose.bind(py).call1((Game(game),))?);
            match moves::extract(&answer.getattr_opt("move")?.unwrap_or(answer), size) {
                Err(error) if error.is_instance_of::<IllegalMoveError>(py) => {
                    Ok(Err(error.value(py).to_string()))
                }
                m => m.map(Ok),
            }
        });
        answer?.map(Choice::new).map_err(PlayerError::other)
    }
}
