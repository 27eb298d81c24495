//! The engine's side of GTP.

mod gogui;
mod time;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use xreversi_ai::{Clock, Limits, Player};
use xreversi_core::{BoardSize, Color, Game, Move, Opening, Position, Scoring};
use xreversi_formats::printable;

use crate::lines::{Line, TooLong, split_word};
use crate::server::command_loop::CommandHandler;

const COMMANDS: [&str; 21] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "list_games",
    "set_game",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "time_settings",
    "time_left",
    "final_score",
    "showboard",
    "quit",
    "grhino-setup_board",
    "gogui-interrupt",
];
const SYNTAX: &str = "syntax error";

/// The text of a success or of a failure.
type Reply = Result<String, String>;

pub(super) struct Gtp<'a> {
    name: &'a str,
    version: &'a str,
    player: &'a mut dyn Player,
    game: Game,
    /// How many moves the game had before each command that `undo` can take back. A command may
    /// add a pass along with its move.
    undo_points: Vec<usize>,
    komi: f64,
    /// The clock at the start of a game.
    time_control: Option<Clock>,
    /// Black's clock and white's.
    clocks: [Option<Clock>; 2],
    /// Whether the controller has shown itself to be GoGui, by asking for the rules.
    is_gogui: bool,
}

impl CommandHandler for Gtp<'_> {
    fn interrupts(line: &str) -> bool {
        line.eq_ignore_ascii_case("# interrupt")
    }

    fn answer(
        &mut self,
        line: Line,
        limits: Limits,
        out: &mut dyn Write,
    ) -> io::Result<ControlFlow<()>> {
        let Ok(line) = line else {
            write!(out, "? {TooLong}\n\n")?;
            return Ok(ControlFlow::Continue(()));
        };
        let line: String = line
            .chars()
            .take_while(|&c| c != '#')
            .filter(|&c| c == '\t' || !c.is_control())
            .collect();
        if line.trim().is_empty() {
            return Ok(ControlFlow::Continue(()));
        }
        let (id, command) = match split_word(line.trim()) {
            (id, command) if id.bytes().all(|byte| byte.is_ascii_digit()) => (id, command),
            _ => ("", line.trim()),
        };
        let (name, arguments) = split_word(command);
        let name = name.to_ascii_lowercase();
        match self.execute(&name, &arguments.split_whitespace().collect::<Vec<_>>(), limits) {
            Ok(text) if text.is_empty() => write!(out, "={id}\n\n")?,
            Ok(text) => write!(out, "={id} {text}\n\n")?,
            Err(text) => write!(out, "?{id} {}\n\n", printable(&text))?,
        }
        Ok(if name == "quit" { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}

impl<'a> Gtp<'a> {
    pub(super) fn new(name: &'a str, version: &'a str, player: &'a mut dyn Player) -> Self {
        Self {
            name,
            version,
            player,
            game: Game::default(),
            undo_points: Vec::new(),
            komi: 0.0,
            time_control: None,
            clocks: [None; 2],
            is_gogui: false,
        }
    }

    fn execute(&mut self, name: &str, arguments: &[&str], limits: Limits) -> Reply {
        match (name, arguments) {
            ("protocol_version", []) => return Ok("2".into()),
            ("name", []) => return Ok(self.name.into()),
            ("version", []) => return Ok(self.version.into()),
            ("known_command", [name]) => return Ok(is_known(name).to_string()),
            ("list_commands", []) => {
                return Ok([&COMMANDS[..], &gogui::COMMANDS].concat().join("\n"));
            }
            ("list_games", []) => return Ok("Othello".into()),
            ("genmove", [color]) => return self.generate(parse_color(color)?, limits, true),
            ("reg_genmove", [color]) => return self.generate(parse_color(color)?, limits, false),
            ("final_score", []) => return self.final_score(),
            ("showboard", []) => return Ok(format!("\n{}", self.game.position().diagram())),
            (_, []) if gogui::COMMANDS.contains(&name) => {
                self.is_gogui = true;
                return gogui::answer(name, &self.game);
            }

            ("set_game", [game])
                if ["othello", "reversi"].contains(&&*game.to_ascii_lowercase()) => {}
            ("set_game", [_, ..]) => return Err("unsupported game".into()),
            ("boardsize", [side]) => {
                let size =
                    BoardSize::new(side.parse().or(Err(SYNTAX))?).or(Err("unacceptable size"))?;
                self.start(Game::new(size, Opening::Modern));
            }
            ("clear_board", []) => self.start(Game::new(self.game.size(), Opening::Modern)),
            ("grhino-setup_board", [_, ..]) => {
                let cells = arguments.join(" ");
                let position = cells.parse::<Position>().or_else(|_| format!("{cells} X").parse());
                self.start(Game::from_position(position.or(Err(SYNTAX))?));
            }
            ("komi", [komi]) => {
                self.komi = komi.parse().ok().filter(|komi: &f64| komi.is_finite()).ok_or(SYNTAX)?
            }
            ("play", [color, m]) => {
                let m = m.parse().or(Err(SYNTAX))?;
                self.play(
                    parse_color(color)?,
                    if self.skips_i() { gogui::from_gogui(m) } else { m },
                )?;
            }
            ("undo", []) => {
                let moves = self.undo_points.pop().ok_or("cannot undo")?;
                while self.game.moves().len() > moves && self.game.undo().is_some() {}
            }
            ("time_settings", [main, period, moves]) => {
                self.time_control = time::parse_settings(main, period, moves).ok_or(SYNTAX)?;
                self.clocks = [self.time_control; 2];
            }
            ("time_left", [color, left, moves]) => {
                let clock = time::parse_left(left, moves, self.time_control).ok_or(SYNTAX)?;
                self.clocks[parse_color(color)? as usize] = Some(clock);
            }
            ("quit" | "gogui-interrupt", _) => {}
            _ if is_known(name) => return Err(SYNTAX.into()),
            _ => return Err("unknown command".into()),
        }
        Ok(String::new())
    }

    fn skips_i(&self) -> bool {
        self.is_gogui && gogui::can_name(&self.game)
    }

    fn start(&mut self, game: Game) {
        (self.game, self.undo_points, self.clocks) = (game, Vec::new(), [self.time_control; 2]);
    }

    /// The game with `color` to move, after the other side's forced pass if that was left out.
    fn with_turn(&self, color: Color) -> Option<Game> {
        let mut game = self.game.clone();
        (game.to_move()? == color || game.play(Move::Pass).is_ok()).then_some(game)
    }

    fn play(&mut self, color: Color, m: Move) -> Result<(), String> {
        let game = match self.with_turn(color) {
            // Controllers that pass explicitly close a game with two passes.
            None if m == Move::Pass && self.game.to_move().is_none() => self.game.clone(),
            None => return Err("illegal move".into()),
            Some(mut game) => game.play(m).map(|()| game).or(Err("illegal move"))?,
        };
        self.undo_points.push(std::mem::replace(&mut self.game, game).moves().len());
        Ok(())
    }

    fn generate(&mut self, color: Color, mut limits: Limits, and_play: bool) -> Reply {
        // Like GRhino, pass when it is not this side's turn, and change nothing.
        let Some(game) = self.with_turn(color) else { return Ok("pass".into()) };
        let (clock, began) = (&mut self.clocks[color as usize], Instant::now());
        if let Some(clock) = *clock {
            limits = limits.with_clock(time::for_thinking(clock, &game.position()));
        }
        let m = self.player.choose(&game, &limits).map_err(|error| error.to_string())?.best_move();
        if and_play {
            // Not every controller sends `time_left`.
            *clock = clock.map(|clock| time::after_search(clock, began.elapsed()));
            self.play(color, m)?;
        }
        Ok(if self.skips_i() { gogui::to_gogui(m) } else { m }.to_string())
    }

    fn final_score(&self) -> Reply {
        let outcome = self.game.outcome().ok_or("cannot score")?;
        Ok(match f64::from(outcome.score(Color::Black, Scoring::EmptiesToWinner)) - self.komi {
            0.0 => "0".into(),
            lead if lead > 0.0 => format!("B+{lead}"),
            lead => format!("W+{}", -lead),
        })
    }
}

fn is_known(name: &str) -> bool {
    COMMANDS.contains(&name) || gogui::COMMANDS.contains(&name)
}

fn parse_color(text: &str) -> Result<Color, &'static str> {
    match text {
        "b" | "B" => Ok(Color::Black),
        "w" | "W" => Ok(Color::White),
        _ => text.parse().or(Err(SYNTAX)),
    }
}
