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
use xreversi_formats::{Collection, Reader, Record};
use xreversi_session::{
    Action, Effect, Event, JobRunner, Mode, OpeningKind, Palette, Question, Report, Session,
    Settings, Setup, TimeControl,
};

const SEEDS: u64 = if cfg!(debug_assertions) { 24 } else { 500 };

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
        let all = [
            Action::Play(self.one_of(Square::all(S6).map(Move::from).chain([Move::Pass])).unwrap()),
            Action::Answer(true),
            Action::Answer(false),
            Action::Elect([Election::First, Election::Second][self.below(2)]),
            Action::Hint,
            Action::Undo,
            Action::Redo,
            Action::MoveNow,
            Action::Pause,
            Action::NewGame,
            Action::Size(sizes[self.below(3)]),
            Action::Opening(openings[self.below(3)]),
            Action::Load(Box::new(
                self.saved
                    .get(saved)
                    .cloned()
                    .unwrap_or_else(|| Record::new(xreversi_core::Game::new(S4, Opening::Modern))),
            )),
            Action::Handicap(None),
            Action::Handicap(Some(Handicap::must_win_by(color, self.below(40) as u32))),
            Action::Person(color),
            Action::Computer(color),
            Action::SwapSides,
            Action::Player(color, spec.clone()),
            Action::Level(spec),
            Action::Palette(Palette::BlackAndWhite),
            Action::WatchItThink,
            Action::InstantReplay,
            Action::Replay,
            Action::Show([self.below(20), usize::MAX][self.below(2)]),
            Action::Step([by, by, isize::MIN, isize::MAX][self.below(4)]),
            Action::Speed(by),
            Action::NextMistake,
            Action::PreviousMistake,
            Action::PlayOn,
            Action::Leave,
            Action::BalancedOpening,
            Action::Clock(Some(TimeControl { seconds: self.below(20) as u32, increment: 1 })),
            Action::Clock(None),
            Action::Study,
            Action::ShowInGame(self.below(20)),
            Action::ShowLine(self.saved.get(saved).map_or(Vec::new(), |it| it.game.moves().into())),
            Action::Variation(by.signum()),
            Action::Promote,
            Action::Delete,
            Action::Comment(["", "Good"][self.below(2)].into()),
            Action::OpenGame(self.below(4)),
            Action::Edit,
            Action::Put(self.one_of(Square::all(S6)).unwrap(), Some(color).filter(|_| by < 2)),
            Action::Turn(color),
            Action::ClearBoard,
            Action::ResetBoard,
            Action::FinishEditing,
            Action::DrillMistakes,
            Action::DrillEndgame(self.below(6)),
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
    }

    /// What lets the game go on.
    fn cooperate(&mut self) {
        let action = match self.session.question() {
            Some(Question::Elect(_)) => Action::Elect(Election::Second),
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
                Effect::SaveGame(record) => self.saved.push(*record),
                Effect::SaveSettings(settings) => {
                    assert_eq!(Settings::from_json(settings.to_json().as_bytes()), Ok(settings));
                }
                Effect::Announce(event) => self.events.push(event),
                _ => {}
            }
        }
        self.check();
    }

    fn check(&self) {
        let (session, game) = (&self.session, self.session.game());
        assert!(!game.position().must_pass(), "a forced pass was left to be made");
        if !matches!(session.question(), Some(Question::Elect(_))) {
            let saved = self.saved.last().unwrap();
            assert_eq!(saved.to_sgf(), session.record().to_sgf());
            assert!(saved.variation(game.moves()).is_some(), "the line in play is not saved");
        }
        if let Some(study) = session.study() {
            let legal = session.shown().position.legal_moves();
            assert!(study.values().iter().all(|choice| legal.contains(choice.best_move())));
            assert!(session.record().variation(session.line().moves()).is_some());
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
fn whatever_is_done_the_game_stays_saved_and_can_be_finished() {
    let (mut kinds_of_event, mut stale_reports) = (HashSet::new(), 0);
    for seed in 0..SEEDS {
        let mut front_end = FrontEnd::new(seed);
        for _ in 0..400 {
            front_end.step();
        }
        for _ in 0..2000 {
            if front_end.session.game().outcome().is_some() {
                break;
            }
            front_end.cooperate();
            front_end.carry_out_effects();
        }
        assert!(front_end.session.game().outcome().is_some(), "seed {seed} is stuck");
        assert!(!front_end.events.iter().any(|event| matches!(event, Event::PlayerFailed(..))));
        kinds_of_event.extend(front_end.events.iter().map(discriminant));
        stale_reports += front_end.stale.len();
    }
    // Every kind of event but a failure, so the actions did reach far.
    assert_eq!(kinds_of_event.len(), 11);
    assert!(stale_reports > 20 * SEEDS as usize, "{stale_reports}");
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
