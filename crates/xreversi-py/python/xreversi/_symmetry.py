"""The eight symmetries of a square board, for moves and for arrays."""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import _image_actions, action_of, move_of


class Symmetry(IntEnum):
    """A way to turn or mirror the board. Rotations are clockwise, with a1 at the top left."""

    IDENTITY = 0
    ROTATE_90 = 1
    ROTATE_180 = 2
    ROTATE_270 = 3
    MIRROR_LEFT_RIGHT = 4
    MIRROR_TOP_BOTTOM = 5
    TRANSPOSE = 6
    ANTI_TRANSPOSE = 7

    @property
    def inverse(self) -> Symmetry:
        """The one that undoes it."""
        turns = Symmetry.ROTATE_90, Symmetry.ROTATE_270
        return Symmetry(4 - self) if self in turns else self

    def move(self, move: str | int, size: int = 8) -> str:
        """The image of a move."""
        return move_of(int(_sources(self.inverse, size)[action_of(move, size)]), size)

    def planes(self, planes: ArrayLike) -> NDArray[Any]:
        """The image of an array whose last two axes are the board, as a new array."""
        planes = np.asarray(planes)
        if planes.ndim < 2 or planes.shape[-2] != planes.shape[-1]:
            raise ValueError(f"the last two axes must be a board, but the shape is {planes.shape}")
        size = planes.shape[-1]
        squares = planes.reshape(*planes.shape[:-2], size * size)
        return squares.take(_sources(self, size)[:-1], axis=-1).reshape(planes.shape)

    def policy(self, policy: ArrayLike) -> NDArray[Any]:
        """The image of a policy or a mask, whose last axis is the actions. The pass stays last."""
        policy = np.asarray(policy)
        actions = policy.shape[-1] if policy.ndim else 0
        size = isqrt(actions)
        if actions != size * size + 1:
            raise ValueError(
                f"the last axis must be the squares and the pass, but the shape is {policy.shape}"
            )
        return policy.take(_sources(self, size), axis=-1)


@cache
def _sources(symmetry: Symmetry, size: int) -> NDArray[np.intp]:
    """For each action, the one whose image it is."""
    return np.array(_image_actions(symmetry.inverse, size), dtype=np.intp)
