//! Following one session, and saying what to write to the library that it shares with others.
//!
//! A game is written over the stored one only if that is still what this window last read or wrote.
//! Otherwise the two part, and this one gets a new id.

use xreversi_core::Move;
use xreversi_formats::Record;

use crate::arrival::{Arrival, ArrivalKind};
use crate::effect::Effect;
use crate::entry::{Card, Entry, TooLong, stamped};
use crate::saved::{SavedGame, is_worth_keeping};
use crate::stamp::{Stamp, digest, fingerprint};

/// What a front end is to look for in its storage, deleted or not, before a game is placed.
#[derive(Clone, Debug, PartialEq)]
pub enum Lookup {
    /// The game is new, so there is nothing to look for.
    Nothing,
    /// The entry with this id.
    Id(String),
    /// Any entry with this [fingerprint](Card::fingerprint).
    Fingerprint(String),
}

/// What a [`Lookup`] has found.
#[derive(Clone, Copy, Debug)]
pub enum Found<'a> {
    /// There is no such entry.
    Nothing,
    /// The entry is damaged or of a later release, and must stay as it is.
    Unreadable,
    /// The entry has this card.
    Card(&'a Card),
}

/// What a front end is to do after a [`Lookup`].
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// The library stays as it is.
    Nothing,
    /// Store this under its id, in place of any entry there, deleted or not.
    Write(Box<Entry>),
    /// The game on show has been deleted: call [`Session::drop_game`](crate::Session::drop_game).
    Deleted,
}

/// Keeps the games of one session in a library that other windows may be writing to.
///
/// [`follow`](Self::follow) every effect. Then, while there is a [`lookup`](Self::lookup), do it,
/// [`place`](Self::place) the game and carry that out, all under one lock or transaction.
///
/// ```
/// use xreversi_session::{Action, Found, Keeper, Placement, Session, Setup};
///
/// let (mut session, mut keeper) = (Session::new(Setup::new(7)), Keeper::new(1888));
/// session.act(Action::Play("f5".parse()?))?;
/// session.take_effects().iter().for_each(|effect| keeper.follow(effect));
///
/// assert!(keeper.lookup().is_some());
/// let Placement::Write(entry) = keeper.place(Found::Nothing, 1_800_000_000_000)? else { panic!() };
/// assert_eq!((entry.card.placements, keeper.lookup()), (1, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keeper {
    /// The game on show comes last. Those before it have yet to be written.
    games: Vec<Followed>,
    /// The first of them, as it was before it was last placed: its stamp, and whether it was settled.
    placed: Option<(Stamp, bool)>,
    /// Two windows must not make the same ids.
    seed: u64,
    has_own_copy: bool,
}

#[derive(Clone, Debug)]
struct Followed {
    stamp: Stamp,
    kind: ArrivalKind,
    /// The latest save, with its fingerprint.
    latest: Option<(SavedGame, String)>,
    /// The fingerprint that it came with from elsewhere. The library may have that game already.
    original: Option<String>,
    /// Whether the library may be behind it.
    is_due: bool,
    /// Whether it has been placed since it arrived.
    is_settled: bool,
}

impl Keeper {
    /// The seed must differ from that of every other window, so take it from the system's entropy.
    pub fn new(seed: u64) -> Self {
        Self { games: Vec::new(), placed: None, seed, has_own_copy: false }
    }

    /// Says that the game that is resumed is this window's own [copy](Self::copy), and not one that
    /// another window may still have on show.
    #[must_use]
    pub fn with_own_copy(self) -> Self {
        Self { has_own_copy: true, ..self }
    }

    /// Takes in an effect of the session. Most mean nothing to it.
    pub fn follow(&mut self, effect: &Effect) {
        match (effect, self.games.last_mut()) {
            (Effect::BeginGame(arrival), _) => {
                let Arrival { stamp, kind } = arrival.clone();
                self.games.push(Followed {
                    stamp,
                    kind,
                    latest: None,
                    original: None,
                    is_due: false,
                    is_settled: false,
                });
            }
            (Effect::SaveGame(saved), Some(game)) => game.take_save(saved, self.has_own_copy),
            _ => {}
        }
    }

    /// The game on show as a text for this window alone, which [`Setup::saved_game`] takes after a
    /// restart. Store it after each save and each placement.
    ///
    /// # Errors
    ///
    /// If it would be too long to read back. The last copy should then stay.
    ///
    /// [`Setup::saved_game`]: crate::Setup::saved_game
    pub fn copy(&self) -> Option<Result<String, TooLong>> {
        let game = self.games.last()?;
        Some(stamped(&game.latest.as_ref()?.0, &game.stamp))
    }

    /// Whether the game on show is a new one in which nothing has happened yet.
    pub fn is_blank(&self) -> bool {
        let unkept = self.games.last().filter(|game| game.stamp.id.is_none());
        unkept.and_then(|game| game.latest.as_ref()).is_some_and(|it| is_blank(&it.0.record))
    }

    /// Whether the game on show is in the library, or on its way there.
    pub fn is_kept(&self) -> bool {
        self.games.last().is_some_and(|game| game.stamp.id.is_some() || game.is_due)
    }

    /// Has the game on show looked up again if it is kept, which tells whether it has been deleted.
    pub fn refresh(&mut self) {
        if let Some(game) = self.games.last_mut().filter(|game| game.stamp.id.is_some()) {
            game.is_due = game.latest.is_some();
        }
    }

    /// What to look for next, if any game has yet to be placed.
    pub fn lookup(&mut self) -> Option<Lookup> {
        let done = self.games.iter().position(|game| game.is_due).unwrap_or(usize::MAX);
        self.games.drain(..done.min(self.games.len().saturating_sub(1)));
        self.placed = None;
        let game = self.games.first().filter(|game| game.is_due)?;
        Some(match (&game.stamp.id, &game.original) {
            (Some(id), _) => Lookup::Id(id.clone()),
            (None, Some(print)) => Lookup::Fingerprint(print.clone()),
            (None, None) => Lookup::Nothing,
        })
    }

    /// Decides, from what the last [`lookup`](Self::lookup) has found. `now` is in milliseconds since
    /// 1970.
    ///
    /// # Errors
    ///
    /// If the game is too long to read back. What the library has of it then stays.
    pub fn place(&mut self, found: Found, now: u64) -> Result<Placement, TooLong> {
        let is_on_show = self.games.len() == 1;
        let Some(game) = self.games.first_mut() else { return Ok(Placement::Nothing) };
        self.placed = Some((game.stamp.clone(), game.is_settled));
        self.seed = self.seed.wrapping_add(1);
        let new_id = digest([&*self.seed.to_string(), " ", &now.to_string()]);
        let placement = game.place(found, new_id, now);
        (game.is_due, game.is_settled) = (false, true);
        placement
            .map(|it| if it == Placement::Deleted && !is_on_show { Placement::Nothing } else { it })
    }

    /// Says that the last placement could not be carried out. The next lookup is for that game again.
    pub fn fail(&mut self) {
        if let (Some(before), Some(game)) = (self.placed.take(), self.games.first_mut()) {
            ((game.stamp, game.is_settled), game.is_due) = (before, true);
        }
    }
}

impl Followed {
    fn take_save(&mut self, saved: &SavedGame, has_own_copy: bool) {
        let (record, stamp, print) = (&saved.record, &mut self.stamp, fingerprint(&saved.record));
        if self.latest.is_none() && self.kind != ArrivalKind::New {
            let is_own = self.kind == ArrivalKind::Resumed && has_own_copy;
            if stamp.id.is_some() && !is_own && record.find(&stamp.borrowed).is_some() {
                stamp.borrowed = record.end().line();
            }
            self.original =
                stamp.base.clone().or(Some(print.clone())).filter(|_| !is_blank(record));
        }
        let is_changed = !is_blank(record) && stamp.base.as_ref() != Some(&print);
        self.is_due = stamp.id.is_some() || is_changed;
        self.latest = Some((saved.clone(), print));
    }

    fn place(&mut self, found: Found, new_id: String, now: u64) -> Result<Placement, TooLong> {
        let Some((saved, print)) = &self.latest else { return Ok(Placement::Nothing) };
        let record = &saved.record;
        if let (None, Found::Card(twin)) = (&self.stamp.id, found) {
            self.stamp = Stamp::new(Some(twin.id.clone()), twin.time);
            self.stamp.base = Some(twin.fingerprint.clone());
            let game = record.game();
            self.stamp.borrowed = game.up_to(twin.placements).unwrap_or(game).moves().into();
        }
        let mut stamp = self.stamp.clone();
        let is_asked_for = !self.is_settled && self.kind != ArrivalKind::Resumed;
        let has_news = stamp.base.as_ref() != Some(print);
        // A window that was closed in the middle of a write may have a copy from just before it.
        let is_ours = |card: &Card| {
            stamp.base.as_ref() == Some(&card.fingerprint)
                || !self.is_settled && card.fingerprint == *print
        };
        let has_borrowed = record.find(&stamp.borrowed).is_some();
        let parts = match found {
            _ if stamp.id.is_none() => true,
            Found::Card(card) if card.is_deleted && !has_news && !is_asked_for => {
                return Ok(Placement::Deleted);
            }
            // A friend's move brings a deleted game back, under the id that the next link will name.
            Found::Card(card) if card.is_deleted && has_news => !(is_asked_for && is_ours(card)),
            // Moves that are only taken back can still be redone, so the games have not parted yet.
            _ if !has_borrowed && can_redo(record, &stamp.borrowed) && !record.is_annotated() => {
                return Ok(Placement::Nothing);
            }
            _ if !has_borrowed => true,
            Found::Nothing => false,
            Found::Card(card) if is_ours(card) => {
                if !has_news && !self.is_settled && !card.is_deleted {
                    return Ok(Placement::Nothing);
                }
                stamp.time = card.time;
                false
            }
            // This window is behind, and has nothing to add.
            Found::Card(card) if !has_news && card.time >= stamp.time => {
                return Ok(Placement::Nothing);
            }
            Found::Unreadable if !has_news && self.is_settled => return Ok(Placement::Nothing),
            Found::Card(_) | Found::Unreadable => true,
        };
        if parts {
            stamp = Stamp::new(None, stamp.time);
        }
        let time = if has_news { now.max(stamp.time.saturating_add(1)) } else { stamp.time };
        let entry = Entry::new(saved, stamp.id.take().unwrap_or(new_id), time)?;
        (stamp.id, stamp.time, stamp.base) =
            (Some(entry.card.id.clone()), time, Some(print.clone()));
        self.stamp = stamp;
        Ok(Placement::Write(Box::new(entry)))
    }
}

/// Whether nothing has happened in a game.
fn is_blank(record: &Record) -> bool {
    !is_worth_keeping(record) && record.result().is_none()
}

fn can_redo(record: &Record, line: &[Move]) -> bool {
    let mut game = record.game();
    while game.redo().is_some() {}
    game.moves().starts_with(line)
}
