//! The GUI's side of NBoard's protocol.

use xreversi_ai::{Choice, Limits};
use xreversi_core::Game;
use xreversi_formats::{Format, Record, Writer};

use crate::client::driver::Driver;
use crate::client::process::{EngineError, Process};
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
        let depth = limits.depth().unwrap_or(DEFAULT_DEPTH);
        if self.depth.replace(depth) != Some(depth) {
            process.send(&format!("set depth {depth}"));
        }
        depth
    }

    /// Passes over whatever the engine says about earlier commands.
    fn synchronize(&mut self, process: &Process) -> Result<(), EngineError> {
        self.pings += 1;
        process.send(&format!("ping {}", self.pings));
        while split_word(&process.receive()?) != ("pong", &self.pings.to_string()) {}
        Ok(())
    }
}

impl Driver for Nboard {
    fn handshake(&mut self, process: &mut Process, limits: &Limits) -> Result<(), EngineError> {
        process.send("nboard 2");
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
            ggf = ggf.replacen("TI[0]", &format!("TI[{left}/{increment}]"), 1);
        }
        process.send(&format!("set game {ggf}"));
        self.synchronize(process)?;

        process.send("go");
        let mut answer = String::new();
        while !answer.starts_with("===") {
            answer = process.receive()?;
        }
        // `=== F5/1.50/2.3`, or with blanks, as Edax has it. NTest gives a draw two scores.
        let mut fields = answer[3..].trim().split(['/', ' ', ',']);
        let m = fields.next().and_then(|m| m.parse().ok());
        let score = fields
            .next()
            .and_then(|score| score.parse().ok())
            .filter(|score: &f64| score.is_finite());
        match (m.map(Choice::new), score) {
            (Some(choice), Some(score)) => Ok(choice.with_score(score).with_depth(depth)),
            (Some(choice), None) => Ok(choice),
            (None, _) => Err(EngineError::Answer { command: "go".into(), answer }),
        }
    }
}

/// The game after any placements, and with nothing that would need a private property.
fn to_ggf(game: &Game) -> String {
    let mut history = game.history().skip_while(|(position, _)| position.in_opening()).peekable();
    let mut plain =
        Game::from_position(history.peek().map_or(game.position(), |&(start, _)| start));
    let mut writer = Writer::new(Vec::new(), Format::Ggf);
    // Neither can fail: the moves were legal before, and GGF holds any game.
    let _ = history.try_for_each(|(_, m)| plain.play(m));
    let _ = writer.write(&Record::new(plain));
    String::from_utf8_lossy(&writer.into_inner()).trim().into()
}
