"""Gymnasium environments, in which the agent plays a computer player.

Importing this module registers "XReversi-v0", for `gymnasium.make` and `gymnasium.make_vec`.

A step is the agent's move and the opponent's reply. **The reward is the agent's**: 1, 0 or -1 when
the game ends, whoever moved last. A forced pass is an action, the last. The observation is the
agent's discs, the opponent's, and the legal squares; `info["action_mask"]` marks the legal actions.
"""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._duels import Duels

__all__ = ["ReversiEnv", "ReversiVectorEnv"]

_Planes = NDArray[Any]
_Info = dict[str, Any]


class ReversiEnv(gymnasium.Env[_Planes, Any]):
    """One game at a time. The keyword arguments, with their defaults, are:

    - `size=8`, `opening="modern"` and `handicap=None`, as for a `Game`.
    - `opponent="greedy"`: any name that `Player` takes.
    - `color="black"`: the agent's, or "white", or "random" for each game.
    - `illegal="lose"`: an illegal action loses the game. With "raise" it changes nothing, and
      raises `IllegalMoveError`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._duels = Duels(1, **options)
        self.render_mode = render_mode
        self.observation_space, self.action_space = _spaces(self._duels.games.size)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        super().reset(seed=seed)
        self._duels.reset(self.np_random)
        return self._observe()

    def step(self, action: Any) -> tuple[_Planes, float, bool, bool, _Info]:
        if self._duels.over[0]:
            raise gymnasium.error.ResetNeeded("the game is over")
        reward = self._duels.step([action], self.np_random)
        observation, info = self._observe()
        return observation, float(reward[0]), bool(self._duels.over[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masked learners look for."""
        return self._duels.games.observe().mask.ravel()

    def render(self) -> Any:
        return self._duels.games.position(0).diagram() if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[_Planes, _Info]:
        observation, mask = self._duels.observe()
        color = "black" if self._duels.agent_is_black[0] else "white"
        return observation[0], {"action_mask": mask[0], "color": color}


class ReversiVectorEnv(VectorEnv[_Planes, ArrayLike, NDArray[Any]]):
    """Many games in one `Environment`, with the arguments of `ReversiEnv`.

    As is Gymnasium's default, a finished game starts again on the next step, whose action is
    ignored and whose reward is 0.
    """

    metadata = {**ReversiEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        self._duels = Duels(num_envs, **options)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = _spaces(self._duels.games.size)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Planes, _Info]:
        if options:
            raise ValueError(f"reset takes no options, but was given {', '.join(options)}")
        super().reset(seed=seed)
        self._duels.reset(self.np_random)
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Planes, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        reward = self._duels.step(actions, self.np_random)
        observation, info = self._observe()
        return observation, reward, self._duels.over.copy(), np.zeros_like(self._duels.over), info

    def render(self) -> Any:
        games = self._duels.games
        if self.render_mode != "ansi":
            return None
        return tuple(games.position(index).diagram() for index in range(len(games)))

    def _observe(self) -> tuple[_Planes, _Info]:
        observation, mask = self._duels.observe()
        info = {
            "action_mask": mask,
            "color": np.where(self._duels.agent_is_black, "black", "white"),
        }
        # Gymnasium pairs each key with a mask of the games that have it.
        return observation, info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


def _spaces(size: int) -> tuple[Box, gymnasium.Space[Any]]:
    return Box(0, 1, (3, size, size), np.uint8), Discrete(size * size + 1)


gymnasium.register(
    "XReversi-v0",
    entry_point=f"{__name__}:ReversiEnv",
    vector_entry_point=f"{__name__}:ReversiVectorEnv",
)
