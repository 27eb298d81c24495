//! What the formats of others have no place for, kept under private names in SGF, GGF and PGN.
//!
//! Other programs know nothing of the 1888 placements. So those go in a private property, and the
//! record proper starts from the position that they lead to. `docs/formats.md` has the layout.
//! Every later release must read what this one writes.

use xreversi_core::{Election, Game, Handicap, Move, Opening, Position, Seat, Toss};

use crate::error::{Fault, malformed};
use crate::number::{parse_time, seconds};
use crate::record::place::Place;
use crate::record::tree::NodeId;
use crate::record::{Record, date, says_something};
use crate::text::quoted;

/// The latest format. A game is saved in the earliest that holds it, so that a release which would
/// drop some of it refuses it, and no other does.
pub(super) const LATEST: u32 = 3;

pub(super) const VERSION: &str = "XRV";
pub(super) const PLACEMENTS: &str = "XRP";
pub(super) const CURSOR: &str = "XRB";
/// The date as the record gives it, where the format has a form of its own for dates.
pub(super) const DATE: &str = "XRD";
const OPENING: &str = "XRO";
const TOSS: &str = "XRT";
const HANDICAP: &str = "XRH";
const UNDONE: &str = "XRU";
const DEALT: &str = "XRN";
const CLOCKS: &str = "XRC";
pub(super) const NAMES: [&str; 10] =
    [VERSION, OPENING, PLACEMENTS, TOSS, HANDICAP, UNDONE, DATE, CURSOR, DEALT, CLOCKS];
/// The private properties that the first format has.
pub(super) const FIRST_NAMES: [&str; 7] =
    [VERSION, OPENING, PLACEMENTS, TOSS, HANDICAP, UNDONE, DATE];

const SEATS: [(Seat, &str); 2] = [(Seat::One, "one"), (Seat::Two, "two")];
const ELECTIONS: [(Election, &str); 2] = [(Election::First, "first"), (Election::Second, "second")];

pub(super) type Properties = Vec<(&'static str, String)>;

/// A record as other programs see it, and the private properties that make it whole.
pub(super) struct SplitRecord {
    /// The node after any placements, where the record proper starts.
    pub(super) base: NodeId,
    /// The position there.
    pub(super) start: Position,
    /// How many placements lead there, if the game has the opening of 1888.
    pub(super) placed: Option<usize>,
    /// All but the version, the date and the cursor.
    pub(super) properties: Properties,
}

impl SplitRecord {
    /// `game` is the record's main line.
    pub(super) fn of(record: &Record, game: &Game) -> Self {
        let opening = match game.opening() {
            Some(Opening::Modern) | None => None,
            Some(Opening::OriginalRandom { seed }) => Some(format!("original-random:{seed}")),
            Some(_) => Some("original".into()),
        };
        let placed = opening.is_some().then(|| game.moves().len().min(4));
        let placements = &game.moves()[..placed.unwrap_or(0)];
        let list = |moves: &[Move]| (!moves.is_empty()).then(|| list_moves(moves));
        let toss = |toss: Toss| {
            format!("{}:{}", SEATS[toss.winner() as usize].1, ELECTIONS[toss.election() as usize].1)
        };
        let values = [
            (OPENING, opening),
            (PLACEMENTS, list(placements)),
            (TOSS, record.toss.map(toss)),
            (HANDICAP, game.handicap().map(|it| format!("{}:{}", it.stronger(), it.margin()))),
            (UNDONE, list(game.undone())),
            (DEALT, (record.dealt > 0).then(|| record.dealt.to_string())),
            (CLOCKS, record.clocks.map(|both| both.map(|left| seconds(left, 0)).join(" "))),
        ];
        let properties = values.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let base = record.find(placements).unwrap_or(record.root());
        Self { base: base.id(), start: base.position(), placed, properties: properties.collect() }
    }

    /// The date in a format's own form, if it has one. Where that differs, the original becomes a
    /// private property.
    pub(super) fn convert_date(
        &mut self,
        date: String,
        converted: Option<String>,
    ) -> Option<String> {
        if converted.as_ref() != Some(&date) {
            self.properties.push((DATE, date));
        }
        converted
    }

    /// The version for GGF and PGN, which have private properties only when they need them.
    pub(super) fn version(&self, also_first: &[&str]) -> Option<u32> {
        let is_first = |name| FIRST_NAMES.contains(name) || also_first.contains(name);
        self.properties.iter().map(|(name, _)| if is_first(name) { 1 } else { LATEST }).max()
    }
}

/// Puts a record together. `value` looks a private property up. `read` adds all that follows
/// `start`, and gives the end of the main line.
pub(super) fn assemble(
    start: Position,
    value: impl Fn(&str) -> Option<String>,
    read: impl FnOnce(&mut Record, Place) -> Result<NodeId, Fault>,
) -> Result<Record, Fault> {
    let value = |name| value(name).map(|text| (name, text));
    parse(value(VERSION), |text| text.parse().ok())?.map_or(Ok(()), check_version)?;

    let mut game = match parse(value(OPENING), parse_opening)? {
        None => Game::from_position(start),
        Some(opening) => {
            let mut game = Game::new(start.size(), opening);
            let placements = parse(value(PLACEMENTS), parse_moves)?.unwrap_or_default();
            placements.iter().skip(game.moves().len()).try_for_each(|&m| game.play(m))?;
            if game.position() != start || game.moves() != placements {
                return Err(malformed!(
                    "the start does not follow from the opening in XRO and XRP"
                ));
            }
            game
        }
    };
    game.set_handicap(parse(value(HANDICAP), parse_handicap)?)?;
    let mut record = Record::new(game);
    record.toss = parse(value(TOSS), parse_toss)?.or(record.toss);
    record.clocks = parse(value(CLOCKS), |text| {
        let (black, white) = text.split_once(' ')?;
        Some([parse_time(black)?, parse_time(white)?])
    })?;
    let base = Place::end_of(&record);
    let end = read(&mut record, base)?;
    record.end_at(end);
    let original = value(DATE).map(|(_, text)| text).filter(|text| says_something(text));
    record.date = date::restored(record.date.take(), original);

    // Another program may have changed the moves and left these behind. Then they are just stale.
    let dealt = parse(value(DEALT), |text| text.parse().ok())?;
    let undone = parse(value(UNDONE), parse_moves)?;
    if dealt.is_some() || undone.is_some() {
        let (mut game, undone) = (record.game(), undone.unwrap_or_default());
        game.set_dealt(dealt.unwrap_or(0));
        let mut ahead = game.clone();
        let can_redo = undone.iter().all(|&m| ahead.play(m).is_ok())
            && undone.iter().all(|_| ahead.undo().is_some());
        record.set_game(if can_redo { &ahead } else { &game });
    }
    if let Some(line) = parse(value(CURSOR), parse_moves)?
        && let Some(node) = record.find(&line)
    {
        record.set_cursor(node.id());
    }
    Ok(record)
}

pub(super) fn check_version(version: u32) -> Result<(), Fault> {
    if version > LATEST {
        return Err(malformed!(
            "the game is saved in format {version}; this release reads up to {LATEST}"
        ));
    }
    Ok(())
}

pub(super) fn list_moves(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

pub(super) fn parse_moves(text: &str) -> Option<Vec<Move>> {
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
