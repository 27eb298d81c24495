"""Games between an agent and its opponents, seen by the agent alone."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._native import Environment, Game, IllegalMoveError, Player, PlayerError, Positions, move_of
from ._policy import Policy, mask_of

Opponent = str | Player | Policy
Flags = NDArray[np.bool_]

_LOST = (
    "an illegal action has lost its game. Give your learner the legal ones: info['action_mask'],"
    " action_masks(), or with observation='dict', 'tianshou' or 'rllib' in the observation."
    " info['illegal'] marks each such loss, and this warning comes only once."
)


class Duels:
    """A pass is an action, so the turns alternate, and each step is a move and its reply."""

    def __init__(
        self,
        games: int,
        *,
        size: int,
        opponent: Opponent | Sequence[Opponent],
        color: str,
        opening: str,
        handicap: tuple[str, int] | None,
        illegal: str,
        dtype: DTypeLike,
        threads: int,
    ) -> None:
        if color not in ("black", "white", "random"):
            raise ValueError(f"color is {color!r}, but it must be black, white or random")
        if illegal not in ("lose", "raise"):
            raise ValueError(f"illegal is {illegal!r}, but it must be lose or raise")
        self.games = Environment(
            size,
            games,
            opening=opening,
            handicap=handicap,
            restarts=False,
            dtype=dtype,
            threads=threads,
        )
        self.agent_is_black = np.ones(games, np.bool_)
        # The games that wait for a restart, and those that the last step lost by an illegal action.
        self.over, self.illegal = np.ones(games, np.bool_), np.zeros(games, np.bool_)
        # Each game's opponent, and its place in the league when the game began.
        self._playing, self.opponent = np.empty(games, object), np.zeros(games, np.int64)
        self._color, self._opening, self._illegal = color, opening, illegal
        self._has_warned = False
        self.set_league(opponent, np.random.default_rng())

    def set_league(self, given: Opponent | Sequence[Opponent], random: np.random.Generator) -> None:
        """The games in progress keep their opponents."""
        league = list(given) if isinstance(given, (list, tuple)) else [given]
        if not league:
            raise ValueError("the list of opponents is empty")
        self._league = np.array([_seeded(opponent, random) for opponent in league], object)

    def reseed(self, random: np.random.Generator) -> None:
        self.set_league(list(self._league), random)

    def restart(self, which: Flags, random: np.random.Generator) -> None:
        indexes = np.flatnonzero(which)
        if not indexes.size:
            return
        size, count = self.games.size, len(indexes)
        self.opponent[indexes] = random.integers(len(self._league), size=count)
        self._playing[indexes] = self._league[self.opponent[indexes]]
        is_drawn = self._color == "random"
        self.agent_is_black[indexes] = (
            random.integers(2, size=count) if is_drawn else self._color == "black"
        )
        seeds = random.integers(2**63, size=count).tolist()
        starts = [Game(size, opening=self._opening, seed=seed).position for seed in seeds]
        second = np.flatnonzero(~self.agent_is_black[indexes])
        firsts = self._replies(indexes[second], Positions(starts)[second])
        for at, action in zip(second, firsts, strict=True):
            starts[at] = starts[at].after(action)
        for index, start in zip(indexes, starts, strict=True):
            self.games._place(index, start)
        self.over[indexes] = False

    def step(self, actions: ArrayLike) -> NDArray[np.float32]:
        """Returns the agent's rewards. A game that is over stays as it is, whatever its action."""
        mask, actions = self.games.observe().mask, np.asarray(actions)
        if actions.shape != self.over.shape or actions.dtype.kind not in "iu":
            raise ValueError(f"give an integer for each of {len(mask)} games, not {actions!r}")
        known = (actions >= 0) & (actions < mask.shape[1])
        legal = known & mask[np.arange(len(mask)), np.where(known, actions, 0)]
        refused = np.flatnonzero(~self.over & ~(legal if self._illegal == "raise" else known))
        if refused.size:
            name = move_of(actions[refused[0]], self.games.size)
            raise IllegalMoveError(f"game {refused[0]}: {name} is not legal")
        lost, plays = ~self.over & ~legal, ~self.over & legal
        if lost.any() and not self._has_warned:
            self._has_warned = True
            warnings.warn(_LOST, stacklevel=3)

        # The batch moves as one, so a game with no move to make gets a stand-in, and is put back.
        before, still = Positions(self.games), np.flatnonzero(~plays)
        own = self.games.step(np.where(plays, actions.astype(np.intp), mask.argmax(axis=1)))
        replies, asked = own.mask.argmax(axis=1), np.flatnonzero(plays & ~own.done)
        try:
            replies[asked] = self._replies(asked, Positions(self.games)[asked])
            reply = self.games.step(replies)
        except BaseException:
            still = np.arange(len(mask))
            raise
        finally:
            for index in still:
                self.games._place(index, before[index])
        self.over, self.illegal = ~plays | reply.done, lost
        return np.where(plays, own.reward - reply.reward, 0.0 - lost).astype(np.float32)

    def observe(self) -> tuple[NDArray[Any], NDArray[np.int8]]:
        """The planes with the agent's discs first, and the mask in the type that spaces take."""
        step = self.games.observe()
        ended_by_agent = self.games.black_to_move != self.agent_is_black
        step.observation[ended_by_agent, :2] = step.observation[ended_by_agent, 1::-1]
        return step.observation, step.mask.view(np.int8)

    def _replies(self, indexes: NDArray[np.intp], positions: Positions) -> NDArray[np.int64]:
        """Asks each opponent once, about the positions of its games."""
        replies, playing = np.zeros(len(indexes), np.int64), self._playing[indexes]
        for opponent in dict.fromkeys(playing):
            own = np.flatnonzero(playing == opponent)
            replies[own] = opponent.actions(positions[own], handicap=self.games.handicap)
            if isinstance(opponent, Policy) and not _are_legal(replies[own], positions[own]):
                raise PlayerError(f"the opponent {opponent.name!r} chose an illegal action")
        return replies


def _are_legal(actions: NDArray[np.int64], positions: Positions) -> bool:
    mask = mask_of(positions.planes())
    return bool((mask & (np.arange(mask.shape[1]) == actions[:, None])).any(axis=1).all())


def _seeded(opponent: object, random: np.random.Generator) -> Player | Policy:
    seed = int(random.integers(2**63))
    if isinstance(opponent, Policy):
        return opponent
    if isinstance(opponent, Player):
        return Player(opponent.name, seed, book=opponent.book)
    if isinstance(opponent, str):
        return Player(opponent, seed)
    raise TypeError(f"an opponent is a name, a Player or a Policy, not {type(opponent).__name__}")
