//! Seeded random actions, with reports that come late, twice, or after their job was stopped.

use std::collections::{HashSet, VecDeque};
use std::mem::discriminant;
use std::time::Duration;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xreversi_ai::{Limits, PlayerSpec, Stop};
use xreversi_core::{BoardSize, Color, Election, Handicap, Move, Opening, S4, S6, Square};
use xreversi_formats::{Collection, Reader, Record, Verdict};
use xreversi_session::{
    Action, ClockSetting, Effect, Event, JobRunner, MarkKind, Mode, OpeningKind, Palette,
    PlayAction, PracticeAction, Preference, Question, Report, Session, Settings, Setup,
    StudyAction,
};

const SEEDS: u64 = if cfg!(debug_assertions) { 40 } else { 500 };

macro_rules! actions {
    ($($action:expr),* $(,)?) => { [$(Action::from($action)),*] };
}

/// A line that has ended, with all that must never change about it.
#[derive(Clone, Debug, PartialEq)]
struct Finished {
    line: Vec<Move>,
    players: [Option<String>; 2],
    handicap: Option<Handicap>,
    result: Option<Verdict>,
}

impl Finished {
    fn at(record: &Record, line: &[Move]) -> Option<Self> {
        let (players, handicap) = ([record.black.clone(), record.white.clone()], record.handicap());
        Some(Self { line: line.into(), players, handicap, result: record.find(line)?.result() })
    }
}

/// A front end with a person who does anything, and jobs that report whenever they like.
struct FrontEnd {
    session: Session,
    random: Xoshiro256PlusPlus,
    now: Duration,
    /// The reports of the latest job, and of the latest review, that have yet to arrive.
    on_the_way: [VecDeque<Report>; 2],
    /// Those that have arrived.
    delivered: [Vec<Report>; 2],
    /// Reports of jobs that were stopped or replaced.
    stale: Vec<Report>,
    /// Every game that was saved.
    saved: Vec<Record>,
    events: Vec<Event>,
    /// What a restart finds.
    stored: (String, Settings),
    /// The lines of the present record that were played to their end.
    finished: Vec<Finished>,
    /// The main line, while that is one of them.
    finished_main: Option<Vec<Move>>,
    /// How often one of them was seen to hold.
    checked: usize,
}

/// As it would reach a Web Worker.
fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let json = serde_json::to_string(value).unwrap();
    let copy = serde_json::from_str(&json).unwrap();
    assert_eq!(serde_json::to_string(&copy).unwrap(), json);
    copy
}

impl FrontEnd {
    fn new(seed: u64) -> Self {
        let opening = [Opening::Modern, Opening::Original, Opening::OriginalRandom { seed }];
        let handicap = Handicap::must_win_by(Color::Black, 1 + seed as u32 % 20);
        let setup = Setup::new(seed).size(S4).opening(opening[seed as usize % 3]);
        let mut front_end = Self {
            session: Session::new(if seed.is_multiple_of(2) {
                setup.handicap(handicap)
            } else {
                setup
            }),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            now: Duration::ZERO,
            on_the_way: Default::default(),
            delivered: Default::default(),
            stale: Vec::new(),
            saved: Vec::new(),
            events: Vec::new(),
            stored: Default::default(),
            finished: Vec::new(),
            finished_main: None,
            checked: 0,
        };
        let games = Reader::new(&b"b1c1d1\nb1a1\n"[..]).size(S4);
        front_end.session.set_collection(Collection::read(games).unwrap());
        front_end.carry_out_effects();
        front_end
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    fn one_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    fn any_action(&mut self) -> Action {
        let (color, by) = (Color::ALL[self.below(2)], self.below(7) as isize - 3);
        let sizes: [BoardSize; 3] = [S4.into(), S4.into(), S6.into()];
        let openings = [OpeningKind::Modern, OpeningKind::Original, OpeningKind::OriginalRandom];
        let quick = PlayerSpec::opponents()
            .filter(|spec| spec.overlooks_moves() || spec.title() == "Greedy");
        let (spec, saved) = (self.one_of(quick).unwrap(), self.below(self.saved.len().max(1)));
        let all = actions![
            Action::Play(self.one_of(Square::all(S6).map(Move::from).chain([Move::Pass])).unwrap()),
            Action::Answer(true),
            Action::Answer(false),
            PlayAction::Elect([Election::First, Election::Second][self.below(2)]),
            Action::Hint,
            Action::Undo,
            Action::Redo,
            PlayAction::MoveNow,
            Action::Pause,
            PlayAction::NewGame,
            PlayAction::Size(sizes[self.below(3)]),
            PlayAction::Opening(openings[self.below(3)]),
            PlayAction::Load(Box::new(
                self.saved
                    .get(saved)
                    .cloned()
                    .unwrap_or_else(|| Record::new(xreversi_core::Game::new(S4, Opening::Modern))),
            )),
            PlayAction::Handicap(None),
            PlayAction::Handicap(Some(Handicap::must_win_by(color, self.below(40) as u32))),
            PlayAction::Person(color),
            PlayAction::Computer(color),
            PlayAction::SwapSides,
            PlayAction::Player(color, spec.clone()),
            PlayAction::Level(spec),
            Preference::Palette(Palette::BlackAndWhite),
            Preference::WatchItThink,
            Preference::InstantReplay,
            StudyAction::Replay,
            StudyAction::Show([self.below(20), usize::MAX][self.below(2)]),
            StudyAction::Step([by, by, isize::MIN, isize::MAX][self.below(4)]),
            Action::Speed(by),
            Action::NextMistake,
            StudyAction::PreviousMistake,
            Action::PlayOn,
            Action::Leave,
            PlayAction::Resign,
            PlayAction::Name(color, ["", "Ann"][self.below(2)].into()),
            PlayAction::Opening(OpeningKind::Xot),
            PlayAction::OpeningLines(["b1c1d1", "", "x"][self.below(3)].into()),
            PlayAction::Invite(color, ["Ann".into(), String::new()]),
            PlayAction::Sent,
            StudyAction::KeyMoments,
            StudyAction::Refute,
            StudyAction::Mark(self.one_of(Square::all(S6)).unwrap(), MarkKind::Letter),
            PlayAction::Clock(Some(ClockSetting { seconds: self.below(20) as u32, increment: 1 })),
            PlayAction::Clock(None),
            StudyAction::Study,
            StudyAction::ShowInGame(self.below(20)),
            StudyAction::ShowLine(self.saved.get(saved).map_or(Vec::new(), |it| it.end().line())),
            StudyAction::Variation(by.signum()),
            StudyAction::Promote,
            StudyAction::Delete,
            StudyAction::Comment(["", "Good"][self.below(2)].into()),
            StudyAction::Draft(["", "Go"][self.below(2)].into()),
            StudyAction::OpenGame(self.below(4)),
            PracticeAction::Edit,
            PracticeAction::Put(
                self.one_of(Square::all(S6)).unwrap(),
                Some(color).filter(|_| by < 2)
            ),
            PracticeAction::Turn(color),
            PracticeAction::ClearBoard,
            PracticeAction::ResetBoard,
            PracticeAction::FinishEditing,
            PracticeAction::DrillMistakes,
            PracticeAction::DrillEndgame(self.below(6)),
        ];
        // Most are enabled only now and then, and would seldom be reached.
        let is_choosy = self.below(2) == 0;
        let offered = all.iter().filter(|it| !is_choosy || self.session.is_enabled(it)).cloned();
        self.one_of(offered.collect::<Vec<_>>()).unwrap()
    }

    fn act(&mut self, action: &Action) {
        let (before, was_enabled) = (self.state(), self.session.is_enabled(action));
        match self.session.act(through_json(action)) {
            Ok(()) => assert!(was_enabled, "{action:?}"),
            Err(_) => assert_eq!(self.state(), before, "{action:?} was refused"),
        }
        // Taking a change back in a study may promote or delete too.
        let is_edit_again =
            matches!(action, Action::Undo | Action::Redo) && self.session.mode() == Mode::Study;
        if *action == StudyAction::Delete.into() || is_edit_again {
            self.finished.retain(|it| self.session.record().find(&it.line).is_some());
        }
        if *action == StudyAction::Promote.into() || is_edit_again {
            self.finished_main = None;
        }
    }

    /// Ends the session at once, and starts another from what it had stored.
    fn restart(&mut self) {
        let view = |it: &Session| {
            let is_kept = matches!(it.mode(), Mode::Study | Mode::Editor);
            let players = Color::ALL.map(|color| it.participant(color).clone());
            let elector = it.question().filter(|it| matches!(it, Question::Elect(_)));
            let shown = is_kept.then(|| (it.mode(), it.shown().position));
            (it.game().clone(), players, it.is_over(), elector, shown)
        };
        let clocks = |it: &Session| Color::ALL.map(|color| it.time_left(color));
        let (saved, settings) = (self.stored.0.parse::<Record>().unwrap(), self.stored.1.clone());
        let setup =
            Setup::new(self.random.next_u64()).settings(settings).size(S4).saved_game(saved);
        let before = std::mem::replace(&mut self.session, Session::new(setup.resume_unasked()));
        if !matches!(before.question(), Some(Question::Abandon)) {
            assert_eq!(view(&self.session), view(&before));
        }
        assert!(self.session.is_paused() || !before.is_paused(), "a pause was lost");
        assert!(
            clocks(&self.session).into_iter().zip(clocks(&before)).all(|(now, then)| now <= then)
        );
        (self.now, self.on_the_way, self.delivered, self.stale) = Default::default();

        let kept = (std::mem::take(&mut self.finished), self.finished_main.take());
        self.carry_out_effects();
        (self.finished, self.finished_main) = kept;
    }

    /// What lets the game go on.
    fn cooperate(&mut self) {
        let action = match self.session.question() {
            Some(Question::Elect(_)) => PlayAction::Elect(Election::Second).into(),
            Some(_) => Action::Answer(false),
            None if self.session.mode() != Mode::Game => Action::Leave,
            None if self.session.is_paused() => Action::Pause,
            None if self.session.awaits_person() => {
                Action::Play(self.one_of(self.session.game().position().legal_moves()).unwrap())
            }
            None if self.on_the_way[0].is_empty() => return self.wait(2000),
            None => return self.deliver(),
        };
        self.session.act(action).unwrap();
    }

    fn wait(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        let (before, was_theirs) = (self.session.game().clone(), self.session.awaits_person());
        assert!(self.session.advance(self.now).is_none_or(|due| due >= self.now));
        assert!(!was_theirs || *self.session.game() == before, "a person's move was made for them");
    }

    fn deliver(&mut self) {
        for (on_the_way, delivered) in self.on_the_way.iter_mut().zip(&mut self.delivered) {
            for report in on_the_way.drain(..on_the_way.len().min(3)) {
                self.session.report(report.clone());
                delivered.push(report);
            }
        }
    }

    fn step(&mut self) {
        match self.below(12) {
            11 if self.below(4) == 0 => self.restart(),
            0..3 => {
                let action = self.any_action();
                self.act(&action);
            }
            3..6 if self.session.mode() == Mode::Game => self.cooperate(),
            3 | 4 => {
                let m = self.one_of(self.session.shown().position.legal_moves());
                self.act(&m.map_or(Action::Leave, Action::Play));
            }
            3..8 => self.deliver(),
            8 => {
                if let Some(report) = self.one_of(self.delivered.concat()) {
                    self.session.report(report);
                }
            }
            9 => {
                let (before, skipped) = (self.state(), self.stale.len().saturating_sub(40));
                for report in &self.stale[skipped..] {
                    self.session.report(report.clone());
                }
                assert_eq!(self.state(), before, "a stale report changed the session");
            }
            _ => {
                let milliseconds = self.below(2500);
                self.wait(milliseconds as u64);
            }
        }
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        for effect in self.session.take_effects() {
            let lane = usize::from(matches!(effect, Effect::Review(_) | Effect::StopReview));
            if lane == 1 || matches!(effect, Effect::Think(_) | Effect::Stop) {
                self.stale
                    .extend(self.on_the_way[lane].drain(..).chain(self.delivered[lane].drain(..)));
            }
            match effect {
                Effect::Think(job) | Effect::Review(job) => {
                    let runner = JobRunner::new().advice_limits(Limits::none().with_depth(1));
                    let send = |report| self.on_the_way[lane].push_back(through_json(&report));
                    runner.run(&through_json(&job), Stop::new(), send);
                }
                Effect::SaveGame(game) => {
                    self.stored.0 = game.to_sgf();
                    self.saved.push(game.record().clone());
                }
                Effect::SaveSettings(settings) => {
                    assert_eq!(
                        Settings::from_json(settings.to_json().as_bytes()),
                        Ok(*settings.clone())
                    );
                    self.stored.1 = *settings;
                }
                Effect::BeginGame(_) => (self.finished, self.finished_main) = (Vec::new(), None),
                Effect::Announce(event) => self.events.push(event),
                _ => {}
            }
        }
        self.check();
        self.check_finished_lines();
    }

    fn check_finished_lines(&mut self) {
        let (record, game) = (self.session.record(), self.session.game());
        for before in &self.finished {
            assert_eq!(Finished::at(record, &before.line).as_ref(), Some(before));
            self.checked += 1;
        }
        assert!(self.finished_main.as_ref().is_none_or(|line| *line == record.end().line()));
        self.finished_main = record.result().map(|_| record.end().line());
        let ended = Finished::at(record, game.moves()).filter(|_| self.session.is_over());
        self.finished.extend(ended.filter(|it| !self.finished.contains(it)));
    }

    fn check(&self) {
        let (session, game) = (&self.session, self.session.game());
        assert!(
            !game.position().must_pass() || session.is_over(),
            "a forced pass was left to be made"
        );
        // A running clock is saved as it will stand at its next tick.
        let mut saved = self.saved.last().unwrap().clone();
        saved.clocks = session.record().clocks;
        assert_eq!(&saved, session.record());
        assert_eq!(saved.cursor().line(), game.moves());
        if let Some(study) = session.study() {
            let legal = session.shown().position.legal_moves();
            assert!(study.values().iter().all(|choice| legal.contains(choice.best_move())));
            assert!(session.record().find(session.line().moves()).is_some());
        }
        let placed = game.history().filter(|&(_, m)| m != Move::Pass);
        for (review, (before, m)) in session.review().iter().zip(placed) {
            assert!(review.played() == m && before.after(review.best().best_move()).is_ok());
        }
        if session.mode() == Mode::Game {
            let rated = session.thought().into_iter().flat_map(|thought| thought.ratings());
            for square in rated.map(|(square, _)| square).chain(session.hint()) {
                assert!(game.position().legal_squares().contains(square), "{square} in {game}");
            }
        }
    }

    /// All of it, with any effects that wait.
    fn state(&self) -> String {
        format!("{:?}", self.session)
    }
}

#[test]
fn whatever_is_done_the_game_stays_saved_and_a_finished_line_stays_as_it_ended() {
    let (mut kinds_of_event, mut stale_reports, mut checked) = (HashSet::new(), 0, 0);
    for seed in 0..SEEDS {
        let mut front_end = FrontEnd::new(seed);
        for _ in 0..400 {
            front_end.step();
        }
        for _ in 0..2000 {
            if front_end.session.is_over() {
                break;
            }
            if front_end.session.link_for_friend().is_some() {
                // No link will ever come.
                front_end.session.drop_game();
                front_end.carry_out_effects();
            }
            front_end.cooperate();
            front_end.carry_out_effects();
        }
        assert!(front_end.session.is_over(), "seed {seed} is stuck");
        assert!(!front_end.events.iter().any(|event| matches!(event, Event::PlayerFailed(..))));
        kinds_of_event.extend(front_end.events.iter().map(discriminant));
        stale_reports += front_end.stale.len();
        checked += front_end.checked;
    }
    // Every kind of event but a failure, so the actions did reach far.
    assert_eq!(kinds_of_event.len(), 13);
    assert!(checked > 50 * SEEDS as usize, "{checked}");
    assert!(stale_reports > 2 * SEEDS as usize, "{stale_reports}");
}

#[test]
fn the_same_calls_give_the_same_session() {
    let [first, second] = [(); 2].map(|()| {
        let mut front_end = FrontEnd::new(5);
        (0..300).for_each(|_| front_end.step());
        (front_end.state(), front_end.events)
    });
    assert_eq!(first, second);
}
