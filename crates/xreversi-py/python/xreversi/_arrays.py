"""Users' arrays in the types that the native module takes, with no value changed in silence."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


def actions(given: Any) -> NDArray[np.int16]:
    """Rows of any lengths, padded with -1. A number too large for the type stays illegal."""
    if isinstance(given, (list, tuple)) and all(np.ndim(row) == 1 for row in given):
        rows = np.full((len(given), max(map(len, given), default=0)), -1, np.int16)
        for row, part in zip(rows, given, strict=True):
            row[: len(part)] = actions(np.asarray(part)[None])[0]
        return rows
    array = np.asarray(given)
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"the actions must be integers, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"the actions must have shape (games, plies), not {array.shape}")
    if array.size and not np.can_cast(array.dtype, np.int16):
        array = array.clip(0 if array.dtype.kind == "u" else -(2**15), 2**15 - 1)
    return np.require(array, np.int16, ("C", "A"))


def bitboards(given: Any, words: int) -> NDArray[np.uint64]:
    """Signed words of 64 bits, as PyTorch has them, are taken by their bits."""
    if isinstance(given, (list, tuple)):
        # NumPy would make floats of a list that has both small and large numbers.
        items = np.array(given, dtype=object)
        if not all(isinstance(item, (int, np.integer)) for item in items.flat):
            raise TypeError("the bitboards must be integers")
        if not all(-(2**63) <= int(item) < 2**64 for item in items.flat):
            raise ValueError("a word of a bitboard has at most 64 bits")
        given = np.array([int(item) % 2**64 for item in items.flat], np.uint64).reshape(items.shape)
    array = np.asarray(given)
    if array.dtype.kind not in "iu":
        raise TypeError(f"the bitboards must be integers, not {array.dtype}")
    if array.dtype.itemsize < 8 and (array < 0).any():
        raise ValueError(f"a negative {array.dtype} is not a word of a bitboard")
    if array.shape[1:] != (words,) and (words, array.ndim) != (1, 1):
        wanted = "(positions,)" if words == 1 else f"(positions, {words})"
        raise ValueError(f"the bitboards of this size must have shape {wanted}, not {array.shape}")
    return np.require(array, np.uint64, ("C", "A"))


def planes(given: Any) -> NDArray[np.uint8] | NDArray[np.float32]:
    array = np.asarray(given)
    if array.ndim != 4 or array.shape[1] not in (2, 3) or array.shape[2] != array.shape[3]:
        raise ValueError(
            f"the planes must have shape (positions, 2 or 3, size, size), not {array.shape}"
        )
    if array.dtype.kind not in "biuf":
        raise TypeError(f"the planes must be numbers, not {array.dtype}")
    if np.can_cast(array.dtype, np.uint8):
        return np.require(array, np.uint8, ("C", "A"))
    return np.require(array, np.float32, ("C", "A"))


def flags(given: Any, length: int) -> NDArray[np.bool_]:
    array = np.asarray(given)
    if array.dtype != np.bool_ and array.size:
        raise TypeError(f"black_to_move must be of booleans, not {array.dtype}")
    if array.shape not in ((), (length,)):
        raise ValueError(f"black_to_move must have shape ({length},), not {array.shape}")
    return np.require(np.broadcast_to(array, (length,)) != 0, np.bool_, ("C", "A"))


def heat(given: Any, size: int) -> list[float]:
    """A number for each square. That of the pass is dropped."""
    array, shapes = np.asarray(given, np.float64), [(size, size), (size**2,), (size**2 + 1,)]
    if array.shape not in shapes:
        wanted = f"{shapes[0]}, {shapes[1]} or {shapes[2]}"
        raise ValueError(f"the heat must have shape {wanted}, not {array.shape}")
    return [float(value) for value in array.flat][: size**2]


def indexes(key: Any, length: int) -> NDArray[np.uintp]:
    """The rows that a slice, a list of indexes or a mask selects."""
    if isinstance(key, slice):
        return np.arange(*key.indices(length)).astype(np.uintp)
    if isinstance(key, tuple) or np.ndim(key) != 1:
        raise TypeError("an index is a number, a slice, or a list of numbers or booleans")
    rows = np.asarray(key)
    if rows.dtype == np.bool_:
        if len(rows) != length:
            raise IndexError(f"the mask has {len(rows)} values for {length} rows")
        return np.flatnonzero(rows).astype(np.uintp)
    if rows.dtype.kind not in "iu" and rows.size:
        raise TypeError(f"the indexes must be integers, not {rows.dtype}")
    if rows.size and not -length <= int(rows.min()) <= int(rows.max()) < length:
        raise IndexError(f"an index is out of range for {length} rows")
    return (rows.astype(np.int64) % max(length, 1)).astype(np.uintp)
