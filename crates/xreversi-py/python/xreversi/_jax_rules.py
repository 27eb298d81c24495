"""Legal squares and flips in JAX, on bitboards of 32-bit words that hold whole rows."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

_U = np.uint32
_DIRECTIONS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def _union(words: Iterable[Array]) -> Array:
    return functools.reduce(operator.or_, words)


def _sideways(word: Array, columns: int) -> Array:
    return word << _U(columns) if columns >= 0 else word >> _U(-columns)


class Rules:
    """What both layouts share. A bitboard is an array of words, the first rows in the first."""

    def __init__(self, size: int, rows: int) -> None:
        self.size, self.rows = size, rows
        self.bits, self.words = rows * size, -(-size // rows)
        self.board = self.pack(range(size * size))

    def pack(self, actions: Iterable[int]) -> Array:
        words = [0] * self.words
        for action in actions:
            words[action // self.bits] |= 1 << action % self.bits
        return np.array(words, _U)  # type: ignore[return-value]

    def only(self, action: Array) -> Array:
        """The square of an action. The pass has none."""
        bit = _U(1) << (action % self.bits).astype(_U)
        return jnp.where(np.arange(self.words) == action // self.bits, bit, _U(0)) & self.board

    def unpack(self, words: Array) -> Array:
        """Whether each square is in a bitboard."""
        bits = words[:, None] >> np.arange(self.bits, dtype=_U) & _U(1)
        return (bits != 0).reshape(-1)[: self.size**2]

    def legal(self, mover: Array, opponent: Array) -> Array:
        """The empty squares from which the mover flips a disc."""
        raise NotImplementedError

    def changes(self, mover: Array, opponent: Array, disc: Array) -> Array:
        """The new disc and those that it flips."""
        raise NotImplementedError


class PackedRules(Rules):
    """Up to 10x10, with each word a value of its own, so that a batch of games is plain vector code.

    Runs are filled in steps that double. On a larger board this takes too long to compile.
    """

    def __init__(self, size: int) -> None:
        super().__init__(size, min(32 // size, size))
        # Leaving out the first and last columns stops a run from wrapping round to the next row.
        self._inner = _U(sum(2 ** (size - 1) - 2 << row * size for row in range(self.rows)))

    def legal(self, mover: Array, opponent: Array) -> Array:
        own, other = list(mover), list(opponent)
        ends = [self._step(self._runs(own, other, way), way, 1) for way in _DIRECTIONS]
        # Stacked only once they are whole, the words do not depend on each other's place.
        squares = [
            _union(end[at] for end in ends) & ~(own[at] | other[at]) for at in range(len(own))
        ]
        return jnp.stack(jax.lax.optimization_barrier(squares)) & self.board

    def changes(self, mover: Array, opponent: Array, disc: Array) -> Array:
        own, other, seeds = list(mover), list(opponent), list(disc)
        changes = seeds
        for way in _DIRECTIONS:
            runs = self._runs(seeds, other, way)
            is_anchored = _union(map(operator.and_, self._step(runs, way, 1), own)) != 0
            flips = [jnp.where(is_anchored, run, _U(0)) for run in runs]
            changes = list(map(operator.or_, changes, flips))
        return jnp.stack(jax.lax.optimization_barrier(changes))

    def _runs(self, seeds: list[Array], other: list[Array], way: tuple[int, int]) -> list[Array]:
        through = [word & self._inner for word in other] if way[1] else other
        runs, reach = list(map(operator.and_, self._step(seeds, way, 1), through)), 1
        while reach < self.size - 2:
            further = map(operator.and_, self._step(runs, way, reach), through)
            runs = list(map(operator.or_, runs, further))
            through = list(map(operator.and_, through, self._step(through, way, reach)))
            reach *= 2
        return runs

    def _step(self, words: list[Array], way: tuple[int, int], times: int) -> list[Array]:
        whole, rows = divmod(way[0] * times, self.rows)
        near, far, used = _U(rows * self.size), _U(self.bits - rows * self.size), 2**self.bits - 1

        def word(at: int) -> Array:
            return words[at] if 0 <= at < len(words) else jnp.zeros((), _U)

        def lowered(at: int) -> Array:
            return (word(at) << near | word(at - 1) >> far) & _U(used) if rows else word(at)

        return [_sideways(lowered(at - whole), way[1] * times) for at in range(len(words))]


class RowRules(Rules):
    """From 12x12, with a word for each row, and a scan over the rows for six of the directions."""

    def __init__(self, size: int) -> None:
        super().__init__(size, 1)

    def legal(self, mover: Array, opponent: Array) -> Array:
        ends = _union(_sideways(self._along(mover, opponent, way), way) for way in (-1, 1))
        for upwards in (False, True):
            left, straight, right = self._across(mover, opponent, upwards)
            below = jnp.pad(left >> _U(1) | straight | right << _U(1), 1)
            ends |= below[2:] if upwards else below[:-2]
        return ends & ~(mover | opponent) & self.board

    def changes(self, mover: Array, opponent: Array, disc: Array) -> Array:
        # A disc flips if it is in a run from the new disc, and in one from the opposite side.
        runs = [
            self._along(disc, opponent, way) & self._along(mover, opponent, -way) for way in (-1, 1)
        ]
        for upwards in (False, True):
            anchored = reversed(self._across(mover, opponent, not upwards))
            runs += map(operator.and_, self._across(disc, opponent, upwards), anchored)
        return disc | _union(runs)

    def _along(self, seeds: Array, through: Array, way: int) -> Array:
        runs, reach = _sideways(seeds, way) & through, 1
        if way > 0:
            # Towards the high bits, a carry crosses each run.
            return through & ~(through + runs)
        while reach < self.size - 2:
            runs |= runs >> _U(reach) & through
            through, reach = through & through >> _U(reach), reach * 2
        return runs

    def _across(self, seeds: Array, through: Array, upwards: bool) -> tuple[Array, ...]:
        """The runs that lead to the left, straight on and to the right."""

        def row(
            fronts: tuple[Array, ...], words: tuple[Array, Array]
        ) -> tuple[tuple[Array, ...], tuple[Array, ...]]:
            runs = tuple(_sideways(front, at - 1) & words[1] for at, front in enumerate(fronts))
            return tuple(run | words[0] for run in runs), runs

        no_fronts: tuple[Array, ...] = (jnp.zeros((), _U),) * 3
        return jax.lax.scan(row, no_fronts, (seeds, through), reverse=upwards)[1]
