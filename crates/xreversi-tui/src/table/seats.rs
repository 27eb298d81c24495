//! Who plays which colour, and starting a game.

use std::sync::{Arc, Mutex};

use xreversi_ai::{Greedy, Level, Player, Random, Rated};
use xreversi_core::{Color, Election, Game, Handicap, Opening, Seat, Toss};
use xreversi_formats::{Record, printable};

use super::{Question, Table};
use crate::settings::{OpeningKind, Who};

/// A job that was dropped may hold it a moment longer.
pub(super) type SharedPlayer = Arc<Mutex<dyn Player + Send>>;

/// A player that is not in the menus.
pub(crate) struct Guest {
    name: String,
    player: SharedPlayer,
}

impl Guest {
    pub(crate) fn new(name: &str, player: impl Player + Send + 'static) -> Self {
        Self { name: name.into(), player: Arc::new(Mutex::new(player)) }
    }
}

pub(super) fn kind_of(opening: Opening) -> OpeningKind {
    match opening {
        Opening::Original => OpeningKind::Original,
        Opening::OriginalRandom { .. } => OpeningKind::OriginalRandom,
        _ => OpeningKind::Modern,
    }
}

impl Table {
    pub(super) fn seat(&self, color: Color) -> usize {
        color as usize
            ^ usize::from(self.record.toss.is_some_and(|toss| toss.first_mover() == Seat::Two))
    }

    /// Turns a handicap by seat into one by colour, and back.
    pub(super) fn reseated(&self, handicap: Handicap) -> Handicap {
        Handicap::must_win_by(Color::ALL[self.seat(handicap.stronger())], handicap.margin())
    }

    pub(crate) fn who(&self, color: Color) -> Who {
        self.settings.players[self.seat(color)]
    }

    pub(crate) fn has_person(&self) -> bool {
        self.settings.players.contains(&Who::Person)
    }

    /// Whoever played this colour: in a game from elsewhere, whom its record names.
    pub(crate) fn name(&self, color: Color) -> String {
        match self.record.player(color).filter(|name| Who::from_name(name).is_none()) {
            Some(name) => printable(name).into(),
            None => self.name_of_seat(self.seat(color)),
        }
    }

    pub(super) fn name_of_seat(&self, seat: usize) -> String {
        let who = self.settings.players[seat];
        match who {
            Who::Person if self.settings.players[1 - seat] == who => format!("Player {}", seat + 1),
            Who::Person => "You".into(),
            Who::Random => "Random".into(),
            Who::Greedy => "Greedy".into(),
            Who::Rated => "Rated".into(),
            Who::Level(level) => format!("Level {level}"),
            Who::Guest(guest) => printable(&self.guests[guest].name).into(),
        }
    }

    /// Writes the present players into the record.
    pub(super) fn sign(&mut self) {
        let name = |color| match self.who(color) {
            Who::Guest(guest) => self.guests[guest].name.clone(),
            who => who.into(),
        };
        [self.record.black, self.record.white] = Color::ALL.map(name).map(Some);
    }

    /// The computer that plays this colour. Ours are made for each move, from a seed for it, so
    /// that taking a move back and making it again gets the same reply.
    pub(super) fn player(&self, color: Color) -> Option<SharedPlayer> {
        let seed = self.seed ^ (self.game().moves().len() as u64) << 48;
        Some(match self.who(color) {
            Who::Person => return None,
            Who::Random => Arc::new(Mutex::new(Random::new(seed))),
            Who::Greedy => Arc::new(Mutex::new(Greedy::new(seed))),
            Who::Rated => Arc::new(Mutex::new(Rated::new(seed))),
            Who::Level(level) => Arc::new(Mutex::new(Level::new(level, seed).ok()?)),
            Who::Guest(guest) => self.guests[guest].player.clone(),
        })
    }

    pub(super) fn new_game(&mut self) {
        let (seed, size) = (self.seed, self.settings.size);
        self.seed = seed.wrapping_add(1);
        let opening = match self.settings.opening {
            OpeningKind::Modern => Opening::Modern,
            OpeningKind::Original => Opening::Original,
            OpeningKind::OriginalRandom => Opening::OriginalRandom { seed },
        };
        self.replace_game(Record::new(Game::new(size, opening)));
        let toss = Toss::random(seed);
        let is_asked = self.settings.players[toss.winner() as usize] == Who::Person;
        match opening {
            Opening::Modern => self.take_seats(None),
            Opening::Original if is_asked => {
                self.questions.push_back(Question::Elect(toss.winner()))
            }
            _ => {
                self.take_seats(Some(toss));
                let story = self.story_of(toss);
                self.say(&story);
                self.questions
                    .extend(self.has_person().then_some(Question::Notice("The toss", story)));
            }
        }
    }

    pub(super) fn replace_game(&mut self, record: Record) {
        self.forget_position();
        (self.record, self.is_paused) = (record, false);
        self.review.clear();
    }

    pub(super) fn take_seats(&mut self, toss: Option<Toss>) {
        self.record.toss = toss;
        self.sign();
        let handicap = self.settings.handicap.map(|handicap| self.reseated(handicap));
        if let Err(error) = self.record.game.set_handicap(handicap) {
            self.questions.push_back(Question::Notice(
                "No handicap",
                format!("This game has none: {error}."),
            ));
        }
        self.save();
    }

    fn story_of(&self, toss: Toss) -> String {
        let (voice, winner) = (self.voice(), self.name_of_seat(toss.winner() as usize));
        let place = if toss.election() == Election::First { "first" } else { "second" };
        let color = voice.color(toss.color_of(toss.winner()));
        let story = format!("{winner} won the toss and chose to go {place}, as {color}.");
        let placements = self.game().moves().iter().filter_map(|m| Some(voice.square(m.square()?)));
        match placements.collect::<Vec<_>>().join(" ") {
            none if none.is_empty() => story,
            placements => format!("{story} The placements were {placements}."),
        }
    }
}
