//! The controller's side of GTP.

use xreversi_ai::{Choice, Limits};
use xreversi_core::{BoardSize, Color, Game, Move, Position, Square, Symmetry};

use super::Dialogue;
use super::process::{Fault, Process};

#[derive(Default)]
pub(super) struct Gtp {
    /// What the engine can do, one command a line.
    commands: String,
    /// What the engine has on its board.
    board: Option<Route>,
}

/// A way to bring an engine to a position. Passes are left out, since some engines refuse them.
#[derive(Clone)]
struct Route {
    start: Position,
    /// Turns our board into the engine's.
    symmetry: Symmetry,
    moves: Vec<(Color, Square)>,
}

impl Route {
    /// By moves from the modern start if the game passes through it, even mirrored, as a diagonal
    /// 1888 opening does. Otherwise from the first position with a full centre.
    fn to(game: &Game) -> Self {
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

impl Dialogue for Gtp {
    fn greet(&mut self, process: &mut Process, _: &Limits) -> Result<(), Fault> {
        self.commands = optional(request(process, "list_commands"))?;
        Ok(())
    }

    fn ask(
        &mut self,
        process: &mut Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<Choice, Fault> {
        let (mut route, color) = (Route::to(game), game.position().to_move());
        let known = match self.board.take() {
            Some(board) if board.start == route.start && route.moves.starts_with(&board.moves) => {
                board.moves.len()
            }
            _ => self.set_up(process, &route.start, limits).map(|()| 0)?,
        };
        for (color, square) in &route.moves[known..] {
            request(process, &format!("play {color} {square}"))?;
        }
        if let Some(clock) =
            limits.clock().filter(|_| limits.time().is_none() && self.knows("time_left"))
        {
            optional(request(process, &format!("time_left {color} {} 0", clock.left().as_secs())))?;
        }
        let command = format!("genmove {color}");
        let answer = request(process, &command)?;
        let m: Move = match answer.parse() {
            Ok(m) => m,
            Err(_) if answer.eq_ignore_ascii_case("resign") => return Err(Fault::Resigned),
            Err(_) => return Err(Fault::Answer { command, answer }),
        };
        route.moves.extend(m.square().map(|square| (color, square)));
        let choice = Choice::new(m.transformed(route.symmetry.inverse(), game.size()));
        self.board = Some(route);
        Ok(choice)
    }
}

impl Gtp {
    fn knows(&self, name: &str) -> bool {
        self.commands.lines().any(|known| known == name)
    }

    fn set_up(
        &mut self,
        process: &Process,
        start: &Position,
        limits: &Limits,
    ) -> Result<(), Fault> {
        if self.knows("set_game") {
            request(process, "set_game Othello")?;
        }
        let sized = request(process, &format!("boardsize {}", start.size().side()));
        if start.size() == BoardSize::STANDARD { optional(sized) } else { sized }?;
        request(process, "clear_board")?;
        if *start != Position::new(start.size()) {
            if !self.knows("grhino-setup_board") {
                return Err(Fault::Unreachable);
            }
            request(process, &format!("grhino-setup_board {start}"))?;
        }
        let settings = match (limits.time(), limits.clock()) {
            (Some(time), _) => format!("0 {} 1", time.as_secs().max(1)),
            (None, Some(clock)) => format!("{} 0 0", clock.left().as_secs().max(1)),
            (None, None) => return Ok(()),
        };
        if self.knows("time_settings") {
            optional(request(process, &format!("time_settings {settings}")))?;
        }
        Ok(())
    }
}

/// For commands that a simple engine may refuse.
fn optional(answer: Result<String, Fault>) -> Result<String, Fault> {
    if matches!(answer, Err(Fault::Answer { .. })) { Ok(String::new()) } else { answer }
}

/// Sends a command, and returns the text of its success.
fn request(process: &Process, command: &str) -> Result<String, Fault> {
    process.send(command);
    // Anything before the reply is a banner.
    let mut answer = String::new();
    while !answer.starts_with(['=', '?']) {
        answer = process.receive()?;
    }
    while let Some(line) = Some(process.receive()?).filter(|line| !line.is_empty()) {
        if answer.len() < crate::lines::LONGEST_LINE {
            answer.extend(["\n", &line]);
        }
    }
    match answer.strip_prefix('=') {
        Some(text) => Ok(text.trim().into()),
        None => Err(Fault::Answer { command: command.into(), answer }),
    }
}
