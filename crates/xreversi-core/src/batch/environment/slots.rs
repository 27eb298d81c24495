//! The games of an environment, and the loops over them.
//!
//! Each is a position of its own, on the kernels for one position. Bit-sliced games would have to
//! be transposed twice at every step.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::batch::environment::starts::Starts;
use crate::batch::environment::team::Team;
use crate::board::bitboard::Bitboard;
use crate::board::size::{BoardSize, S8, S10, S16, S20, Size};
use crate::board::square::Square;
use crate::kernel::cpu::{Cpu, with_kernel};
use crate::kernel::vector::Kernel;
use crate::rules::handicap::Handicap;
use crate::rules::outcome::Outcome;
use crate::rules::position::Position;

#[derive(Clone)]
pub(super) struct Rules {
    pub(super) size: BoardSize,
    pub(super) len: usize,
    pub(super) starts: Starts,
    pub(super) handicap: Option<Handicap>,
    pub(super) restarts: bool,
    pub(super) cpu: Cpu,
}

#[derive(Debug)]
pub enum Arrays<'a> {
    Bytes(&'a mut [u8]),
    Floats(&'a mut [f32]),
}

/// Hides the type of the size. Every slice and index has been checked.
pub(super) trait Games: Send + Sync {
    fn position(&self, index: usize) -> Position;
    fn last_position(&self, index: usize) -> Position;
    fn first_illegal(&self, actions: &[u16]) -> Option<usize>;
    fn play(
        &mut self,
        rules: &Rules,
        team: &Team,
        actions: &[u16],
        rewards: &mut [f32],
        done: &mut [bool],
    );
    fn observe(&self, rules: &Rules, team: &Team, planes: Arrays, masks: &mut [bool]);
    fn boxed_clone(&self) -> Box<dyn Games>;
}

impl Clone for Box<dyn Games> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

pub(super) fn new(rules: &Rules) -> Box<dyn Games> {
    match rules.size.side() {
        8 => Box::new(Slots::new(S8, rules)),
        10 => Box::new(Slots::new(S10, rules)),
        16 => Box::new(Slots::new(S16, rules)),
        20 => Box::new(Slots::new(S20, rules)),
        _ => Box::new(Slots::new(rules.size, rules)),
    }
}

#[derive(Clone)]
struct Slots<S: Size> {
    size: S,
    slots: Vec<Slot<S>>,
    /// Apart from the slots, since it is touched only once in a game.
    histories: Vec<History<S>>,
}

#[derive(Clone, Copy)]
struct Slot<S: Size> {
    position: Position<S>,
    /// If there are none, the one action is the pass.
    legal: Bitboard<S>,
}

#[derive(Clone, Copy)]
struct History<S: Size> {
    last_position: Position<S>,
    /// The number of the game being played.
    number: u64,
}

impl<S: Size> Slots<S> {
    fn new(size: S, rules: &Rules) -> Self {
        let numbers = 0..rules.len as u64;
        let slots = numbers.clone().map(|number| Slot::start(size, rules, number)).collect();
        let last_position = Position::empty(size);
        let histories = numbers.map(|number| History { last_position, number }).collect();
        Self { size, slots, histories }
    }

    fn observe_as<T: From<bool> + Send>(
        &self,
        rules: &Rules,
        team: &Team,
        planes: &mut [T],
        masks: &mut [bool],
    ) {
        let (share, squares) = (team.share_of(rules.len), self.size.squares());
        let arrays =
            planes.chunks_mut(share * 3 * squares).zip(masks.chunks_mut(share * (squares + 1)));
        team.for_each(self.slots.chunks(share).zip(arrays), &|(slots, (planes, masks))| {
            with_kernel!(rules.cpu, |k| k.run_with(
                (slots, planes, masks),
                #[inline(always)]
                |slots, planes, masks| observe(k, self.size, slots, planes, masks),
            ));
        });
    }
}

impl<S: Size> Games for Slots<S> {
    fn position(&self, index: usize) -> Position {
        self.slots[index].position.to_runtime()
    }

    fn last_position(&self, index: usize) -> Position {
        self.histories[index].last_position.to_runtime()
    }

    fn first_illegal(&self, actions: &[u16]) -> Option<usize> {
        self.slots.iter().zip(actions).position(|(slot, &action)| {
            match Square::from_index(action.into(), self.size) {
                Some(square) => !slot.legal.contains(square),
                None => usize::from(action) > self.size.squares() || !slot.legal.is_empty(),
            }
        })
    }

    fn play(
        &mut self,
        rules: &Rules,
        team: &Team,
        actions: &[u16],
        rewards: &mut [f32],
        done: &mut [bool],
    ) {
        let share = team.share_of(rules.len);
        let games = self.slots.chunks_mut(share).zip(self.histories.chunks_mut(share));
        let results = rewards.chunks_mut(share).zip(done.chunks_mut(share));
        let items = games.zip(actions.chunks(share)).zip(results);
        team.for_each(items, &|(((slots, histories), actions), (rewards, done))| {
            rewards.fill(0.0);
            if rules.restarts {
                done.fill(false);
            }
            let mut ends = Ends { rules, histories, rewards, done };
            with_kernel!(rules.cpu, |k| k.run_with(
                (slots, actions, &mut ends),
                #[inline(always)]
                |slots, actions, ends| play(k, slots, actions, ends),
            ));
        });
    }

    fn observe(&self, rules: &Rules, team: &Team, planes: Arrays, masks: &mut [bool]) {
        match planes {
            Arrays::Bytes(planes) => self.observe_as(rules, team, planes, masks),
            Arrays::Floats(planes) => self.observe_as(rules, team, planes, masks),
        }
    }

    fn boxed_clone(&self) -> Box<dyn Games> {
        Box::new(self.clone())
    }
}

impl<S: Size> Slot<S> {
    fn start(size: S, rules: &Rules, number: u64) -> Self {
        let position = rules.starts.get(number, size);
        Self { position, legal: position.legal_squares() }
    }
}

#[inline(always)]
fn play<K: Kernel, S: Size>(k: K, slots: &mut [Slot<S>], actions: &[u16], ends: &mut Ends<S>) {
    for (index, (slot, &action)) in slots.iter_mut().zip(actions).enumerate() {
        let position = match Square::from_index(action.into(), slot.position.size()) {
            Some(square) => slot.position.after_on(k, square),
            None if ends.done[index] => continue,
            None => slot.position.passed(),
        };
        let legal = position.legal_squares_on(k);
        *slot = Slot { position, legal };
        if legal.is_empty() {
            ends.settle(index, slot);
        }
    }
}

/// What the end of a game touches, for one stretch of slots.
struct Ends<'a, S: Size> {
    rules: &'a Rules,
    histories: &'a mut [History<S>],
    rewards: &'a mut [f32],
    done: &'a mut [bool],
}

impl<S: Size> Ends<'_, S> {
    /// The side to move has no square. If the other has none either, the game is over.
    #[cold]
    #[inline(never)]
    fn settle(&mut self, index: usize, slot: &mut Slot<S>) {
        let end = slot.position;
        if !end.passed().legal_squares().is_empty() {
            return;
        }
        let winner = Outcome::new(&end, self.rules.handicap).winner();
        let reward = winner.map_or(0.0, |winner| if winner == end.to_move() { -1.0 } else { 1.0 });
        (self.rewards[index], self.done[index]) = (reward, true);
        let history = &mut self.histories[index];
        history.last_position = end;
        if self.rules.restarts {
            history.number += self.rules.len as u64;
            *slot = Slot::start(end.size(), self.rules, history.number);
        }
    }
}

#[inline(always)]
fn observe<K: Kernel, S: Size, T: From<bool>>(
    k: K,
    size: S,
    slots: &[Slot<S>],
    planes: &mut [T],
    masks: &mut [bool],
) {
    let squares = size.squares();
    for (index, slot) in slots.iter().enumerate() {
        let planes = &mut planes[index * 3 * squares..];
        let sets = [slot.position.mover_discs(), slot.position.opponent_discs(), slot.legal];
        for (plane, set) in sets.into_iter().enumerate() {
            spread(k, set, &mut planes[plane * squares..]);
        }
        let mask = &mut masks[index * (squares + 1)..];
        spread(k, slot.legal, mask);
        mask[squares] = slot.legal.is_empty();
    }
}

/// Writes a value for each square at the start of `out`. Whole vectors are stored where there is
/// room, so up to 31 values after those are spoiled, and must be written later.
#[inline(always)]
fn spread<K: Kernel, S: Size, T: From<bool>>(k: K, set: Bitboard<S>, out: &mut [T]) {
    let mut at = 0;
    set.for_each_stretch(
        #[inline(always)]
        |bits, len| {
            match out[at..].first_chunk_mut::<32>() {
                Some(out) => {
                    let values = k.spread(bits);
                    for i in 0..32 {
                        out[i] = values[i].into();
                    }
                }
                None => spread_last(bits, &mut out[at..]),
            }
            at += len;
        },
    );
}

#[cold]
#[inline(never)]
fn spread_last<T: From<bool>>(bits: u32, out: &mut [T]) {
    for (bit, value) in out.iter_mut().enumerate() {
        *value = (bits >> bit & 1 == 1).into();
    }
}
