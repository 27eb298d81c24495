//! The controller's side of GTP.

use xreversi_ai::{Choice, Limits};
use xreversi_core::{BoardSize, Color, Game, Move, Position, Square, Symmetry};

use crate::client::driver::Driver;
use crate::client::process::{EngineError, Process};
use crate::lines::LONGEST_LINE;

#[derive(Default)]
pub(super) struct Gtp {
    /// What the engine can do, one command a line.
    commands: String,
    /// What the engine has on its board.
    board: Option<MoveList>,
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
        self.commands = optional(request(process, "list_commands"))?;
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
            _ => self.set_up(process, &wanted.start, limits).map(|()| 0)?,
        };
        for (color, square) in &wanted.moves[known..] {
            request(process, &format!("play {color} {square}"))?;
        }
        if let Some(clock) =
            limits.clock().filter(|_| limits.time().is_none() && self.supports("time_left"))
        {
            optional(request(process, &format!("time_left {color} {} 0", clock.left().as_secs())))?;
        }
        let command = format!("genmove {color}");
        let answer = request(process, &command)?;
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
}

impl Gtp {
    fn supports(&self, name: &str) -> bool {
        self.commands.lines().any(|known| known == name)
    }

    fn set_up(
        &mut self,
        process: &Process,
        start: &Position,
        limits: &Limits,
    ) -> Result<(), EngineError> {
        if self.supports("set_game") {
            request(process, "set_game Othello")?;
        }
        let sized = request(process, &format!("boardsize {}", start.size().side()));
        if start.size() == BoardSize::STANDARD { optional(sized) } else { sized }?;
        request(process, "clear_board")?;
        if *start != Position::new(start.size()) {
            if !self.supports("grhino-setup_board") {
                return Err(EngineError::Unreachable);
            }
            request(process, &format!("grhino-setup_board {start}"))?;
        }
        let settings = match (limits.time(), limits.clock()) {
            (Some(time), _) => format!("0 {} 1", time.as_secs().max(1)),
            (None, Some(clock)) => format!("{} 0 0", clock.left().as_secs().max(1)),
            (None, None) => return Ok(()),
        };
        if self.supports("time_settings") {
            optional(request(process, &format!("time_settings {settings}")))?;
        }
        Ok(())
    }
}

/// Takes a refusal as an empty answer, for commands that a simple engine may lack.
fn optional(answer: Result<String, EngineError>) -> Result<String, EngineError> {
    if matches!(answer, Err(EngineError::Answer { .. })) { Ok(String::new()) } else { answer }
}

/// Sends a command, and returns the text of its success.
fn request(process: &Process, command: &str) -> Result<String, EngineError> {
    process.send(command);
    // Anything before the reply is a banner.
    let mut answer = String::new();
    while !answer.starts_with(['=', '?']) {
        answer = process.receive()?;
    }
    while let Some(line) = Some(process.receive()?).filter(|line| !line.is_empty()) {
        if answer.len() < LONGEST_LINE {
            answer.extend(["\n", &line]);
        }
    }
    match answer.strip_prefix('=') {
        Some(text) => Ok(text.trim().into()),
        None => Err(EngineError::Answer { command: command.into(), answer }),
    }
}
