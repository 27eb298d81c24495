//! A game played line by line.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use xreversi_ai::{Participant, PlayerError, PlayerSpec, Stop};
use xreversi_core::{Color, Election, Move};
use xreversi_formats::printable;
use xreversi_session::messages::{Narrator, Vocabulary};
use xreversi_session::{
    self as session, Action, Effect, Event, JobRunner, Palette, PlayAction, Question, Session,
    Setup,
};

use super::console::Console;
use super::options::Options;
use crate::commands::show;
use crate::input::Input;
use crate::players;
use crate::shared::Shared;

const HELP: &str = "Type a square like f5 (the legal ones are marked *), \
                    or hint, undo, redo, resign, board, moves, help or quit.";

/// Plays until the end or until the person leaves, and prints the moves whatever happens.
pub fn play(options: &Options, input: &Input, shared: &Shared) -> Result<()> {
    let mut plain = PlainGame::new(options, input, shared)?;
    if plain.toss()?.is_break() {
        return Ok(());
    }
    let result = plain.take_turns();
    plain.say_moves()?;
    if shared.json {
        shared.report(|| show::to_json(plain.session.game()), String::new)?;
    }
    result
}

struct PlainGame {
    session: Session,
    runner: JobRunner,
    /// Black's and white's, before any toss.
    names: [String; 2],
    console: Console,
    /// Whether the game begins here, with its toss if it has one.
    is_new: bool,
}

impl PlainGame {
    fn new(options: &Options, input: &Input, shared: &Shared) -> Result<Self> {
        let (game, seed, limits) =
            (input.single()?.game(), shared.seed(), options.thinking.limits());
        let allowance = options.allowance(shared)?;
        allowance.check_book(game.size())?;
        let is_new = !input.is_given() && !session::is_worth_keeping(&game.clone().into());
        let mut setup = Setup::new(seed).untimed().size(game.size());
        if let Some(handicap) = game.handicap() {
            setup = setup.handicap(handicap);
        }
        setup = match game.opening() {
            Some(opening) if is_new => setup.opening(opening),
            _ => setup.game(game),
        };

        let computer = || Participant::BuiltIn(PlayerSpec::default());
        let participants = [
            options.black.clone().unwrap_or(Participant::Person),
            options.white.clone().unwrap_or_else(computer),
        ];
        let mut runner = JobRunner::new().move_limits(limits.clone()).advice_limits(limits);
        let mut names = [const { String::new() }; 2];
        for ((color, participant), number) in Color::ALL.into_iter().zip(participants).zip(1..) {
            names[color as usize] = printable(&participant.to_string()).into();
            // As a guest, each lasts the game, with its seed and the resources of the options.
            let seated = match participant {
                Participant::Person => participant,
                computer => {
                    let computer = players::computer(&computer.to_string())?;
                    runner.add_guest(
                        &computer.to_string(),
                        allowance.start(&computer, seed ^ number)?,
                    )
                }
            };
            setup = setup.player(color, seated);
        }
        if names[0] == names[1] {
            names = [1, 2].map(|number| format!("{} {number}", names[0]));
        }
        let (session, console) = (Session::new(setup), Console::new(shared.json));
        Ok(Self { session, runner, names, console, is_new })
    }

    /// Tells of the toss, if there is one, and has a person who wins it elect. Breaks if they
    /// leave instead.
    fn toss(&mut self) -> Result<ControlFlow<()>> {
        let winner = match (self.session.question(), self.session.record().toss) {
            (Some(Question::Elect(winner)), _) => winner,
            (_, Some(toss)) if self.is_new => toss.winner(),
            _ => return Ok(ControlFlow::Continue(())),
        };
        let name = self.names[winner as usize].clone();
        self.console.say(format_args!("The toss is won by {name}."))?;
        while self.session.question().is_some() {
            match self.console.ask("Go first or second?")?.as_deref() {
                None | Some("quit" | "q") => return Ok(ControlFlow::Break(())),
                Some("first" | "f" | "1") => {
                    self.session.act(PlayAction::Elect(Election::First))?
                }
                Some("second" | "s" | "2") => {
                    self.session.act(PlayAction::Elect(Election::Second))?
                }
                Some(_) => self.console.say("Type first or second.")?,
            }
        }
        let place = if self.session.seat(Color::Black) == winner { "first" } else { "second" };
        self.console.say(format_args!("{name} elects to go {place}."))?;
        let placements: Vec<_> = self.session.game().moves().iter().map(Move::to_string).collect();
        if !placements.is_empty() {
            self.console.say(format_args!("The placements are {}.", placements.join(" ")))?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn take_turns(&mut self) -> Result<()> {
        let [black, white] = Color::ALL.map(|color| self.name(color));
        self.console.say(format_args!("Black (X): {black}. White (O): {white}."))?;
        if self.session.has_person() {
            self.console.say(HELP)?;
        }
        let mut now = Duration::ZERO;
        loop {
            self.carry_out_effects()?;
            if !self.session.is_over() && !self.session.awaits_person() {
                // Lines need no pauses to be followed, so the time jumps to whatever is next.
                now = self.session.advance(now).unwrap_or(now);
                continue;
            }
            self.console.say(format_args!("\n{}", show::to_text(self.session.game())))?;
            if let Some(result) = self.session.recorded_result() {
                self.console.say(format_args!("Game over: {result}"))?;
            }
            if !self.session.has_person() || self.take_commands()?.is_break() {
                return Ok(());
            }
        }
    }

    fn carry_out_effects(&mut self) -> Result<()> {
        for effect in self.session.take_effects() {
            match effect {
                Effect::Think(job) => {
                    self.runner.run(&job, Stop::new(), |report| self.session.report(report));
                    self.carry_out_effects()?;
                }
                Effect::Announce(event) => self.announce(event)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn announce(&mut self, event: Event) -> Result<()> {
        let line = match event {
            Event::Played(color, square) if !self.session.participant(color).is_person() => {
                format!("{color} ({}) plays {square}", self.name(color))
            }
            Event::Passed(color) => format!("*** {color} has no move and passes ***"),
            Event::Hint(..) => {
                let words = Vocabulary::of(Palette::BlackAndWhite);
                let news = Narrator { session: &self.session, words }.event(&event);
                news.line.map(|line| line.to_string()).unwrap_or_default()
            }
            Event::PlayerFailed(color, cause) => {
                bail!("{} forfeits as {color}: {cause}", self.name(color))
            }
            _ => return Ok(()),
        };
        Ok(self.console.say(line)?)
    }

    /// Takes commands until the board is to be drawn again, or the person leaves.
    fn take_commands(&mut self) -> Result<ControlFlow<()>> {
        let to_move = self.session.game().to_move().filter(|_| !self.session.is_over());
        let prompt = to_move.map_or("undo or quit>".into(), |color| format!("{color}>"));
        loop {
            let answer = self.console.ask(&prompt)?;
            let mut act =
                |action, refusal: &str| self.session.act(action).map_err(|_| refusal.into());
            let done: Result<(), String> = match answer.as_deref() {
                None | Some("quit" | "q" | "exit") => return Ok(ControlFlow::Break(())),
                Some("") => continue,
                Some("board" | "b") => Ok(()),
                Some("help" | "?") => Err(HELP.into()),
                Some("hint" | "h") => match act(Action::Hint, &PlayerError::GameOver.to_string()) {
                    Ok(()) => {
                        self.carry_out_effects()?;
                        continue;
                    }
                    refusal => refusal,
                },
                Some("undo" | "u") => act(Action::Undo, "There is no move of yours to undo."),
                Some("redo" | "r") => act(Action::Redo, "There is nothing to redo."),
                Some("resign") => act(PlayAction::Resign.into(), "The game is over."),
                Some("moves" | "m") => {
                    self.say_moves()?;
                    continue;
                }
                Some(text) => match text.parse() {
                    Ok(m) => self.session.act(Action::Play(m)).map_err(|why| why.to_string()),
                    Err(error) => Err(format!("{error}. Type help for the commands.")),
                },
            };
            match done {
                Ok(()) => return Ok(ControlFlow::Continue(())),
                Err(message) => self.console.say(message)?,
            }
        }
    }

    fn name(&self, color: Color) -> String {
        // Whoever is named for a game that was given has that colour, whatever its toss said.
        let seat = if self.is_new { self.session.seat(color) as usize } else { color as usize };
        self.names[seat].clone()
    }

    fn say_moves(&mut self) -> Result<()> {
        Ok(self.console.say(format_args!("Moves: {}", self.session.game()))?)
    }
}
