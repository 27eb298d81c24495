//! The GUI's side of NBoard's protocol.

use xreversi_ai::{Choice, Limits};
use xreversi_core::{Game, Move};
use xreversi_formats::{Format, Record, Writer};

use crate::client::driver::Driver;
use crate::client::error::EngineError;
use crate::client::process::Process;
use crate::client::warning::Warning;
use crate::lines::split_word;

/// The depth to set if the limits have none. NBoard always sets one, so engines have no default
/// that can be relied on.
const DEFAULT_DEPTH: u32 = 6;

#[derive(Default)]
pub(super) struct Nboard {
    /// The depth that the engine was last given, or `None` before the handshake.
    depth: Option<u32>,
    pings: u64,
}

impl Nboard {
    fn set_depth(&mut self, process: &Process, limits: &Limits) -> u32 {
        let depth = limits.depth().unwrap_or(DEFAULT_DEPTH).max(1);
        if self.depth.replace(depth) != Some(depth) {
            process.send(&format!("set depth {depth}"));
        }
        depth
    }

    fn next_ping(&mut self) -> String {
        self.pings += 1;
        format!("ping {}", self.pings)
    }

    fn is_last_pong(&self, line: &str) -> bool {
        split_word(line) == ("pong", &self.pings.to_string())
    }

    /// Passes over whatever the engine says about earlier commands.
    fn synchronize(&mut self, process: &mut Process) -> Result<(), EngineError> {
        process.send(&self.next_ping());
        while !self.is_last_pong(&process.receive()?) {}
        Ok(())
    }
}

impl Driver for Nboard {
    fn handshake(&mut self, process: &mut Process, limits: &Limits) -> Result<(), EngineError> {
        if self.depth.is_none() {
            process.send("nboard 2");
        }
        self.set_depth(process, limits);
        self.synchronize(process)
    }

    fn request_move(
        &mut self,
        process: &mut Process,
        game: &Game,
        limits: &Limits,
    ) -> Result<Choice, EngineError> {
        let (depth, mut ggf) = (self.set_depth(process, limits), to_ggf(game));
        // The moves carry no times, so the time of the game is the time left.
        if let Some(clock) = limits.clock() {
            // NTest reads no fractions of a second, and a time of 0 would mean no clock.
            let seconds = [clock.left().as_secs().max(1), clock.increment().as_secs()];
            let [left, increment] = seconds.map(|all| format!("{}:{:02}", all / 60, all % 60));
            ggf = ggf.replacen("TY[", &format!("TI[{left}/{increment}]TY["), 1);
        }
        process.send(&format!("set game {ggf}"));
        self.synchronize(process)?;

        process.send("go");
        process.hurry_with(self.next_ping());
        let mut answer = String::new();
        while !answer.starts_with("===") {
            answer = process.receive()?;
            // An engine need not give a move for a search that a ping has stopped.
            if limits.is_stopped() && self.is_last_pong(&answer) {
                return Err(EngineError::Stopped);
            }
        }
        // `=== F5/1.50/2.3`, or with blanks, as Edax has it. NTest gives a draw two scores.
        let mut fields = answer[3..].trim().split(['/', ' ', ',']);
        let m = fields.next().and_then(|m| m.parse().ok());
        let score = fields
            .next()
            .and_then(|score| score.parse().ok())
            .filter(|score: &f64| score.is_finite());
        match (m.map(Choice::new), score) {
            (Some(choice), Some(score)) => Ok(choice.with_estimated_score(score).with_depth(depth)),
            (Some(choice), None) => Ok(choice),
            (None, _) => Err(EngineError::Answer { command: "go".into(), answer }),
        }
    }

    fn unmet(&self, limits: &Limits) -> Vec<Warning> {
        let lacking =
            [limits.time().map(|_| "the time for a move"), limits.nodes().map(|_| "nodes")];
        lacking
            .into_iter()
            .flatten()
            .map(|limit| Warning::NoSuchLimit("NBoard's protocol", limit))
            .collect()
    }
}

/// The game after any placements, and with nothing that would need a private property.
fn to_ggf(game: &Game) -> String {
    // Edax before 4.6 overlooks a pass at the end, so then it gets just the position.
    let ends_in_pass = game.moves().last() == Some(&Move::Pass);
    let mut history =
        game.history().skip_while(|(position, _)| ends_in_pass || position.in_opening()).peekable();
    let mut plain =
        Game::from_position(history.peek().map_or(game.position(), |&(start, _)| start));
    let mut writer = Writer::new(Vec::new(), Format::Ggf);
    // Neither can fail: the moves were legal before, and GGF holds any game.
    let _ = history.try_for_each(|(_, m)| plain.play(m));
    let _ = writer.write(&Record::new(plain));
    String::from_utf8_lossy(&writer.into_inner()).trim().into()
}
