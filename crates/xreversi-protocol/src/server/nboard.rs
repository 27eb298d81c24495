//! The engine's side of NBoard's protocol.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use xreversi_ai::{Choice, Limits, Player};
use xreversi_core::{Color, Game, Move};
use xreversi_formats::{Record, printable};

use super::Responder;
use super::clock::{Clock, seconds};
use crate::lines::{LONGEST_LINE, split_word};

type Failure = Box<dyn std::error::Error>;

pub(super) struct Nboard<'a> {
    player: &'a mut dyn Player,
    /// `None` after a game that could not be read, so that the old one is not taken for it.
    game: Option<Game>,
    depth: Option<u32>,
    /// Black's and white's.
    clocks: [Option<Clock>; 2],
}

impl Responder for Nboard<'_> {
    fn interrupts(line: &str) -> bool {
        split_word(line).0 == "ping"
    }

    fn answer(
        &mut self,
        line: Option<&str>,
        limits: Limits,
        out: &mut dyn Write,
    ) -> io::Result<ControlFlow<()>> {
        let reply = match line.map(split_word) {
            Some(("quit", _)) => return Ok(ControlFlow::Break(())),
            Some((command, arguments)) => self.execute(command, arguments, limits),
            None => Err(format!("a line is longer than the limit of {LONGEST_LINE} bytes").into()),
        };
        // The protocol has no errors, but the status line is in front of the user.
        let lines = reply.unwrap_or_else(|error| vec![format!("status error: {error}")]);
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        Ok(ControlFlow::Continue(()))
    }
}

impl<'a> Nboard<'a> {
    pub(super) fn new(player: &'a mut dyn Player) -> Self {
        Self { player, game: Some(Game::default()), depth: None, clocks: [None; 2] }
    }

    fn execute(
        &mut self,
        command: &str,
        arguments: &str,
        limits: Limits,
    ) -> Result<Vec<String>, Failure> {
        let depth = self.depth.into_iter().chain(limits.depth()).min();
        let limits = depth.map_or(limits.clone(), |depth| limits.with_depth(depth));
        Ok(match (command, split_word(arguments)) {
            ("ping", _) => vec![format!("pong {arguments}")],
            ("learn", _) => vec!["learned".into()],
            ("go", _) => self.go(limits)?,
            ("hint", (count, _)) => self.hint(count.parse().unwrap_or(1), &limits)?,
            ("set", ("depth", depth)) => {
                self.depth = Some(depth.parse().map_err(|_| "the depth is not a whole number")?);
                vec!["set myname XReversi".into()]
            }
            ("set", ("game", ggf)) => self.set_game(ggf).map(|()| Vec::new())?,
            ("move", _) => self.play(arguments).map(|()| Vec::new())?,
            _ => Vec::new(),
        })
    }

    fn set_game(&mut self, ggf: &str) -> Result<(), Failure> {
        (self.game, self.clocks) = (None, [None; 2]);
        self.game = Some(ggf.parse::<Record>()?.game);
        // A record keeps no clocks, so they are picked out of the text.
        for (name, value) in ggf.split(']').filter_map(|item| item.split_once('[')) {
            match name.trim() {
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

    fn play(&mut self, text: &str) -> Result<(), Failure> {
        let game = self.game.as_mut().ok_or(NO_GAME)?;
        game.play_implying_pass(text.split(['/', ' ']).next().unwrap_or(text).parse()?)?;
        let color = !game.position().to_move();
        self.charge(color, text);
        Ok(())
    }

    /// Takes the time of `move/eval/seconds` off the clock.
    fn charge(&mut self, color: Color, m: &str) {
        let used = m.split('/').nth(2).and_then(seconds).unwrap_or_default();
        if let Some(clock) = &mut self.clocks[color as usize] {
            clock.left = clock.left.saturating_add(clock.per_move).saturating_sub(used);
        }
    }

    fn go(&mut self, limits: Limits) -> Result<Vec<String>, Failure> {
        let (game, began) = (self.game.as_ref().ok_or(NO_GAME)?, Instant::now());
        let Some(color) = game.to_move() else { return Ok(vec!["=== PA".into()]) };
        let clock = self.clocks[color as usize];
        let limits = clock.map_or(limits.clone(), |clock| clock.limit(limits, &game.position()));
        let choice = self.player.choose(game, &limits)?;
        let (name, seconds) = (name(choice.best_move()), began.elapsed().as_secs_f64());
        // A score without look-ahead is not in discs, and would end up in the GUI's record.
        Ok(match choice.score().filter(|_| choice.depth() > 0 || choice.is_exact()) {
            Some(score) => vec![
                format!("nodestats {} {seconds:.3}", choice.nodes()),
                format!("=== {name}/{score:.2}/{seconds:.3}"),
            ],
            None => vec![format!("=== {name}")],
        })
    }

    fn hint(&mut self, count: usize, limits: &Limits) -> Result<Vec<String>, Failure> {
        let choices = self.player.rank(self.game.as_ref().ok_or(NO_GAME)?, limits)?;
        let line = |choice: &Choice| {
            let depth = if choice.is_exact() { "100%".into() } else { choice.depth().to_string() };
            format!(
                "search {} {:.2} 0 {depth}",
                name(choice.best_move()),
                choice.score().unwrap_or(0.0)
            )
        };
        Ok(choices.iter().take(count.max(1)).map(line).collect())
    }
}

const NO_GAME: &str = "there is no game, since the last one could not be read";

fn name(m: Move) -> String {
    m.square().map_or("PA".into(), |square| square.to_string().to_ascii_uppercase())
}

/// `main/increment/extension`, each as `[[h:]m:]s`. No time at all means no clock.
fn parse_clock(text: &str) -> Option<Clock> {
    let time = |part: &str| {
        let digits = part.split(',').next().unwrap_or(part).split(':').take(3);
        digits.fold(Duration::ZERO, |sum, digits| sum * 60 + seconds(digits).unwrap_or_default())
    };
    let mut parts = text.split('/').map(time);
    let clock =
        Clock { left: parts.next()?, moves: None, per_move: parts.next().unwrap_or_default() };
    (!(clock.left + clock.per_move).is_zero()).then_some(clock)
}
