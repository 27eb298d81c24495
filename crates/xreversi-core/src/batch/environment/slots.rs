//! The games of an environment, stored as an array for each field and shared among threads.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::zip;

use crate::batch::environment::Environment;
use crate::batch::environment::observe::observe;
use crate::batch::environment::rules::Rules;
use crate::batch::environment::starts::Starts;
use crate::batch::environment::step::{self, Engine, History, Stretch, illegality, position};
use crate::batch::environment::workers::Workers;
use crate::board::color::Color;
use crate::board::size::{Size, with_usual_size};
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
use crate::rules::position::Position;

#[derive(Debug)]
pub enum Arrays<'a> {
    Bytes(&'a mut [u8]),
    Floats(&'a mut [f32]),
}

/// All that an [`Environment`](crate::Environment) holds of one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// The position that the game is in.
    pub position: Position,
    /// The position in which a game ended here, if it is done.
    pub last_position: Option<Position>,
    /// The game's number among all that the environment plays, which decides the next start.
    pub number: u64,
    /// The reward of the last step.
    pub reward: f32,
}

/// Hides the type of the size. Every slice and index has been checked.
pub(super) trait Games: Send + Sync {
    fn position(&self, index: usize) -> Position;
    fn last_position(&self, index: usize) -> Position;
    fn words(&self, index: usize) -> [&[u64]; 3];
    fn number(&self, index: usize) -> u64;
    fn put(&mut self, index: usize, slot: &Slot);
    fn first_illegal(&self, cpu: Cpu, actions: &[u16]) -> Option<usize>;
    fn play(
        &mut self,
        rules: &Rules,
        workers: &Workers,
        actions: &[u16],
        rewards: &mut [f32],
        done: &mut [bool],
    );
    fn observe(&self, rules: &Rules, workers: &Workers, planes: Arrays, masks: &mut [bool]);
    /// Gets ready to play on the instruction set of the rules, and on the threads of the workers.
    fn equip(&mut self, rules: &Rules, workers: &Workers);
    /// Puts every game at its first start, in the memory that it has.
    fn reset(&mut self, rules: &Rules);
    fn boxed_clone(&self) -> Box<dyn Games>;
}

impl Clone for Box<dyn Games> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// `None` if there is no memory for them.
pub(super) fn new(rules: &Rules) -> Option<Box<dyn Games>> {
    Some(with_usual_size!(rules.size, |size| Box::new(Slots::new(size, rules)?)))
}

/// The words of the mover's discs, the opponent's and the legal squares, in a game that there is.
#[inline(always)]
pub fn words_of(games: &Environment, index: usize) -> [&[u64]; 3] {
    games.games.words(index)
}

/// An empty vector that will take `len` items, if there is memory for them.
pub(super) fn with_room<T>(len: usize) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).ok().map(|()| items)
}

#[derive(Clone)]
struct Slots<S: Size> {
    size: S,
    starts: Starts<S>,
    movers: Vec<S::Words>,
    opponents: Vec<S::Words>,
    legal: Vec<S::Words>,
    to_move: Vec<Color>,
    histories: Vec<History<S>>,
    /// One engine for each chunk of the games.
    engines: Vec<Box<dyn Engine<S>>>,
}

impl<S: Size> Slots<S> {
    fn new(size: S, rules: &Rules) -> Option<Self> {
        let mut slots = Self {
            size,
            starts: Starts::new(&rules.origin, size),
            movers: with_room(rules.len)?,
            opponents: with_room(rules.len)?,
            legal: with_room(rules.len)?,
            to_move: with_room(rules.len)?,
            histories: with_room(rules.len)?,
            engines: Vec::new(),
        };
        slots.equip(rules, &Workers::new(1));
        slots.reset(rules);
        Some(slots)
    }

    fn observe_as<T: From<bool> + Send>(
        &self,
        rules: &Rules,
        workers: &Workers,
        planes: &mut [T],
        masks: &mut [bool],
    ) {
        let (chunk, size, squares) = (workers.chunk_len(rules.len), self.size, self.size.squares());
        let sides = zip(self.movers.chunks(chunk), self.opponents.chunks(chunk));
        let arrays =
            zip(planes.chunks_mut(chunk * 3 * squares), masks.chunks_mut(chunk * (squares + 1)));
        let items = sides.zip(self.legal.chunks(chunk)).zip(arrays);
        workers.for_each(items, &|(((movers, opponents), legal), (planes, masks))| {
            with_kernel!(rules.cpu, |k| k.run_with(
                ([movers, opponents, legal], planes, masks),
                #[inline(always)]
                move |sets, planes, masks| observe(k, size, sets, planes, masks),
            ));
        });
    }
}

impl<S: Size> Games for Slots<S> {
    fn position(&self, index: usize) -> Position {
        let sides = [self.movers[index], self.opponents[index]];
        position(self.size, sides, self.to_move[index]).to_runtime()
    }

    fn last_position(&self, index: usize) -> Position {
        self.histories[index].last_position.to_runtime()
    }

    fn words(&self, index: usize) -> [&[u64]; 3] {
        let used = self.size.board_size().layout().words();
        let (mover, opponent) = (self.movers[index].as_ref(), self.opponents[index].as_ref());
        [&mover[..used], &opponent[..used], &self.legal[index].as_ref()[..used]]
    }

    fn number(&self, index: usize) -> u64 {
        self.histories[index].number
    }

    fn put(&mut self, index: usize, slot: &Slot) {
        let at = slot.position.stored_as(self.size);
        self.movers[index] = at.mover_discs().words;
        self.opponents[index] = at.opponent_discs().words;
        (self.legal[index], self.to_move[index]) = (at.legal_squares().words, at.to_move());
        let last_position = slot.last_position.map_or(at, |last| last.stored_as(self.size));
        self.histories[index] = History { last_position, number: slot.number };
    }

    fn first_illegal(&self, cpu: Cpu, actions: &[u16]) -> Option<usize> {
        let checks = || zip(&self.legal, actions).map(|(set, &at)| illegality(self.size, set, at));
        // A loop that cannot end early becomes vector code.
        let any = with_kernel!(cpu, |k| k.run(
            #[inline(always)]
            || {
                let mut any = 0;
                for illegality in checks() {
                    any |= illegality;
                }
                any
            }
        ));
        if any == 0 { None } else { checks().position(|illegality| illegality != 0) }
    }

    fn play(
        &mut self,
        rules: &Rules,
        workers: &Workers,
        actions: &[u16],
        rewards: &mut [f32],
        done: &mut [bool],
    ) {
        let (chunk, size, starts) = (workers.chunk_len(rules.len), self.size, &self.starts);
        let sides = zip(self.movers.chunks_mut(chunk), self.opponents.chunks_mut(chunk));
        let turns = zip(self.legal.chunks_mut(chunk), self.to_move.chunks_mut(chunk));
        let results = zip(rewards.chunks_mut(chunk), done.chunks_mut(chunk));
        let stretches = zip(zip(sides, turns), zip(self.histories.chunks_mut(chunk), results)).map(
            |(((movers, opponents), (legal, to_move)), (histories, (rewards, done)))| Stretch {
                size,
                movers,
                opponents,
                legal,
                to_move,
                histories,
                rewards,
                done,
            },
        );
        let items = stretches.zip(actions.chunks(chunk)).zip(&mut self.engines);
        workers.for_each(items, &|((stretch, actions), engine)| {
            engine.play(stretch, (rules, starts), actions);
        });
    }

    fn equip(&mut self, rules: &Rules, workers: &Workers) {
        let chunk = workers.chunk_len(rules.len);
        let engine = step::engine(rules.cpu, self.size, chunk.min(rules.len));
        self.engines = alloc::vec![engine; rules.len.div_ceil(chunk)];
    }

    fn observe(&self, rules: &Rules, workers: &Workers, planes: Arrays, masks: &mut [bool]) {
        match planes {
            Arrays::Bytes(planes) => self.observe_as(rules, workers, planes, masks),
            Arrays::Floats(planes) => self.observe_as(rules, workers, planes, masks),
        }
    }

    fn reset(&mut self, rules: &Rules) {
        let Self { size, starts, movers, opponents, legal, to_move, histories, .. } = self;
        *starts = Starts::new(&rules.origin, *size);
        [&mut *movers, opponents, legal].into_iter().for_each(Vec::clear);
        to_move.clear();
        histories.clear();
        for number in 0..rules.len as u64 {
            let start = starts.get(number, *size);
            movers.push(start.position.mover_discs().words);
            opponents.push(start.position.opponent_discs().words);
            legal.push(start.legal);
            to_move.push(start.position.to_move());
            histories.push(History { last_position: Position::empty(*size), number });
        }
    }

    fn boxed_clone(&self) -> Box<dyn Games> {
        Box::new(self.clone())
    }
}
