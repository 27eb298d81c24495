"""Reversi in pure JAX, with the interface of pgx, for `jit` and `vmap` on any device.

>>> env = xreversi.jax.make(size=8)  # in place of pgx.make("othello")
>>> state = jax.jit(jax.vmap(env.init))(keys)
>>> state = jax.jit(jax.vmap(env.step))(state, actions)

A player is 0 or 1, and the key draws which has black. An action is a square, row by row from 0 for
a1, or the pass, which is last. An illegal action loses the game. A finished game takes any action,
and stays as it is with no more reward. Unlike pgx's, a game ends as soon as neither side can move.
"""

from __future__ import annotations

import dataclasses
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from ._jax_rules import PackedRules, RowRules, Rules
from ._native import Game, Positions

__all__ = ["Env", "State", "make"]


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True)
class State:
    """One game, or under `vmap` a batch of them."""

    current_player: Array
    """int32: who is to move."""
    observation: Array
    """bool (size, size, 2): that player's discs, and the other's."""
    rewards: Array
    """float32 (2,): each player's, for the last step."""
    terminated: Array
    truncated: Array
    legal_action_mask: Array
    """bool (size * size + 1,). Once the game is over it is all true, so that a softmax is defined."""
    _step_count: Array
    _black_to_move: Array
    _mover: Array
    _opponent: Array

    @property
    def env_id(self) -> str:
        return Env.id

    def replace(self, **changes: Any) -> State:
        return dataclasses.replace(self, **changes)

    def positions(self) -> Positions:
        """The games, copied from the device, for `evaluate`, `draw` and the rest of the package."""
        planes = np.moveaxis(np.asarray(self.observation), -1, -3)
        sides = np.asarray(self._black_to_move).ravel()
        return Positions.from_planes(planes.reshape(-1, *planes.shape[-3:]), black_to_move=sides)


class Env:
    """The rules of one board. The arguments are those of a `Game`."""

    id, version, num_players = "xreversi", "v0", 2

    def __init__(
        self, size: int = 8, *, opening: str = "modern", handicap: tuple[str, int] | None = None
    ) -> None:
        game = Game(size, opening=opening, handicap=handicap)
        self.size, self.opening, self.handicap = game.size, opening, game.handicap
        self.num_actions, self.observation_shape = size * size + 1, (size, size, 2)
        self._rules: Rules = PackedRules(size) if size <= 10 else RowRules(size)
        first = (size // 2 - 1) * (size + 1)
        self._centre = [first, first + 1, first + size, first + size + 1]

    def init(self, key: Array) -> State:
        """A new game. The key draws the first player, and the start of "original-random"."""
        pack, (a, b, c, d) = self._rules.pack, self._centre
        black, white = jnp.asarray(pack([b, c])), jnp.asarray(pack([a, d]))
        if self.opening == "original":
            black = white = jnp.asarray(pack([]))
        elif self.opening == "original-random":
            pairs = np.stack([pack(it) for it in [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)]])
            black = jax.random.choice(jax.random.fold_in(key, 1), pairs)
            white = pack(self._centre) & ~black
        return State(
            current_player=jax.random.bernoulli(key).astype(jnp.int32),
            observation=self._planes(black, white),
            rewards=jnp.zeros(2, jnp.float32),
            terminated=jnp.bool_(False),
            truncated=jnp.bool_(False),
            legal_action_mask=self._mask(self._legal(black, white)),
            _step_count=jnp.int32(0),
            _black_to_move=jnp.bool_(True),
            _mover=black,
            _opponent=white,
        )

    def step(self, state: State, action: Array | int, key: Array | None = None) -> State:
        """The game after an action. The key is not used."""
        action, goes_on = jnp.asarray(action), ~(state.terminated | state.truncated)
        is_known = (action >= 0) & (action < np.int32(self.num_actions))
        action = action.astype(jnp.int32)
        is_illegal = goes_on & ~(is_known & state.legal_action_mask[action])
        disc = jnp.where(goes_on & ~is_illegal, self._rules.only(action), np.uint32(0))
        changes = self._rules.changes(state._mover, state._opponent, disc)
        mover = jnp.where(goes_on, state._opponent & ~changes, state._mover)
        opponent = jnp.where(goes_on, state._mover | changes, state._opponent)
        # Without the barrier, the compiler works the move out again for each use of these two.
        mover, opponent = jax.lax.optimization_barrier((mover, opponent))

        legal = self._legal(mover, opponent)
        is_stuck = ((legal | self._legal(opponent, mover)) == 0).all()
        terminated = state.terminated | goes_on & (is_illegal | is_stuck)
        result = self._result(opponent, mover, state._black_to_move)
        reward = jnp.where(is_illegal, -1, jnp.where(goes_on & is_stuck, result, 0))
        rewards = jnp.where(np.arange(2) == state.current_player, reward, -reward)
        return State(
            current_player=state.current_player ^ goes_on,
            observation=self._planes(mover, opponent),
            rewards=rewards.astype(jnp.float32),
            terminated=terminated,
            truncated=state.truncated,
            legal_action_mask=self._mask(legal) | terminated,
            _step_count=state._step_count + goes_on,
            _black_to_move=state._black_to_move ^ goes_on,
            _mover=mover,
            _opponent=opponent,
        )

    def observe(self, state: State, player_id: Array | int | None = None) -> Array:
        """The discs of a player, by default the one to move, and the other's."""
        is_own = state.current_player == (state.current_player if player_id is None else player_id)
        return jnp.where(is_own, state.observation, state.observation[..., ::-1])

    def _legal(self, mover: Array, opponent: Array) -> Array:
        legal = self._rules.legal(mover, opponent)
        if self.opening != "original":
            return legal
        empty_centre = self._rules.pack(self._centre) & ~(mover | opponent)
        return jnp.where((empty_centre != 0).any(), empty_centre, legal)

    def _result(self, own: Array, other: Array, is_black: Array) -> Array:
        """1, 0 or -1 for the side with the discs `own`, were the game to end."""
        counts = [jax.lax.population_count(side).astype(jnp.int32).sum() for side in (own, other)]
        lead = counts[0] - counts[1]
        if self.handicap is None:
            return jnp.sign(lead)
        stronger, margin = self.handicap
        sign = jnp.where(is_black == (stronger == "black"), 1, -1)
        return jnp.where(sign * lead >= margin, sign, -sign)

    def _planes(self, mover: Array, opponent: Array) -> Array:
        planes = jnp.stack([self._rules.unpack(mover), self._rules.unpack(opponent)], axis=-1)
        return planes.reshape(self.observation_shape)

    def _mask(self, legal: Array) -> Array:
        return jnp.append(self._rules.unpack(legal), (legal == 0).all())


def make(size: int = 8, *, opening: str = "modern", handicap: tuple[str, int] | None = None) -> Env:
    """The environment of any even board from 4x4 to 26x26."""
    return Env(size, opening=opening, handicap=handicap)
