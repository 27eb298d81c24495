"""Games between an agent and a computer player, seen by the agent alone."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Environment, Game, IllegalMoveError, Player, move_of


class Duels:
    """A pass is an action, so the turns alternate, and each step is a move and its reply."""

    def __init__(
        self,
        games: int,
        *,
        size: int = 8,
        opponent: str = "greedy",
        color: str = "black",
        opening: str = "modern",
        handicap: tuple[str, int] | None = None,
        illegal: str = "lose",
    ) -> None:
        if color not in ("black", "white", "random"):
            raise ValueError(f"color is {color!r}, but it must be black, white or random")
        if illegal not in ("lose", "raise"):
            raise ValueError(f"illegal is {illegal!r}, but it must be lose or raise")
        self.games = Environment(size, games, opening=opening, handicap=handicap, restarts=False)
        self.agent_is_black = np.ones(games, dtype=np.bool_)
        self.over = np.zeros(games, dtype=np.bool_)
        self._opponent = Player(opponent)
        self._color, self._opening, self._illegal = color, opening, illegal

    def reset(self, random: np.random.Generator) -> None:
        self._opponent = Player(self._opponent.name, seed=_seed(random))
        for index in range(len(self.games)):
            self._restart(index, random)
        self.over[:] = False

    def step(self, actions: ArrayLike, random: np.random.Generator) -> NDArray[np.float32]:
        """Returns the agent's rewards. A game that was over starts again, whatever its action."""
        mask = self.games.observe().mask
        actions = np.asarray(actions)
        if actions.shape != self.over.shape or actions.dtype.kind not in "iu":
            raise ValueError(f"give an integer for each of {len(mask)} games, not {actions!r}")
        rows = np.arange(len(mask))
        known = (actions >= 0) & (actions < mask.shape[1])
        legal = known & mask[rows, np.where(known, actions, 0)]
        refused = np.flatnonzero(~self.over & ~(legal if self._illegal == "raise" else known))
        if refused.size:
            index = refused[0]
            name = move_of(actions[index], self.games.size)
            raise IllegalMoveError(f"game {index}: {name} is not legal")

        # The batch moves as one, so a game with no move to make gets a stand-in.
        lost = np.flatnonzero(~self.over & ~legal)
        before = [self.games.position(index) for index in lost]
        own = self.games.step(np.where(legal, actions.astype(np.intp), mask.argmax(axis=1)))
        reply = self.games.step(self._opponent.actions(self.games))
        reward, done = own.reward - reply.reward, reply.done
        for index, position in zip(lost, before, strict=True):
            self.games._place(index, position)
            reward[index], done[index] = -1, True
        for index in np.flatnonzero(self.over):
            self._restart(index, random)
            reward[index], done[index] = 0, False
        self.over = done
        return reward

    def observe(self) -> tuple[NDArray[Any], NDArray[np.int8]]:
        """The planes with the agent's discs first, and the mask in the type that spaces take."""
        step = self.games.observe()
        ended_by_agent = self.games.black_to_move != self.agent_is_black
        step.observation[ended_by_agent, :2] = step.observation[ended_by_agent, 1::-1]
        return step.observation, step.mask.view(np.int8)

    def _restart(self, index: int | np.intp, random: np.random.Generator) -> None:
        size, handicap = self.games.size, self.games.handicap
        game = Game(size, opening=self._opening, seed=_seed(random), handicap=handicap)
        color = ("black", "white")[random.integers(2)] if self._color == "random" else self._color
        if game.to_move != color:
            game.play(self._opponent.choose(game).move)
        self.agent_is_black[index] = color == "black"
        self.games._place(index, game.position)


def _seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))
