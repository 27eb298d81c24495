//! The controller's side of GTP.

use xreversi_ai::{Choice, Limits};
use xreversi_core::{BoardSize, Color, Game, Move, Position, Square, Symmetry};

use crate::client::driver::Driver;
use crate::client::error::EngineError;
use crate::client::process::Process;
use crate::client::warning::Warning;
use crate::lines::LONGEST_LINE;

#[derive(Default)]
pub(super) struct Gtp {
    /// What the engine can do.
    commands: Vec<String>,
    /// What it calls itself, once it has been asked.
    name: Option<String>,
    /// What the engine has on its board.
    board: Option<MoveList>,
    /// The time control that it has been given for this game.
    pace: Option<Pace>,
    /// What has come of a reply that is due. It outlasts a wait that is stopped.
    reply: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Move { seconds: u64 },
    Game,
}

/// A way to bring an engine to a position. Passes are left out, since some engines refuse them.
#[derive(Clone)]
struct MoveList {
    start: Position,
    /// Turns our board into the engine's.
    symmetry: Symmetry,
    moves: Vec<(Color, Square)>,
}

impl MoveList {
    /// The moves from the modern start if the game passes through it, even mirrored, as a diagonal
    /// 1888 opening does. Otherwise those from the first position with a full centre.
    fn of(game: &Game) -> Self {
        let size = game.size();
        let history: Vec<_> =
            game.history().filter(|(position, _)| !position.in_opening()).collect();
        let first = history.first().map_or(game.position(), |&(position, _)| position);
        let is_modern = |&symmetry: &Symmetry| first.transformed(symmetry) == Position::new(size);
        let symmetry = Symmetry::ALL.into_iter().find(is_modern).unwrap_or_default();
        let placed = |(position, m): &(Position, Move)| {
            Some((position.to_move(), m.square()?.transformed(symmetry, size)))
        };
        Self {
            start: first.transformed(symmetry),
            symmetry,
            moves: history.iter().filter_map(placed).collect(),
        }
    }
}

impl Driver for Gtp {
    fn handshake(&mut self, process: &mut Process, _: &Limits) -> Result<(), EngineError> {
        self.finish_reply(process)?;
        let listed = optional(self.request(process, "list_commands"))?.unwrap_or_default();
        self.commands = listed.lines().map(Into::into).collect();
        Ok(())
    }

    fn request_move(
        &mut self,
        process: &mut Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<Choice, EngineError> {
        let (mut wanted, color) = (MoveList::of(game), game.position().to_move());
        let known = match self.board.take() {
            Some(board)
                if board.start == wanted.start && wanted.moves.starts_with(&board.moves) =>
            {
                board.moves.len()
            }
            _ => self.set_up(process, &wanted.start).map(|()| 0)?,
        };
        for (color, square) in &wanted.moves[known..] {
            self.request(process, &format!("play {color} {square}"))?;
        }
        self.give_time(process, &game.position(), limits)?;
        if self.supports("gogui-interrupt") {
            process.hurry_with("# interrupt".into());
        }
        let command = format!("genmove {color}");
        let answer = self.request(process, &command)?;
        let m: Move = match answer.parse() {
            Ok(m) => m,
            Err(_) if answer.eq_ignore_ascii_case("resign") => return Err(EngineError::Resigned),
            Err(_) => return Err(EngineError::Answer { command, answer }),
        };
        if let Some(square) = m.square() {
            wanted.moves.push((color, square));
        }
        let choice = Choice::new(m.transformed(wanted.symmetry.inverse(), game.size()));
        self.board = Some(wanted);
        Ok(choice)
    }

    fn unmet(&self, limits: &Limits) -> Vec<Warning> {
        let is_timed = limits.time().is_some() || limits.clock().is_some();
        let keeps_time = self.supports("time_settings") || self.supports("time_left");
        let is_too_short = limits.time().is_some_and(|time| time.as_secs() == 0);
        let warnings = [
            (is_timed && !keeps_time).then_some(Warning::NoTimeCommands),
            (is_too_short && keeps_time).then_some(Warning::WholeSeconds),
            limits.depth().map(|_| Warning::NoSuchLimit("GTP", "depth")),
            limits.nodes().map(|_| Warning::NoSuchLimit("GTP", "nodes")),
        ];
        warnings.into_iter().flatten().collect()
    }
}

impl Gtp {
    fn supports(&self, name: &str) -> bool {
        self.commands.iter().any(|known| known == name)
    }

    fn set_up(&mut self, process: &mut Process, start: &Position) -> Result<(), EngineError> {
        self.pace = None;
        if self.supports("set_game") {
            self.request(process, "set_game Othello")?;
        }
        let sized = self.request(process, &format!("boardsize {}", start.size().side()));
        if start.size() == BoardSize::STANDARD {
            optional(sized).map(drop)
        } else {
            sized.map(drop)
        }?;
        self.request(process, "clear_board")?;
        if *start != Position::new(start.size()) {
            if !self.supports("grhino-setup_board") {
                return Err(EngineError::Unreachable);
            }
            self.request(process, &format!("grhino-setup_board {start}"))?;
        }
        Ok(())
    }

    fn give_time(
        &mut self,
        process: &mut Process,
        position: &Position,
        limits: &Limits,
    ) -> Result<(), EngineError> {
        let Some(time) = limits.time_for(position) else { return Ok(()) };
        let (pace, settings, left) = match limits.clock().filter(|_| limits.time().is_none()) {
            Some(clock) => {
                let left = clock.left().as_secs();
                (Pace::Game, format!("{} 0 0", left.max(1)), Some(format!("{left} 0")))
            }
            None => {
                // Edax takes its time for a move from the main time. Others are told that the main
                // time is used up, which would make Edax drop the level that its user has set.
                let seconds = time.as_secs().max(1);
                let left = (!self.is_edax(process)?).then(|| format!("{seconds} 1"));
                (Pace::Move { seconds }, format!("{seconds} {seconds} 1"), left)
            }
        };
        if self.pace.replace(pace) != Some(pace) {
            self.offer(process, "time_settings", &settings)?;
        }
        let color = position.to_move();
        left.map_or(Ok(()), |left| self.offer(process, "time_left", &format!("{color} {left}")))
    }

    fn is_edax(&mut self, process: &mut Process) -> Result<bool, EngineError> {
        if self.name.is_none() && self.supports("name") {
            self.name = Some(optional(self.request(process, "name"))?.unwrap_or_default());
        }
        Ok(self.name.as_deref() == Some("Edax"))
    }

    /// Sends a command if the engine has it. One that it refuses counts as missing from then on.
    fn offer(
        &mut self,
        process: &mut Process,
        name: &str,
        arguments: &str,
    ) -> Result<(), EngineError> {
        if self.supports(name)
            && optional(self.request(process, &format!("{name} {arguments}")))?.is_none()
        {
            self.commands.retain(|known| known != name);
        }
        Ok(())
    }

    /// Sends a command, and returns the text of its success.
    fn request(&mut self, process: &mut Process, command: &str) -> Result<String, EngineError> {
        process.send(command);
        self.reply = Some(String::new());
        let answer = self.finish_reply(process)?;
        match answer.strip_prefix('=') {
            Some(text) => Ok(text.trim().into()),
            None => Err(EngineError::Answer { command: command.into(), answer }),
        }
    }

    /// Reads the rest of the reply that is due, if one is.
    fn finish_reply(&mut self, process: &mut Process) -> Result<String, EngineError> {
        while let Some(reply) = &mut self.reply {
            let line = process.receive()?;
            if reply.is_empty() {
                // Anything before the reply is a banner.
                if line.starts_with(['=', '?']) {
                    *reply = line;
                }
            } else if line.is_empty() {
                break;
            } else if reply.len() < LONGEST_LINE {
                reply.extend(["\n", &line]);
            }
        }
        Ok(self.reply.take().unwrap_or_default())
    }
}

/// Takes a refusal as no answer, for commands that a simple engine may lack.
fn optional(answer: Result<String, EngineError>) -> Result<Option<String>, EngineError> {
    if matches!(answer, Err(EngineError::Answer { .. })) { Ok(None) } else { answer.map(Some) }
}
