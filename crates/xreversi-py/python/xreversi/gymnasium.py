"""Gymnasium environments, in which the agent plays a computer player, a `Policy` or a league.

Importing this module registers "XReversi-v0", for `gymnasium.make` and `gymnasium.make_vec`.

A step is the agent's move and the opponent's reply. **The reward is the agent's**: 1, 0 or -1 when
the game ends, whoever moved last. A forced pass is an action, the last. The observation is the
agent's discs, the opponent's, and the legal squares.

In `info`, "action_mask" marks the legal actions, "color" is 0 if the agent has black and 1 if
white, "opponent" is the opponent's place in the league, and "illegal" says that the step has lost
the game by an illegal action.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._duels import Duels, Opponent

__all__ = ["ReversiEnv", "ReversiVectorEnv"]

_Info = dict[str, Any]
# The keys of the planes and of the mask, in each form of observation that has the mask.
_KEYS = {
    "dict": ("observation", "action_mask"),
    "rllib": ("observations", "action_mask"),
    "tianshou": ("obs", "mask"),
}


class _Form:
    """The form of an observation."""

    def __init__(self, name: str, duels: Duels) -> None:
        if name != "planes" and name not in _KEYS:
            raise ValueError(f"observation is {name!r}; choose planes, {', '.join(_KEYS)}")
        self._keys = _KEYS.get(name)
        planes, mask = duels.observe()
        # RLlib takes the logarithm of the mask.
        self._mask_type = np.float32 if name == "rllib" else np.int8
        self.action_space: gymnasium.Space[Any] = Discrete(mask.shape[1])
        self.space: gymnasium.Space[Any] = Box(0, 1, planes.shape[1:], planes.dtype.type)
        if self._keys:
            mask_space = Box(0, 1, mask.shape[1:], self._mask_type)
            self.space = Dict(dict(zip(self._keys, (self.space, mask_space), strict=True)))

    def of(self, planes: NDArray[Any], mask: NDArray[np.int8]) -> Any:
        if not self._keys:
            return planes
        return dict(zip(self._keys, (planes, mask.astype(self._mask_type)), strict=True))


def _facts(duels: Duels) -> _Info:
    return {
        "color": np.where(duels.agent_is_black, 0, 1),
        "opponent": duels.opponent.copy(),
        "illegal": duels.illegal.copy(),
    }


class ReversiEnv(gymnasium.Env[Any, Any]):
    """One game at a time.

    - `size`, `opening` and `handicap` are as for a `Game`.
    - `opponent` is a name, a `Player` or a `Policy`. A list of them is a league, from which one is
      drawn for each game. A `Player` is seeded by the environment.
    - `color` is the agent's: "black", "white", or "random" for each game.
    - `illegal="lose"` has an illegal action lose the game, with a warning the first time. With
      "raise" it changes nothing, and raises `IllegalMoveError`.
    - `observation="planes"` has no mask. With "dict" the keys are "observation" and "action_mask",
      and with "tianshou" or "rllib" they are those that this learner looks for.
    - `dtype` is that of the planes: uint8 or float32.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        size: int = 8,
        opponent: Opponent | Sequence[Opponent] = "greedy",
        color: str = "black",
        opening: str = "modern",
        handicap: tuple[str, int] | None = None,
        illegal: str = "lose",
        observation: str = "planes",
        dtype: DTypeLike = np.uint8,
    ) -> None:
        self._duels = Duels(
            1,
            size=size,
            opponent=opponent,
            color=color,
            opening=opening,
            handicap=handicap,
            illegal=illegal,
            dtype=dtype,
            threads=1,
        )
        self._form, self.render_mode = _Form(observation, self._duels), render_mode
        self.observation_space, self.action_space = self._form.space, self._form.action_space

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Any, _Info]:
        super().reset(seed=seed)
        if seed is not None:
            self._duels.reseed(self.np_random)
        self._duels.restart(np.ones(1, np.bool_), self.np_random)
        self._duels.illegal[:] = False
        return self._observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, _Info]:
        if self._duels.over[0]:
            raise gymnasium.error.ResetNeeded("there is no game in progress; call reset")
        reward = self._duels.step([action])
        observation, info = self._observe()
        return observation, float(reward[0]), bool(self._duels.over[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masked learners look for."""
        return self._duels.games.observe().mask.ravel()

    def set_opponent(self, opponent: Opponent | Sequence[Opponent]) -> None:
        """Replaces the opponent or the league, from the next game on."""
        self._duels.set_league(opponent, self.np_random)

    def render(self) -> Any:
        return self._duels.games.position(0).diagram() if self.render_mode == "ansi" else None

    def _observe(self) -> tuple[Any, _Info]:
        planes, mask = self._duels.observe()
        facts = {key: values.item() for key, values in _facts(self._duels).items()}
        return self._form.of(planes[0], mask[0]), {"action_mask": mask[0], **facts}


class ReversiVectorEnv(VectorEnv[Any, ArrayLike, NDArray[Any]]):
    """Many games in one `Environment`, on so many `threads`, with the arguments of `ReversiEnv`.

    As is Gymnasium's default, a finished game starts again on the next step, whose action is ignored
    and whose reward is 0. With the `autoreset_mode` "SameStep" it does so at once, and `info` has
    "final_obs" and "final_info". With "Disabled" it waits for `reset(options={"reset_mask": ...})`.
    A game is truncated after `max_episode_steps`.
    """

    metadata = {**ReversiEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        *,
        size: int = 8,
        opponent: Opponent | Sequence[Opponent] = "greedy",
        color: str = "black",
        opening: str = "modern",
        handicap: tuple[str, int] | None = None,
        illegal: str = "lose",
        observation: str = "planes",
        dtype: DTypeLike = np.uint8,
        threads: int = 1,
        max_episode_steps: int | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
    ) -> None:
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps is {max_episode_steps}, but it must be at least 1")
        self._duels = Duels(
            num_envs,
            size=size,
            opponent=opponent,
            color=color,
            opening=opening,
            handicap=handicap,
            illegal=illegal,
            dtype=dtype,
            threads=threads,
        )
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self._form = _Form(observation, self._duels)
        self.single_observation_space = self._form.space
        self.single_action_space = self._form.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps, self._most_steps = np.zeros(num_envs, np.int64), max_episode_steps or np.inf
        self._is_reset = False

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Any, _Info]:
        options = dict(options or {})
        which = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if options:
            raise ValueError(f"reset takes only reset_mask, but was given {', '.join(options)}")
        if (which.dtype, which.shape) != (np.bool_, (self.num_envs,)):
            raise ValueError(f"reset_mask must have a boolean for each of {self.num_envs} games")
        if not (self._is_reset or which.all()):
            raise gymnasium.error.ResetNeeded("the first reset must be of all the games")
        super().reset(seed=seed)
        if seed is not None:
            self._duels.reseed(self.np_random)
        self._restart(which)
        self._duels.illegal[which], self._is_reset = False, True
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], _Info]:
        was_over = self._duels.over.copy()
        if not self._is_reset or (self._mode != AutoresetMode.NEXT_STEP and was_over.any()):
            raise gymnasium.error.ResetNeeded(
                f"game {was_over.argmax()} is not in progress; reset it"
            )
        reward = self._duels.step(actions)
        self._steps += 1
        terminated = self._duels.over & ~was_over
        truncated = (self._steps >= self._most_steps) & ~was_over
        self._duels.over |= truncated
        ended, final = terminated | truncated, {}
        if self._mode == AutoresetMode.SAME_STEP and ended.any():
            observation, info = self._observe()
            info |= {key: ended.copy() for key in info if key.startswith("_")}
            final = {"final_obs": observation, "_final_obs": ended}
            final |= {"final_info": info, "_final_info": ended.copy()}
        self._restart(ended if self._mode == AutoresetMode.SAME_STEP else was_over)
        observation, info = self._observe()
        return observation, reward, terminated, truncated, info | final

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of each game, under the name that masked learners look for."""
        return self._duels.games.observe().mask

    def set_opponent(self, opponent: Opponent | Sequence[Opponent]) -> None:
        """Replaces the opponent or the league, for the games that start from now on."""
        self._duels.set_league(opponent, self.np_random)

    def render(self) -> Any:
        games = self._duels.games
        if self.render_mode != "ansi":
            return None
        return tuple(games.position(index).diagram() for index in range(len(games)))

    def _restart(self, which: NDArray[np.bool_]) -> None:
        self._duels.restart(which, self.np_random)
        self._steps[which] = 0

    def _observe(self) -> tuple[Any, _Info]:
        planes, mask = self._duels.observe()
        info = {"action_mask": mask, **_facts(self._duels)}
        # Gymnasium pairs each key with a mask of the games that have it.
        info |= {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
        return self._form.of(planes, mask), info


gymnasium.register(
    "XReversi-v0",
    entry_point=f"{__name__}:ReversiEnv",
    vector_entry_point=f"{__name__}:ReversiVectorEnv",
)
