//! The rounds of training for each size.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use xreversi_core::BoardSize;

/// The sizes that have weights of their own.
pub const SIDES: [usize; 5] = [6, 8, 10, 16, 20];

#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// How many such rounds there are in a row.
    pub times: usize,
    pub games: usize,
    /// How far each move is searched.
    pub depth: u32,
    /// With this many empty squares or fewer, it is solved instead.
    pub solved: usize,
    /// How many later plies a label takes in, on average. Long ones carry the result of the game
    /// back quickly while the weights know nothing; short ones are less noisy.
    pub horizon: f32,
    /// How many rounds' games are fitted, counting back from this one.
    pub window: usize,
    /// How many times the fit goes over them.
    pub passes: usize,
    /// The learning rate at the start of the fit.
    pub rate: f32,
}

impl FromStr for Round {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let [times, games, depth, solved, horizon, window, passes, rate] =
            text.split(',').collect::<Vec<_>>()[..]
        else {
            bail!("write times,games,depth,solved,horizon,window,passes,rate");
        };
        let round = Self {
            times: times.parse()?,
            games: games.parse()?,
            depth: depth.parse()?,
            solved: solved.parse()?,
            horizon: horizon.parse()?,
            window: window.parse()?,
            passes: passes.parse()?,
            rate: rate.parse()?,
        };
        ensure!(round.horizon >= 1.0, "the horizon is at least 1");
        Ok(round)
    }
}

/// The side whose weights a size starts from, if it has none. The others start from nothing.
pub fn teacher(size: BoardSize) -> Option<usize> {
    match size.side() {
        16 => Some(10),
        20 => Some(16),
        _ => None,
    }
}

pub fn rounds(size: BoardSize) -> Result<Vec<Round>> {
    let rows: &[&str] = match size.side() {
        6 => &[
            "3,5000,1,8,12,1,2,0.05",
            "2,20000,2,10,6,2,2,0.06",
            "1,80000,4,12,5,2,3,0.07",
            "6,20000,3,10,5,3,1,0.04",
        ],
        8 => &[
            "3,5000,1,8,16,1,2,0.05",
            "3,20000,2,10,8,2,2,0.05",
            "1,100000,3,12,6,1,3,0.06",
            "1,300000,4,12,6,2,3,0.06",
            "3,120000,6,14,4,3,2,0.025",
            "2,180000,6,14,4,5,2,0.025",
            "1,34000,8,14,4,1,1,0.01",
            "2,25000,6,14,4,2,1,0.008",
        ],
        // A round carries the result back by about its horizon, so long games need many rounds.
        10 => &[
            "4,3000,1,6,30,1,2,0.04",
            "3,10000,1,8,12,2,1,0.03",
            "3,20000,2,8,6,2,1,0.025",
            "20,3000,2,6,8,2,1,0.015",
            "8,6000,2,8,6,3,1,0.012",
            "8,4000,4,10,8,3,1,0.012",
        ],
        16 => &[
            "3,2000,1,6,16,2,1,0.02",
            "5,6000,1,8,8,2,1,0.02",
            "4,2500,2,6,4,2,1,0.008",
            "16,600,2,4,18,2,1,0.008",
            "12,700,2,4,8,2,1,0.006",
            "10,800,4,8,10,3,1,0.008",
        ],
        _ => &[
            "2,1500,1,6,8,2,1,0.015",
            "6,1500,2,6,5,2,1,0.01",
            "14,350,2,4,24,2,1,0.007",
            "10,400,2,4,10,2,1,0.005",
            "10,400,4,8,14,3,1,0.006",
        ],
    };
    rows.iter().map(|row| row.parse()).collect()
}
