//! A player that answers for a whole batch of games at once, as a network does.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use xreversi_core::{Environment, Game, Handicap, Move, Position, Positions, Size};

use crate::mcts::TreeSearch;
use crate::player::choice::Choice;
use crate::player::limits::Limits;
use crate::player::{Player, PlayerError};

type Function = dyn FnMut(&Positions, Option<Handicap>) -> Result<Vec<u16>, PlayerError> + Send;

/// A function from a batch of positions to their actions, as a [`Player`] and as an
/// [`Entrant`](crate::Entrant).
///
/// A [`Match`](crate::Match) plays its games abreast and calls it about once a ply, with the pairs,
/// the seeds and the test that it would otherwise have. An illegal action forfeits that game. It is
/// never shown a finished game, and takes no notice of [`Limits`]. Copies share the one function.
///
/// ```
/// use xreversi_ai::{Greedy, Match, Policy};
///
/// let first_legal = |mask: &[bool]| mask.iter().take_while(|&&legal| !legal).count() as u16;
/// let policy = Policy::new(move |_planes, masks| masks.chunks(65).map(first_legal).collect());
/// assert_eq!(Match::new(100).run(&policy, &Greedy::new)?.games(), 100);
/// # Ok::<(), xreversi_ai::PlayerError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Policy {
    function: Arc<Mutex<Function>>,
    pub(crate) batch: usize,
}

impl Policy {
    /// Plays by a function of planes and masks, which are laid out as an [`Environment`]'s.
    pub fn new(mut choose: impl FnMut(&[f32], &[bool]) -> Vec<u16> + Send + 'static) -> Self {
        Self::of_positions(move |positions, _| {
            let squares = positions.size().squares();
            let (mut planes, mut masks) = (vec![0.0; positions.len() * 3 * squares], Vec::new());
            positions.write_planes(&mut planes).map_err(PlayerError::other)?;
            for legal in planes.chunks(squares).skip(2).step_by(3) {
                masks.extend(legal.iter().map(|&value| value == 1.0));
                masks.push(!legal.contains(&1.0));
            }
            Ok(choose(&planes, &masks))
        })
    }

    /// Plays by this tree search, on its board. `evaluate` takes the planes and the masks of some
    /// leaves, and gives their logits and values, as for [`TreeSearch::back_up`].
    pub fn searching<S: Size>(
        mut search: TreeSearch<S>,
        mut evaluate: impl FnMut(&[f32], &[bool]) -> (Vec<f32>, Vec<f32>) + Send + 'static,
    ) -> Self {
        Self::of_positions(move |positions, handicap| {
            let (len, squares) = (positions.len(), positions.size().squares());
            let (mut planes, mut masks) =
                (vec![0.0; len * 3 * squares], vec![false; len * (squares + 1)]);
            search.set_handicap(handicap);
            search.start(&positions.iter().collect::<Vec<_>>()).map_err(PlayerError::other)?;
            while !search.is_done() {
                search.observe(&mut planes, &mut masks).map_err(PlayerError::other)?;
                let (logits, values) = evaluate(&planes, &masks);
                search.back_up(&logits, &values).map_err(PlayerError::other)?;
            }
            Ok(search.targets().actions)
        })
    }

    /// Plays by a function of positions that share a handicap. Its error ends a match.
    pub fn of_positions(
        choose: impl FnMut(&Positions, Option<Handicap>) -> Result<Vec<u16>, PlayerError>
        + Send
        + 'static,
    ) -> Self {
        Self { function: Arc::new(Mutex::new(choose)), batch: 1024 }
    }

    /// Has a match play at most so many games abreast. The default is 1,024. A test that ends the
    /// match does so only after a whole batch has been played.
    pub fn batch(self, games: usize) -> Self {
        Self { batch: games.max(1), ..self }
    }

    /// The action in each position that is not over, and the pass in the others. There is one call
    /// for each board and handicap among them.
    pub(crate) fn actions_in(
        &self,
        games: &[(Position, Option<Handicap>)],
    ) -> Result<Vec<u16>, PlayerError> {
        let mut actions: Vec<_> = games.iter().map(|(at, _)| at.size().squares() as u16).collect();
        let mut left: Vec<_> =
            (0..games.len()).filter(|&index| !games[index].0.is_over()).collect();
        let terms = |index: usize| (games[index].0.size(), games[index].1);
        while let Some((size, handicap)) = left.first().copied().map(terms) {
            let alike: Vec<_>;
            (alike, left) = left.into_iter().partition(|&index| terms(index) == (size, handicap));
            let mut positions = Positions::new(size);
            alike
                .iter()
                .try_for_each(|&index| positions.push(&games[index].0))
                .map_err(PlayerError::other)?;
            let chosen =
                self.function.lock().unwrap_or_else(PoisonError::into_inner)(&positions, handicap)?;
            if chosen.len() != alike.len() {
                let (given, wanted) = (chosen.len(), alike.len());
                return Err(PlayerError::other(format!(
                    "the policy gave {given} actions for {wanted} positions"
                )));
            }
            alike.into_iter().zip(chosen).for_each(|(index, action)| actions[index] = action);
        }
        Ok(actions)
    }
}

/// The move of an action, if there is one on this board.
pub(crate) fn move_of(action: u16, game: &Game) -> Result<Move, PlayerError> {
    let refuse =
        || PlayerError::other(format!("its action is not from 0 to {}", game.size().squares()));
    Move::from_index(action.into(), game.size()).ok_or_else(refuse)
}

impl Player for Policy {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Choice, PlayerError> {
        game.to_move().ok_or(PlayerError::GameOver)?;
        let m = move_of(self.actions_in(&[(game.position(), game.handicap())])?[0], game)?;
        game.position().after(m).map(|_| Choice::new(m)).map_err(PlayerError::other)
    }

    fn actions(&mut self, games: &Environment, _: &Limits) -> Result<Vec<u16>, PlayerError> {
        let positions = (0..).map_while(|index| games.position(index));
        self.actions_in(&positions.map(|at| (at, games.handicap_in_force())).collect::<Vec<_>>())
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("batch", &self.batch).finish_non_exhaustive()
    }
}
