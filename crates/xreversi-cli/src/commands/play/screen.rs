//! A game on the whole screen, or on the VT-100 display.

use anyhow::Result;
use xreversi_core::Color;
use xreversi_tui::TerminalGame;

use super::Table;
use crate::input::Input;
use crate::players::Participant;
use crate::shared::Shared;
use crate::{interrupt, output};

/// Only the options that were given override what the game remembers.
pub fn play(table: &Table, input: &Input, shared: &Shared) -> Result<()> {
    let mut start = TerminalGame::new(shared.seed()).limits(table.thinking.limits());
    if input.is_given() {
        start = start.game(input.single()?);
    } else {
        // Refuses a handicap that the board is too small for.
        shared.size.map(|_| input.single()).transpose()?;
        start = shared.size.into_iter().fold(start, TerminalGame::size);
        start = shared.opening().into_iter().fold(start, TerminalGame::opening);
        start = shared.handicap().into_iter().fold(start, TerminalGame::handicap);
    }
    for (color, participant) in Color::ALL.into_iter().zip([&table.black, &table.white]) {
        match participant {
            None => {}
            Some(Participant::Human) => start = start.person(color),
            Some(Participant::Computer(computer)) => {
                let name = computer.to_string();
                if !start.seat_from_menus(color, &name) {
                    start = start.computer(color, &name, table.thinking.start(computer, shared)?);
                }
            }
        }
    }
    interrupt::clean_up_first();
    let played = if table.vt100 { start.play_vt100() } else { start.play() };
    // One may still be thinking, on a thread that will not get to end it.
    xreversi_protocol::kill_engines();
    let game = played?.game;
    if game.placements() == 0 { Ok(()) } else { output::print(format!("Moves: {game}")) }
}
