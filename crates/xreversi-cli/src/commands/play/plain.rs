//! A game played line by line.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use xreversi_ai::{Limits, Player, Search};
use xreversi_core::{Color, Game, Move};

use super::console::Console;
use crate::commands::show;

const HELP: &str = "Type a square like f5 (the legal ones are marked *), \
                    or hint, undo, redo, board, moves, help or quit.";

pub struct Side {
    pub name: String,
    /// `None` for a person.
    pub player: Option<Box<dyn Player + Send>>,
}

pub struct PlainGame {
    game: Game,
    /// Black, then white.
    sides: [Side; 2],
    console: Console,
    limits: Limits,
    adviser: Search,
}

impl PlainGame {
    pub fn new(game: Game, sides: [Side; 2], console: Console, limits: Limits) -> Self {
        Self { game, sides, console, limits, adviser: Search::new().threads(1) }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Plays until the end or until the person leaves, and prints the moves whatever happens.
    pub fn run(&mut self) -> Result<()> {
        let result = self.take_turns();
        self.say_moves()?;
        result
    }

    fn take_turns(&mut self) -> Result<()> {
        let [black, white] = &self.sides;
        self.console.say(format_args!("Black (X): {}. White (O): {}.", black.name, white.name))?;
        let has_person = Color::ALL.into_iter().any(|color| self.is_person(color));
        if has_person {
            self.console.say(HELP)?;
        }
        loop {
            let color = self.game.position().to_move();
            if self.game.position().must_pass() {
                self.game.play(Move::Pass)?;
                self.console.say(format_args!("*** {color} has no move and passes ***"))?;
            } else if self.game.to_move().is_some() && !self.is_person(color) {
                self.computer_moves(color)?;
            } else {
                self.say_board()?;
                if !has_person || self.person_acts()?.is_break() {
                    return Ok(());
                }
            }
        }
    }

    fn is_person(&self, color: Color) -> bool {
        self.sides[color as usize].player.is_none()
    }

    fn computer_moves(&mut self, color: Color) -> Result<()> {
        let Side { name, player: Some(player) } = &mut self.sides[color as usize] else {
            return Ok(());
        };
        let forfeit = || format!("{name} forfeits as {color}");
        let m = player.choose(&self.game, &self.limits).with_context(forfeit)?.best_move();
        self.game.play(m).with_context(forfeit)?;
        Ok(self.console.say(format_args!("{color} ({name}) plays {m}"))?)
    }

    /// Takes commands until one changes the game or ends it.
    fn person_acts(&mut self) -> Result<ControlFlow<()>> {
        let prompt =
            self.game.to_move().map_or("undo or quit>".into(), |color| format!("{color}>"));
        loop {
            let refusal = match self.console.ask(&prompt)?.as_deref() {
                None | Some("quit" | "q" | "exit") => return Ok(ControlFlow::Break(())),
                Some("") => continue,
                Some("board" | "b") => None,
                Some("help" | "?") => Some(HELP.into()),
                Some("hint" | "h") => Some(self.hint()),
                Some("undo" | "u") => {
                    (!self.undo()).then(|| "There is no move of yours to undo.".into())
                }
                Some("redo" | "r") => (!self.redo()).then(|| "There is nothing to redo.".into()),
                Some("moves" | "m") => {
                    self.say_moves()?;
                    continue;
                }
                Some(text) => match text.parse() {
                    Ok(m) => self.game.play(m).err().map(|error| error.to_string()),
                    Err(error) => Some(format!("{error}. Type help for the commands.")),
                },
            };
            match refusal {
                Some(message) => self.console.say(message)?,
                None => return Ok(ControlFlow::Continue(())),
            }
        }
    }

    fn hint(&mut self) -> String {
        let choice = self.adviser.choose(&self.game, &self.limits);
        choice.map_or_else(
            |error| error.to_string(),
            |choice| format!("Hint: {}", choice.best_move()),
        )
    }

    /// Goes back to the last decision that a person made.
    fn undo(&mut self) -> bool {
        let placed = self.game.history().filter(|&(_, m)| m != Move::Pass);
        let last = placed
            .map(|(before, _)| before.to_move())
            .filter(|&color| self.is_person(color))
            .last();
        last.and_then(|color| self.game.undo_last_choice(color)).is_some()
    }

    /// Goes forward to the next decision that a person had to make.
    fn redo(&mut self) -> bool {
        let redone = self.game.redo().is_some();
        while self.game.position().must_pass() || !self.is_person(self.game.position().to_move()) {
            if self.game.redo().is_none() {
                break;
            }
        }
        redone
    }

    fn say_board(&mut self) -> Result<()> {
        Ok(self.console.say(format_args!("\n{}", show::to_text(&self.game)))?)
    }

    fn say_moves(&mut self) -> Result<()> {
        Ok(self.console.say(format_args!("Moves: {}", self.game))?)
    }
}
