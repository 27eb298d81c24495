//! What the formats of others have no place for, kept under private names in SGF, GGF and PGN.
//!
//! Other programs know nothing of the 1888 placements. So those go in a private property, and the
//! record proper starts from the position that they lead to. `docs/formats.md` has the layout.
//! Every later release must read what this one writes.

use xreversi_core::{Color, Election, Game, Handicap, Move, Opening, Position, Seat, Toss};

use crate::error::{Fault, malformed};
use crate::record::{Labels, Record};
use crate::text::quoted;

/// The format of a game that is one line of moves.
const PLAIN: u32 = 1;
/// The format of SGF with variations or comments, which a reader of the first would drop.
const ANNOTATED: u32 = 2;
pub(crate) const NAMES: [&str; 8] = ["XRV", "XRO", PLACEMENTS, "XRT", "XRH", "XRU", DATE, BOOKMARK];
pub(crate) const PLACEMENTS: &str = "XRP";
const BOOKMARK: &str = "XRB";
/// The date as the record gives it, where the format has a form of its own for dates.
pub(crate) const DATE: &str = "XRD";

const SEATS: [(Seat, &str); 2] = [(Seat::One, "one"), (Seat::Two, "two")];
const ELECTIONS: [(Election, &str); 2] = [(Election::First, "first"), (Election::Second, "second")];

/// A record taken apart for writing.
pub(crate) struct SplitRecord<'a> {
    /// The position after any placements.
    pub(crate) start: Position,
    /// The placements so far, if the game has the opening of 1888.
    pub(crate) placements: Option<&'a [Move]>,
    moves: &'a [Move],
    /// The private properties. The version comes first, and is alone in an ordinary game.
    pub(crate) extras: Vec<(&'static str, String)>,
}

impl<'a> SplitRecord<'a> {
    pub(crate) fn of(record: &'a Record) -> Self {
        let game = &record.game;
        let opening = match game.opening() {
            Some(Opening::Modern) | None => None,
            Some(Opening::OriginalRandom { seed }) => Some(format!("original-random:{seed}")),
            Some(_) => Some("original".into()),
        };
        let placed = if opening.is_some() { game.moves().len().min(4) } else { 0 };
        let (placements, moves) = game.moves().split_at(placed);
        let is_original = opening.is_some();
        let list = |moves: &[Move]| (!moves.is_empty()).then(|| list_moves(moves));
        let toss = |toss: Toss| {
            format!("{}:{}", SEATS[toss.winner() as usize].1, ELECTIONS[toss.election() as usize].1)
        };
        let values = [
            Some(PLAIN.to_string()),
            opening,
            list(placements),
            record.toss.map(toss),
            game.handicap()
                .map(|handicap| format!("{}:{}", handicap.stronger(), handicap.margin())),
            list(game.undone()),
        ];
        let extras = NAMES
            .into_iter()
            .zip(values)
            .filter_map(|(name, value)| Some((name, value?)))
            .collect();
        let start =
            placements.iter().fold(game.start(), |position, &m| position.after_unchecked(m));
        Self { start, placements: is_original.then_some(placements), moves, extras }
    }

    /// For a format that will hold the record's variations and comments.
    pub(crate) fn annotate(&mut self, record: &Record) {
        self.extras[0].1 = ANNOTATED.to_string();
        self.extras.extend(record.bookmark().map(|game| (BOOKMARK, list_moves(game.moves()))));
    }

    /// Puts the date among `texts` into the format's form, or drops it if it has none. Where that
    /// changes it, the original becomes a private property.
    pub(crate) fn convert_date(
        &mut self,
        texts: &mut Vec<(&'static str, String)>,
        labels: Labels,
        convert: impl Fn(&str) -> Option<String>,
    ) {
        let [_, _, label, ..] = labels;
        let Some(at) = texts.iter().position(|(name, _)| *name == label) else { return };
        let original = match convert(&texts[at].1) {
            Some(date) if date == texts[at].1 => return,
            Some(date) => std::mem::replace(&mut texts[at].1, date),
            None => texts.remove(at).1,
        };
        self.extras.push((DATE, original));
    }

    /// The private properties, or none if there is only the version.
    pub(crate) fn extras_if_needed(&self) -> &[(&'static str, String)] {
        if self.extras.len() > 1 { &self.extras } else { &[] }
    }

    /// The moves from [`start`](Self::start), passes included.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Color, Move)> {
        let first = self.start.to_move();
        [first, !first].into_iter().cycle().zip(self.moves.iter().copied())
    }
}

/// Puts a record together. `value` looks a private property up, and `play` plays the moves that
/// follow `start`.
pub(crate) fn assemble(
    start: Position,
    value: impl Fn(&str) -> Option<String>,
    play: impl FnOnce(&mut Record) -> Result<(), Fault>,
) -> Result<Record, Fault> {
    let [version, opening, placements, toss, handicap, undone, _, bookmark] =
        NAMES.map(|name| value(name).map(|text| (name, text)));
    parse(version, |text| text.parse().ok())?.map_or(Ok(()), check_version)?;

    let game = match parse(opening, parse_opening)? {
        None => Game::from_position(start),
        Some(opening) => {
            let (mut game, placements) =
                (Game::new(start.size(), opening), parse(placements, parse_moves)?);
            let placements = placements.unwrap_or_default();
            placements.iter().skip(game.moves().len()).try_for_each(|&m| game.play(m))?;
            if game.position() != start || game.moves() != placements {
                return Err(malformed!(
                    "the start does not follow from the opening in XRO and XRP"
                ));
            }
            game
        }
    };
    let mut record = Record::new(game);
    record.toss = parse(toss, parse_toss)?.or(record.toss);
    record.game.set_handicap(parse(handicap, parse_handicap)?)?;
    record.bookmark = parse(bookmark, parse_moves)?;
    play(&mut record)?;

    // Another program may have played on and left this property behind. Then it is just stale.
    if let Some(undone) = parse(undone, parse_moves)? {
        let mut ahead = record.game.clone();
        if undone.iter().all(|&m| ahead.play(m).is_ok())
            && undone.iter().all(|_| ahead.undo().is_some())
        {
            record.game = ahead;
        }
    }
    Ok(record)
}

pub(crate) fn check_version(version: u32) -> Result<(), Fault> {
    if version > ANNOTATED {
        return Err(malformed!(
            "the game is saved in format {version}; this release reads up to {ANNOTATED}"
        ));
    }
    Ok(())
}

pub(crate) fn list_moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

pub(crate) fn parse_moves(text: &str) -> Option<Vec<Move>> {
    text.split_whitespace().map(|m| m.parse().ok()).collect()
}

fn parse<T>(
    property: Option<(&str, String)>,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Fault> {
    let Some((name, text)) = property else { return Ok(None) };
    let value = read(&text.trim().to_ascii_lowercase());
    value.map(Some).ok_or_else(|| malformed!("{} is not a value for {name}", quoted(&text)))
}

fn parse_opening(text: &str) -> Option<Opening> {
    match text.split_once(':') {
        Some(("original-random", seed)) => {
            Some(Opening::OriginalRandom { seed: seed.parse().ok()? })
        }
        _ if text == "original" => Some(Opening::Original),
        _ => None,
    }
}

fn parse_toss(text: &str) -> Option<Toss> {
    let (winner, election) = text.split_once(':')?;
    let winner = SEATS.iter().find(|(_, name)| *name == winner)?.0;
    Some(Toss::new(winner, ELECTIONS.iter().find(|(_, name)| *name == election)?.0))
}

fn parse_handicap(text: &str) -> Option<Handicap> {
    let (stronger, margin) = text.split_once(':')?;
    Some(Handicap::must_win_by(stronger.parse().ok()?, margin.parse().ok()?))
}
