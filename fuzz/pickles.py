"""Damages the state in each kind of pickle at random, restores it, and uses what comes back.

Usage: python fuzz/pickles.py [SECONDS] [SEED]

Anything but a ValueError, a TypeError or an OverflowError ends the run, as a panic does.
"""

import copy
import random
import sys
import time
from pathlib import Path
from typing import Any

import xreversi as xr

ODD: list[Any] = [None, True, -1, 0, 3, 2**31, 2**63, 2**64, 1e300, float("nan"), "", b"", [], ()]


def samples() -> list[Any]:
    game = xr.Game(6, opening="original-random", seed=7, handicap=("black", 5))
    game.play(game.legal_moves[0])
    (tree,) = xr.parse("(;GM[2]PB[A]RE[B+R];B[fe](;W[df]C[x])(;W[ff]))")
    starts = xr.Environment(4, 3, starts=game.from_transcript("b1", 4), restarts=False)
    drawn = xr.Environment(6, 2, opening="original-random", seed=2)
    games = xr.random_games(2, 4, opening="original-random", seed=1)
    book = xr.Book.read(Path(__file__).parent / "../crates/xreversi-ai/tests/book/4x4-1.book")
    singles = [game.position, game, xr.Record(game), tree, xr.Player("level:3", 1)]
    singles += [xr.Player("level:7", 1, book=book), book]
    return [*singles, starts, drawn, games, games.positions(3)]


def damaged(value: Any, rng: random.Random) -> Any:
    if rng.random() < 0.1 or not isinstance(value, (tuple, list, str, bytes)) or not value:
        return rng.choice([*ODD, rng.randrange(30)])
    at, other = rng.randrange(len(value)), rng.randrange(len(value))
    piece: Any = value[other : other + rng.randrange(4)]
    if isinstance(value, (tuple, list)) and rng.random() < 0.9:
        piece = type(value)([damaged(value[at], rng)])
    elif isinstance(value, bytes) and rng.random() < 0.8:
        piece = bytes([value[at] ^ 1 << rng.randrange(8)])
    return value[:at] + piece + value[at + 1 :]


def use(thing: Any) -> None:
    if isinstance(thing, xr.Games):
        thing.replay()
        thing.unique().columns()
        thing = thing.positions()
    if isinstance(thing, xr.Positions):
        xr.evaluate(thing, 1)
    repr(copy.copy(thing))
    if isinstance(thing, xr.Environment):
        for _ in range(20):
            thing.step(thing.observe().mask.argmax(axis=1))
    elif isinstance(thing, xr.Player):
        thing.choose(xr.Game(4), nodes=100)
    elif isinstance(thing, xr.Game):
        thing.history(), thing.undo(), thing.redo(), thing.legal_moves


def main(seconds: int = 300, seed: int = 0) -> None:
    rng, reduced = random.Random(seed), [sample.__reduce__() for sample in samples()]
    end, tried, restored = time.monotonic() + seconds, 0, 0
    while time.monotonic() < end:
        restore, (number, state) = rng.choice(reduced)
        for _ in range(rng.randint(1, 3)):
            state = damaged(state, rng)
        tried += 1
        try:
            thing = restore(number, state)
        except (ValueError, TypeError, OverflowError):
            continue
        restored += 1
        use(thing)
    print(f"{tried} damaged states, of which {restored} were restored")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
