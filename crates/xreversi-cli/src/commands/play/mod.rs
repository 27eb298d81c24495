//! `xreversi play`: seating the players.

mod console;
mod plain;
mod screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use xreversi_core::{Color, Election, Game, Handicap, Opening, Seat, Toss};

use crate::input::Input;
use crate::players::{NAMES, Participant, Thinking};
use crate::shared::Shared;
use console::Console;
use plain::{PlainGame, Side};

#[derive(clap::Args)]
pub struct Play {
    /// A game to go on with
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub table: Table,
}

/// The options that also work with no command.
#[derive(clap::Args)]
pub struct Table {
    #[arg(long, visible_alias = "blue", value_name = "PLAYER")]
    #[arg(help = format!("Who moves first: human, {NAMES} [default: human]"))]
    black: Option<Participant>,
    /// Who moves second [default: level:4]
    #[arg(long, visible_alias = "yellow", value_name = "PLAYER")]
    white: Option<Participant>,
    /// Play line by line, as is done when there is no terminal
    #[arg(long)]
    plain: bool,
    /// Play on the VT-100 display of 1983, where the letter is the row
    #[arg(long, conflicts_with_all = ["plain", "json"])]
    vt100: bool,
    #[command(flatten)]
    thinking: Thinking,
}

impl Play {
    pub fn run(self, shared: &Shared) -> Result<()> {
        let input = Input::new(&self.files, shared);
        let has_screen = io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
        if self.table.vt100 || has_screen && !self.table.plain && !shared.json {
            return screen::play(&self.table, &input, shared);
        }
        let (mut game, seed) = (input.single()?.game, shared.seed());
        let mut console = Console::new(shared.json);
        let mut sides = self.table.sides(shared)?;

        if !input.is_given() && game.opening() != Some(Opening::Modern) {
            let Some(toss) = toss(&game, seed, &sides, &mut console)? else { return Ok(()) };
            if toss.first_mover() == Seat::Two {
                sides.reverse();
                let follow =
                    |given: Handicap| Handicap::must_win_by(!given.stronger(), given.margin());
                game.set_handicap(game.handicap().map(follow))?;
            }
        }
        let mut plain = PlainGame::new(game, sides, console, self.table.thinking.limits());
        let result = plain.run();
        if shared.json {
            shared.report(|| super::show::to_json(plain.game()), String::new)?;
        }
        result
    }
}

impl Table {
    /// Black and white, until a toss says otherwise.
    fn sides(&self, shared: &Shared) -> Result<[Side; 2]> {
        let (resources, seed) = (self.thinking.resources(shared)?, shared.seed());
        let black = self.black.clone().unwrap_or(Participant::Human);
        let white = self.white.clone().map_or_else(|| "level:4".parse(), Ok)?;
        let alike = match (&black, &white) {
            (Participant::Human, Participant::Human) => true,
            (Participant::Computer(a), Participant::Computer(b)) => a.to_string() == b.to_string(),
            _ => false,
        };
        let side = |number: u64| -> Result<Side> {
            let (name, player) = match if number == 1 { &black } else { &white } {
                Participant::Human => ("human".into(), None),
                Participant::Computer(computer) => {
                    (computer.to_string(), Some(computer.start(resources, seed ^ number)?))
                }
            };
            Ok(Side { name: if alike { format!("{name} {number}") } else { name }, player })
        };
        Ok([side(1)?, side(2)?])
    }
}

/// Tosses, and asks a person who wins to elect, unless the opening is simulated. `None` if they
/// leave instead.
fn toss(game: &Game, seed: u64, sides: &[Side; 2], console: &mut Console) -> Result<Option<Toss>> {
    let simulated = game.opening().and_then(Opening::toss);
    let mut toss = simulated.unwrap_or(Toss::random(seed));
    let winner = &sides[usize::from(toss.winner() == Seat::Two)];
    console.say(format_args!("The toss is won by {}.", winner.name))?;
    while simulated.is_none() && winner.player.is_none() {
        let election = match console.ask("Go first or second?")?.as_deref() {
            None | Some("quit" | "q") => return Ok(None),
            Some("first" | "f" | "1") => Election::First,
            Some("second" | "s" | "2") => Election::Second,
            Some(_) => {
                console.say("Type first or second.")?;
                continue;
            }
        };
        toss = Toss::new(toss.winner(), election);
        break;
    }
    let place = if toss.color_of(toss.winner()) == Color::Black { "first" } else { "second" };
    console.say(format_args!("{} elects to go {place}.", winner.name))?;
    if simulated.is_some() {
        let placements: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
        console.say(format_args!("The placements are {}.", placements.join(" ")))?;
    }
    Ok(Some(toss))
}
