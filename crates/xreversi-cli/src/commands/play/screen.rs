//! A game on the whole screen, or on the VT-100 display.

use anyhow::{Context, Result};
use xreversi_ai::{BookSource, Participant, PlayerSpec};
use xreversi_core::Color;
use xreversi_formats::Record;
use xreversi_tui::TerminalGame;

use super::options::Options;
use crate::input::Input;
use crate::players::{self, EngineHandle};
use crate::shared::Shared;
use crate::{interrupt, output};

/// Only the options that were given override what the game remembers.
pub fn play(options: &Options, input: &Input, shared: &Shared) -> Result<()> {
    let mut start = TerminalGame::new(shared.seed()).limits(options.thinking.limits());
    let allowance = options.allowance(shared)?;
    let with_game = |start: TerminalGame, record: Record| {
        allowance.check_book(record.size()).map(|()| start.game(record))
    };
    if input.is_given() && options.vt100 {
        start = with_game(start, input.single()?)?;
    } else if input.is_given() {
        let games = input.collection()?;
        start = match games.summaries() {
            [only] => with_game(start, games.record(only.index).context("the game is lost")?)?,
            _ => start.collection(games),
        };
    } else {
        if let Some(BookSource::Own(book)) = &allowance.resources.book {
            start = start.size(book.size());
        }
        if let Some(size) = shared.size {
            // Refuses a handicap that the board is too small for.
            input.single()?;
            allowance.check_book(size)?;
            start = start.size(size);
        }
        if let Some(opening) = shared.opening() {
            start = start.opening(opening);
        }
        if let Some(handicap) = shared.handicap() {
            start = start.handicap(handicap);
        }
    }
    let mut engines = Vec::new();
    if let Some(book) = &allowance.resources.book {
        start = start.book(book.clone());
    }
    for (color, participant) in Color::ALL.into_iter().zip([&options.black, &options.white]) {
        match participant {
            None => {}
            Some(Participant::Person) => start = start.person(color),
            Some(computer) => {
                let computer = players::computer(&computer.to_string())?;
                // The others take the threads and the table that the options give.
                start = match PlayerSpec::opponents().find(|spec| computer.spec() == Some(spec)) {
                    Some(spec) => start.computer(color, &spec.to_string(), spec),
                    None => {
                        let mut player = allowance.start(&computer, shared.seed())?;
                        if computer.spec().is_none() {
                            let engine = EngineHandle::new(player);
                            engines.push(engine.clone());
                            player = Box::new(engine);
                        }
                        start.computer(color, &computer.to_string(), player)
                    }
                };
            }
        }
    }
    interrupt::clean_up_first();
    let played = if options.vt100 { start.play_vt100() } else { start.play() };
    if played.is_err() {
        // Nothing has told them to stop thinking.
        xreversi_protocol::kill_engines();
    }
    // They may take a while over their books, so this waits until the terminal is given back.
    engines.into_iter().for_each(EngineHandle::end);
    let game = played?.game();
    if game.placements() == 0 { Ok(()) } else { output::print(format!("Moves: {game}")) }
}
