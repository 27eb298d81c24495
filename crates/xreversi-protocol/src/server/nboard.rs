//! The engine's side of NBoard's protocol.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use xreversi_ai::{Choice, Clock, Limits, Measure, Player};
use xreversi_core::{Color, Game, Move, Scoring};
use xreversi_formats::{Record, printable};

use crate::lines::{Line, parse_seconds, split_word};
use crate::server::command_loop::CommandHandler;

type BoxedError = Box<dyn std::error::Error>;
/// Sends a line at once.
type SendLine<'a> = &'a mut dyn FnMut(String);

pub(super) struct Nboard<'a> {
    name: &'a str,
    player: &'a mut dyn Player,
    /// `None` after a game that could not be read, so that the old one is not taken for it.
    game: Option<Game>,
    depth: Option<u32>,
    /// Black's clock and white's.
    clocks: [Option<Clock>; 2],
}

impl CommandHandler for Nboard<'_> {
    fn interrupts(line: &str) -> bool {
        split_word(line).0.eq_ignore_ascii_case("ping")
    }

    fn answer(
        &mut self,
        line: Line,
        limits: Limits,
        out: &mut dyn Write,
    ) -> io::Result<ControlFlow<()>> {
        let mut written = Ok(());
        let mut send = |line: String| {
            if written.is_ok() {
                written = writeln!(out, "{}", printable(&line)).and_then(|()| out.flush());
            }
        };
        let done = match line.as_deref().map(split_word) {
            Ok((_, rest)) if rest.contains('\r') => Err("a line must end in a line feed".into()),
            Ok((command, _)) if command.eq_ignore_ascii_case("quit") => {
                return Ok(ControlFlow::Break(()));
            }
            Ok((command, arguments)) => self.execute(command, arguments, limits, &mut send),
            Err(&too_long) => {
                // It can only have been a game.
                self.game = None;
                Err(too_long.into())
            }
        };
        // The protocol has no errors, but the status line is in front of the user.
        if let Err(error) = done {
            send(format!("status error: {error}"));
        }
        written.map(ControlFlow::Continue)
    }
}

impl<'a> Nboard<'a> {
    pub(super) fn new(name: &'a str, player: &'a mut dyn Player) -> Self {
        Self { name, player, game: Some(Game::default()), depth: None, clocks: [None; 2] }
    }

    fn execute(
        &mut self,
        command: &str,
        arguments: &str,
        limits: Limits,
        send: SendLine,
    ) -> Result<(), BoxedError> {
        let (first, rest) = split_word(arguments);
        match (&*command.to_ascii_lowercase(), &*first.to_ascii_lowercase()) {
            ("ping", _) => send(format!("pong {arguments}")),
            ("learn", _) => send("learned".into()),
            ("go", _) => self.go(&limits, send)?,
            ("hint", count) => self.hint(count.parse().unwrap_or(1), &limits, send)?,
            ("analyze", _) => self.analyze(&limits, send)?,
            ("set", "depth") => {
                self.depth = Some(rest.parse().map_err(|_| "the depth is not a whole number")?);
                send(format!("set myname {}", self.name));
            }
            ("set", "game") => self.set_game(rest)?,
            ("move", _) => self.play(arguments)?,
            // Unknown commands are to be ignored, but these would all be, without a word.
            _ if command.contains('\0') => {
                return Err("commands must be in UTF-8, not UTF-16".into());
            }
            _ => {}
        }
        Ok(())
    }

    fn set_game(&mut self, ggf: &str) -> Result<(), BoxedError> {
        (self.game, self.clocks) = (None, [None; 2]);
        self.game = Some(ggf.parse::<Record>()?.game());
        // GGS may give each side its own clock, with options, which a record keeps only as text.
        for (name, value) in ggf.split(']').filter_map(|item| item.split_once('[')) {
            match &*name.trim().to_ascii_uppercase() {
                "TI" => self.clocks = [parse_clock(value); 2],
                "TB" => self.clocks[0] = parse_clock(value),
                "TW" => self.clocks[1] = parse_clock(value),
                "B" => self.charge(Color::Black, value),
                "W" => self.charge(Color::White, value),
                _ => {}
            }
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), BoxedError> {
        let game = self.game.as_mut().ok_or(NO_GAME)?;
        game.play_implying_pass(text.split(['/', ' ']).next().unwrap_or(text).parse()?)?;
        let color = !game.position().to_move();
        self.charge(color, text);
        Ok(())
    }

    /// Takes the time of `move/eval/seconds` off the clock.
    fn charge(&mut self, color: Color, m: &str) {
        let used = m.split('/').nth(2).and_then(parse_seconds).unwrap_or_default();
        let clock = &mut self.clocks[color as usize];
        *clock = clock.map(|clock| clock.after_move(used));
    }

    /// `limits` with the GUI's depth, which is for the midgame: an ending that takes about as
    /// long is searched to the end.
    fn limits_for(&self, game: &Game, limits: &Limits) -> Limits {
        let empties = game.position().empty_squares().len() as u32;
        let reach = |depth: u32| depth.saturating_add(depth.min(10));
        let Some(depth) = self.depth.map(|depth| depth.max(1)) else { return limits.clone() };
        let depth = if empties <= reach(depth) { reach(depth) } else { depth };
        limits.within(&Limits::none().with_depth(depth))
    }

    fn go(&mut self, limits: &Limits, send: SendLine) -> Result<(), BoxedError> {
        let (game, began) = (self.game.as_ref().ok_or(NO_GAME)?, Instant::now());
        let Some(color) = game.to_move() else {
            send("=== PA".into());
            return Ok(());
        };
        let mut limits = self.limits_for(game, limits);
        if let Some(clock) = self.clocks[color as usize] {
            limits = limits.with_clock(clock);
        }
        let choice =
            self.player.choose_watching(game, &limits, &mut |so_far| send(hint_line(so_far)))?;
        if choice.is_from_book() {
            send(hint_line(&choice));
        }
        let (name, seconds) = (move_name(choice.best_move()), began.elapsed().as_secs_f64());
        match disc_score(&choice) {
            Some(score) => {
                send(format!("nodestats {} {seconds:.3}", choice.nodes()));
                send(format!("=== {name}/{score:.2}/{seconds:.3}"));
            }
            None => send(format!("=== {name}")),
        }
        Ok(())
    }

    fn hint(&mut self, count: usize, limits: &Limits, send: SendLine) -> Result<(), BoxedError> {
        let game = self.game.as_ref().ok_or(NO_GAME)?;
        let (limits, moves, mut scores) =
            (self.limits_for(game, limits), game.position().legal_moves().len(), HashMap::new());
        // The GUI shows every move that it is told of, so it hears only of those near the top.
        let choices = self.player.rank_watching(game, &limits, &mut |so_far| {
            scores.insert(so_far.best_move(), so_far.score());
            let better = scores.values().filter(|&&score| score > so_far.score()).count();
            if scores.len() == moves && so_far.depth() > 1 && better < count {
                send(hint_line(so_far));
            }
        })?;
        choices.iter().take(count.max(1)).map(hint_line).for_each(send);
        Ok(())
    }

    /// Scores each position from the end backwards, so that the quick, exact scores come first.
    fn analyze(&mut self, limits: &Limits, send: SendLine) -> Result<(), BoxedError> {
        let mut game = self.game.clone().ok_or(NO_GAME)?;
        while !limits.is_stopped() {
            let score = match game.to_move() {
                None => Some(game.position().score(Scoring::EmptiesToWinner).into()),
                Some(_) => disc_score(&self.player.choose(&game, &self.limits_for(&game, limits))?),
            };
            if let Some(score) = score.filter(|_| !limits.is_stopped()) {
                send(format!("analysis {} {score:.2}", game.moves().len()));
            }
            if game.undo().is_none() {
                break;
            }
        }
        Ok(())
    }
}

/// The score if it is in discs. No other may end up in the GUI's record.
fn disc_score(choice: &Choice) -> Option<f64> {
    choice.score().filter(|_| choice.measure() == Measure::Discs)
}

fn hint_line(choice: &Choice) -> String {
    let line: Vec<_> = choice.line().iter().copied().map(move_name).collect();
    let depth = if choice.is_exact() { "100%".into() } else { choice.depth().to_string() };
    let source = if choice.is_from_book() { "book" } else { "search" };
    format!("{source} {} {:.2} 0 {depth}", line.join("-"), choice.score().unwrap_or(0.0))
}

const NO_GAME: &str = "there is no game, since the last one could not be read";

fn move_name(m: Move) -> String {
    m.square().map_or("PA".into(), |square| square.to_string().to_ascii_uppercase())
}

/// Reads `main/increment/extension`, each as `[[h:]m:]s`. No time at all means no clock.
fn parse_clock(text: &str) -> Option<Clock> {
    let time = |part: &str| {
        let digits = part.split(',').next().unwrap_or(part).split(':').take(3);
        digits.fold(Duration::ZERO, |sum, digits| {
            sum * 60 + parse_seconds(digits).unwrap_or_default()
        })
    };
    let mut parts = text.split('/').map(time);
    let (left, increment) = (parts.next()?, parts.next().unwrap_or_default());
    (!(left + increment).is_zero()).then(|| Clock::new(left).with_increment(increment))
}
