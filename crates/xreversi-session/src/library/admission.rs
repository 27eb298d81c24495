//! Taking games into a library from a file: a backup, or any games that the person wants to keep.

use std::collections::HashMap;

use xreversi_formats::{Node, Record};

use super::Library;
use crate::entry::{Card, Entry};
use crate::progress::Progress;
use crate::saved::SavedGame;
use crate::stamp::{digest, fingerprint};
use crate::versioned::LoadError;

/// What came of [admitting](Library::admit) some games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Admission {
    /// The entries to store, each in place of any with its id, deleted or not.
    pub entries: Vec<Entry>,
    /// How many of the games the library had already.
    pub known: usize,
    /// How many were left out for being too long to read back.
    pub too_long: usize,
    /// The progress of a backup, to be [merged](crate::Session::merge_progress) into the person's.
    pub progress: Option<Progress>,
    /// Why a backup's progress was left out.
    pub unread_progress: Option<LoadError>,
}

impl Library {
    /// Says what to store so that the library has all of these games, and none of them twice. One
    /// from a [backup](Self::backup) keeps its time, and any other gets `now`. A game that was
    /// deleted comes back.
    ///
    /// A stored game is replaced only by a later version that holds all of it. If both have changed,
    /// both are kept.
    pub fn admit(&self, records: impl IntoIterator<Item = Record>, now: u64) -> Admission {
        let stored = || self.games.iter().map(|(entry, _)| entry);
        let by_id: HashMap<_, _> = stored().map(|it| (&it.card.id, it)).collect();
        // Of two that are the same, one that is not deleted comes last, and so stays.
        let (deleted, listed) = stored().partition::<Vec<_>, _>(|it| it.card.is_deleted);
        let by_fingerprint: HashMap<_, _> =
            deleted.into_iter().chain(listed).map(|it| (&it.card.fingerprint, it)).collect();
        // The fingerprint that each id has been given by this admission.
        let (mut admission, mut given) = (Admission::default(), HashMap::new());
        for mut record in records {
            let carried = Progress::take_from(&mut record);
            let saved = SavedGame::from(record);
            match &carried {
                Some(Ok(progress)) => admission.progress.get_or_insert_default().merge(progress),
                Some(Err(error)) => admission.unread_progress = Some(error.clone()),
                None => {}
            }
            // An empty game may be there only to carry the progress.
            if carried.is_some() && saved.record == Record::default() {
                continue;
            }
            let print = fingerprint(&saved.record);
            let stamp = saved.stamp.as_ref().and_then(|it| Some((it.id.clone()?, it.time)));
            let (mut id, time) = stamp.clone().unwrap_or((print.clone(), now));
            let same = by_id.get(&id).copied();
            let record_of = |entry: &Entry| entry.record().map(|it| SavedGame::from(it).record);
            let stored = same.filter(|it| it.card.fingerprint != print).and_then(record_of);
            let is_later = stamp.is_some() && same.is_some_and(|it| it.card.time < time);
            let has_all = |_: &&Entry| stored.as_ref().is_some_and(|it| holds(it, &saved.record));
            let twin = same.filter(|it| it.card.fingerprint == print);
            let twin = twin.or(by_fingerprint.get(&print).copied()).or(same.filter(has_all));
            if let Some(twin) = twin {
                if twin.card.is_deleted && !given.contains_key(&twin.card.id) {
                    given.insert(twin.card.id.clone(), twin.card.fingerprint.clone());
                    let card = Card { is_deleted: false, ..twin.card.clone() };
                    admission.entries.push(Entry { card, sgf: twin.sgf.clone() });
                } else {
                    admission.known += 1;
                }
                continue;
            }
            let replaces = is_later && stored.is_some_and(|it| holds(&saved.record, &it));
            let is_taken = |id: &String| given.get(id).is_some_and(|other| *other != print);
            if same.is_some() && !replaces || is_taken(&id) {
                id = digest([&*id, &print]);
                while by_id.contains_key(&id) || is_taken(&id) {
                    id = digest([&*id, &print]);
                }
            }
            match (given.insert(id.clone(), print), Entry::new(&saved, id, time)) {
                (Some(_), _) => admission.known += 1,
                (None, Ok(entry)) => admission.entries.push(entry),
                (None, Err(_)) => admission.too_long += 1,
            }
        }
        admission
    }
}

/// Whether `whole` has the details, the moves and the notes of `part`.
fn holds(whole: &Record, part: &Record) -> bool {
    let mut pairs: Vec<(Node, Node)> = vec![(whole.root(), part.root())];
    while let Some((one, other)) = pairs.pop() {
        if !other.notes().is_empty() && one.notes() != other.notes() {
            return false;
        }
        for child in other.children() {
            let Some(same) = child.played().and_then(|m| one.child(m)) else { return false };
            pairs.push((same, child));
        }
    }
    has_details_of(whole, part)
}

/// The clocks are not among the details, since they run on with the game.
fn has_details_of(whole: &Record, part: &Record) -> bool {
    fn has<T: PartialEq>(whole: &Option<T>, part: &Option<T>) -> bool {
        part.is_none() || whole == part
    }
    fn texts(it: &Record) -> [&Option<String>; 7] {
        [&it.black_rating, &it.white_rating, &it.date, &it.event, &it.round, &it.place, &it.title]
    }
    (&whole.black, &whole.white) == (&part.black, &part.white)
        && whole.root().position() == part.root().position()
        && whole.handicap() == part.handicap()
        && texts(whole).into_iter().zip(texts(part)).all(|(whole, part)| has(whole, part))
        && has(&whole.komi, &part.komi)
        && has(&whole.time_control, &part.time_control)
}
