//! Windows that share one library.

use std::collections::BTreeMap;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xreversi_ai::Participant;
use xreversi_core::Color;
use xreversi_formats::Record;
use xreversi_session::{Action, Entry, Found, Keeper, Library, Lookup, Placement, PlayAction};
use xreversi_session::{Progress, file_name};
use xreversi_session::{SavedGame, Session, Setup, StudyAction, TooLong};

use crate::front_end::line;

#[derive(Default)]
struct Storage {
    entries: BTreeMap<String, Entry>,
    now: u64,
    is_full: bool,
}

impl Storage {
    fn library(&self) -> Library {
        Library::new(self.entries.values().cloned(), 0)
    }

    /// The moves of each game that is listed, the latest first.
    fn games(&self) -> Vec<String> {
        let library = self.library();
        let moves = |place| library.entry(place).unwrap().record().unwrap().game().to_string();
        library.find("").into_iter().map(moves).collect()
    }

    fn latest(&self) -> Entry {
        self.library().entry(0).unwrap().clone()
    }

    /// Says how many were added.
    fn admit(&mut self, text: &str) -> usize {
        self.now += 1;
        let records = Record::all_from_text(text, xreversi_core::S8).unwrap();
        let entries = self.library().admit(records, self.now).entries;
        self.entries.extend(entries.iter().map(|it| (it.card.id.clone(), it.clone())));
        entries.len()
    }
}

struct Window {
    session: Session,
    keeper: Keeper,
    trouble: Option<TooLong>,
}

impl Window {
    fn new(storage: &mut Storage, saved: Option<&str>, is_own: bool) -> Self {
        storage.now += 1;
        let person = |setup: Setup, color| setup.player(color, Participant::Person);
        let setup = Color::ALL.into_iter().fold(Setup::new(1).resume_unasked(), person);
        let setup = saved.map(record).into_iter().fold(setup, Setup::saved_game);
        let keeper = Keeper::new(storage.now << 20);
        let keeper = if is_own { keeper.with_own_copy() } else { keeper };
        let mut window = Self { session: Session::new(setup), keeper, trouble: None };
        window.save(storage);
        window
    }

    fn on_latest(storage: &mut Storage) -> Self {
        let sgf = storage.latest().sgf;
        Self::new(storage, Some(&sgf), false)
    }

    fn reloaded(&self, storage: &mut Storage) -> Self {
        Self::new(storage, Some(&self.keeper.copy().unwrap().unwrap()), true)
    }

    fn save(&mut self, storage: &mut Storage) {
        self.session.take_effects().iter().for_each(|effect| self.keeper.follow(effect));
        while let Some(lookup) = self.keeper.lookup() {
            storage.now += 1;
            let found = storage.entries.values().map(|it| &it.card).find(|card| match &lookup {
                Lookup::Nothing => false,
                Lookup::Id(id) => card.id == *id,
                Lookup::Fingerprint(print) => card.fingerprint == *print,
            });
            match self.keeper.place(found.map_or(Found::Nothing, Found::Card), storage.now) {
                Ok(Placement::Write(_)) if storage.is_full => return self.keeper.fail(),
                Ok(Placement::Write(it)) => _ = storage.entries.insert(it.card.id.clone(), *it),
                Ok(Placement::Deleted) => {
                    self.session.drop_game();
                    return self.save(storage);
                }
                other => self.trouble = other.err(),
            }
        }
    }

    fn act(&mut self, storage: &mut Storage, action: impl Into<Action>) -> &mut Self {
        self.session.mark_saved();
        let _ = self.session.act(action);
        self.save(storage);
        self
    }

    fn play(&mut self, storage: &mut Storage, moves: &str) -> &mut Self {
        line(moves).into_iter().fold(self, |it, m| it.act(storage, Action::Play(m)))
    }
}

fn record(text: &str) -> Record {
    Record::from_saved(text).or_else(|_| text.parse()).unwrap()
}

fn load(text: &str) -> PlayAction {
    PlayAction::Load(Box::new(record(text)))
}

#[test]
fn a_game_is_kept_once_it_is_played_imported_or_annotated() {
    let it = &mut Storage::default();
    let mut window = Window::new(it, None, false);
    window.act(it, StudyAction::Consult(Box::new(record("c4c3")))).act(it, StudyAction::Step(1));
    window = window.reloaded(it);
    assert_eq!(it.games(), [""; 0]);
    window.act(it, StudyAction::Comment("Good".into())).act(it, load("d3")).act(it, load("f5d6"));
    assert_eq!(it.games(), ["f5d6", "d3", "c4c3"]);

    // Opening a game again, from the list or from its file, changes nothing.
    let (before, library) = (it.entries.clone(), it.library());
    window.act(it, load("d3")).act(it, load(&library.entry(2).unwrap().sgf));
    assert_eq!(it.entries, before);
    window.act(it, StudyAction::Study).act(it, StudyAction::Step(-1));
    assert_eq!(it.games(), ["f5d6", "d3", "c4c3"]);
}

#[test]
fn a_window_takes_back_its_own_moves_and_nobody_elses() {
    let it = &mut Storage::default();
    let mut first = Window::new(it, None, false);
    first.play(it, "f5 d6 c4").reloaded(it).act(it, Action::Undo).play(it, "c3");
    assert_eq!(it.games(), ["f5d6c3"]);

    let mut second = Window::on_latest(it);
    second.act(it, Action::Undo).reloaded(it).play(it, "c5");
    assert_eq!(it.games(), ["f5d6c5", "f5d6c3"]);

    // The first is stale by now. It adds nothing until it has a move of its own.
    first = first.reloaded(it);
    first.act(it, StudyAction::Study).act(it, Action::Leave);
    assert_eq!(it.games(), ["f5d6c5", "f5d6c3"]);
    first.play(it, "d3");
    assert_eq!(it.games(), ["f5d6c4d3", "f5d6c5", "f5d6c3"]);
}

#[test]
fn a_game_with_a_pass_keeps_its_last_move_when_its_file_is_opened_again() {
    let (it, opening) = (&mut Storage::default(), "c4c3e6b4a4a5b2a3");
    let passed = record(opening).game().position().after("pass".parse().unwrap()).unwrap();
    let replies: Vec<_> = passed.legal_squares().iter().map(|square| square.to_string()).collect();
    let file = format!("{opening}{}", replies[0]);
    Window::new(it, None, false).act(it, load(&file));
    Window::new(it, None, false).act(it, load(&file)).act(it, Action::Undo).play(it, &replies[1]);
    assert_eq!(it.games().len(), 2);
}

#[test]
fn a_deleted_game_stays_deleted() {
    let it = &mut Storage::default();
    let mut window = Window::new(it, None, false);
    window.play(it, "f5");
    it.entries.values_mut().for_each(|entry| entry.card.is_deleted = true);
    assert_eq!(window.reloaded(it).session.game().placements(), 0);
    assert_eq!((it.games().len(), it.library().find_deleted("").len()), (0, 1));
}

#[test]
fn what_could_not_be_written_is_written_later() {
    let it = &mut Storage::default();
    let mut window = Window::new(it, None, false);
    window.play(it, "f5");
    it.is_full = true;
    window.play(it, "d6").act(it, load("c4"));
    it.is_full = false;
    window.act(it, StudyAction::Study);
    assert_eq!(it.games(), ["c4", "f5d6"]);
}

#[test]
fn a_game_too_long_to_read_back_replaces_nothing() {
    let it = &mut Storage::default();
    let long = format!("(;GM[2]C[{}];B[fe])", "x".repeat(Record::MAX_BYTES - 1000));
    let mut window = Window::new(it, None, false);
    window.act(it, load(&long)).act(it, StudyAction::Study);
    let before = it.entries.clone();
    window.act(it, StudyAction::Comment("y".repeat(2000)));
    assert!(window.trouble.is_some() && window.keeper.copy().unwrap().is_err());
    assert!(it.entries == before && it.games() == ["f5"]);
}

#[test]
fn no_window_loses_a_move_that_another_has_made() {
    for seed in 0..30 {
        let (mut rng, it) = (Xoshiro256PlusPlus::seed_from_u64(seed), &mut Storage::default());
        let mut windows = [(); 3].map(|()| Window::new(it, None, false));
        // Every line that the first window has played. Only the others take moves back.
        let mut played: Vec<Vec<_>> = Vec::new();
        for _ in 0..60 {
            let (at, kind) = (rng.next_u32() as usize % 3, rng.next_u32() % 8);
            let window = &mut windows[at];
            match kind {
                0 if !it.entries.is_empty() => *window = Window::on_latest(it),
                1 => *window = window.reloaded(it),
                2 if at > 0 => _ = window.act(it, Action::Undo),
                _ => {
                    let legal: Vec<_> =
                        window.session.game().position().legal_squares().iter().collect();
                    let Some(&square) = legal.get(rng.next_u32() as usize % legal.len().max(1))
                    else {
                        continue;
                    };
                    let game = window.act(it, Action::Play(square.into())).session.game();
                    played.extend((at == 0).then(|| game.moves().into()));
                }
            }
            let records: Vec<_> = it.entries.values().flat_map(Entry::record).collect();
            let is_kept = |line: &Vec<_>| records.iter().any(|it| it.find(line).is_some());
            assert!(played.iter().all(is_kept), "seed {seed}");
        }
    }
}

#[test]
fn a_backup_restores_each_game_once_with_its_time() {
    let (here, there) = (&mut Storage::default(), &mut Storage::default());
    let mut window = Window::new(here, None, false);
    window.play(here, "c4");
    Window::new(here, None, false).play(here, "c4");
    let early = here.library().backup(&Progress::default());
    assert_eq!((there.admit(&early), there.admit(&early)), (2, 0));
    assert_eq!(there.entries, here.entries);

    // A game that has gone on takes the place of its earlier self, and never the other way round.
    window.play(here, "c3");
    assert_eq!(
        (there.admit(&here.library().backup(&Progress::default())), here.admit(&early)),
        (1, 0)
    );
    assert_eq!(there.entries, here.entries);

    // If it has gone on in both places, both stay.
    Window::on_latest(there).play(there, "d3");
    window.play(here, "e6");
    let late = here.library().backup(&Progress::default());
    assert_eq!((there.admit(&late), there.admit(&late)), (1, 0));
    let mut games = there.games();
    games.sort();
    assert_eq!(games, ["c4", "c4c3d3", "c4c3e6"]);
}

#[test]
fn a_later_backup_that_lacks_a_detail_replaces_nothing() {
    for detail in ["BR[2100]", "RO[3]", "PC[Leeds]", "GN[Mine]", "KM[2]"] {
        let (here, there) = (&mut Storage::default(), &mut Storage::default());
        let mut window = Window::new(here, None, false);
        window.act(here, load(&format!("(;GM[2]{detail};B[fe];W[df])")));
        there.admit(&here.library().backup(&Progress::default()));
        window.play(here, "c3");
        let later = here.library().backup(&Progress::default());
        assert!(later.contains(detail));
        there.admit(&later.replace(detail, ""));
        assert_eq!(there.games().len(), 2, "{detail}");
    }
}

#[test]
fn games_are_found_by_name_date_size_result_and_opening() {
    let it = &mut Storage::default();
    it.admit("(;GM[2]PB[Zoé]PW[Bob]DT[2018-06-16]RE[W+R];B[fe];W[df]C[Hm])");
    it.admit("(;GM[2]SZ[16]PB[human]PW[level:3]RE[W+R];B[ji])");
    it.admit("(;GM[2]SZ[6];B[ed])");
    for (query, places) in [
        ("ZOE bob", &[2][..]),
        ("2018-06", &[2]),
        ("1970", &[0, 1]),
        ("6x6", &[0]),
        ("16×16", &[1]),
        ("white won", &[2]),
        ("level 3 lost", &[1]),
        ("unfinished", &[0]),
        ("perpendicular annotated", &[2]),
        ("201", &[]),
    ] {
        assert_eq!(it.library().find(query), places, "{query}");
    }
}

#[test]
fn a_file_is_named_for_its_players_and_date() {
    let name = |sgf| file_name(&record(sgf), "2026-12-31");
    assert_eq!(
        name("(;GM[2]PB[../Zoé; rm]PW[level:3]DT[2018-06-16])"),
        "Zoé-rm-v-Level-3-2018-06-16"
    );
    assert_eq!(name("(;GM[2])"), "game-2026-12-31");
}

/// A changed fingerprint would make every stored game look as if another window had changed it.
#[test]
fn the_first_format_of_a_kept_game_opens_with_the_same_card() {
    let golden: Entry = serde_json::from_str(include_str!("entry-1.json")).unwrap();
    assert_eq!(Entry::of_stored(record(&golden.sgf), golden.sgf.clone()).as_ref(), Some(&golden));
    let evil = golden.sgf.replace(&golden.card.id, "../../../.bashrc");
    assert!(
        SavedGame::from(record(&golden.sgf)).is_from_keeper() && !Library::has_kept(&record(&evil))
    );
}
