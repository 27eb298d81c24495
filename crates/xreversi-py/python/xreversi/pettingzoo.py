"""A PettingZoo AEC environment, whose agents are "black" and "white".

**Each agent gets its own reward**: 1, 0 or -1 when the game ends, whoever moved last. A forced
pass is an action, the last, so the turns alternate. An agent's "observation" is its own discs, the
other's, and its legal squares. Its "action_mask" is empty unless it is to move.
"""

from __future__ import annotations

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from ._native import Game

__all__ = ["ReversiEnv", "env"]


def env(**options: Any) -> AECEnv:
    """A `ReversiEnv` in PettingZoo's usual wrapper, which checks the order of calls."""
    return OrderEnforcingWrapper(ReversiEnv(**options))


class ReversiEnv(AECEnv):  # type: ignore[misc]
    """The arguments are those of a `Game`, which is kept as `game`.

    An illegal action raises `IllegalMoveError`, and changes nothing.
    """

    metadata = {"name": "xreversi_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        size: int = 8,
        *,
        opening: str = "modern",
        handicap: tuple[str, int] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.game = Game(size, opening=opening, handicap=handicap)
        self.render_mode = render_mode
        self.possible_agents = ["black", "white"]
        self.action_spaces: dict[str, Space[Any]] = {}
        self.observation_spaces: dict[str, Space[Any]] = {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = Discrete(size * size + 1)
            self.observation_spaces[agent] = Dict(
                observation=Box(0, 1, (3, size, size), np.uint8),
                action_mask=Box(0, 1, (size * size + 1,), np.int8),
            )
        self._opening, self._random = opening, np.random.default_rng()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        size, handicap, draw = self.game.size, self.game.handicap, self._random.integers(2**63)
        self.game = Game(size, opening=self._opening, seed=int(draw), handicap=handicap)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.game.position.to_move
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def step(self, action: SupportsIndex | None) -> None:
        if self.game.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is to move, so its action cannot be None")
        self.game.play(action)
        self.agent_selection = self.game.position.to_move
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        if winner := self.game.winner:
            self.rewards = {agent: 1.0 if agent == winner else -1.0 for agent in self.agents}
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        position = self.game.position
        planes, mask = position.planes(), np.zeros(position.size**2 + 1, np.int8)
        if agent == position.to_move:
            mask[position.legal_actions] = 1
        else:
            planes = np.stack([planes[1], planes[0], np.zeros_like(planes[2])])
        return {"observation": planes, "action_mask": mask}

    def render(self) -> str | None:
        return self.game.position.diagram() if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
