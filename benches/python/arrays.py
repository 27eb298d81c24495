"""Times games and positions as arrays, each job beside the one that bounds it.

    pip install .
    python benches/python/arrays.py

Each figure is the best of five runs on one thread, unless it says two.
"""

import timeit
from collections.abc import Callable

import numpy as np

import xreversi as xr


def seconds(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=5))


def report(job: str, work: int, ours: float, bound: str, theirs: float) -> None:
    print(f"{job:<32}{work / ours / 1e6:8.3f} M/s {theirs / ours:7.2f} times the rate of {bound}")


def random_games(size: int) -> None:
    games = 20_000_000 // size**2
    kept = seconds(lambda: xr.random_games(games, size, seed=1).actions)
    counted = seconds(lambda: xr.playouts(xr.Game(size), games, seed=1, threads=1))
    report(f"random_games, {size}x{size}", games, kept, "playouts", counted)


def replay(size: int) -> None:
    games = xr.random_games(50_000_000 // size**4, size, seed=1)
    shape = (*games.actions.shape, size, size)
    filled = seconds(lambda: [np.full(shape, 1, np.int8) for _ in range(3)])
    report(f"replay, {size}x{size}", len(games), seconds(games.replay), "filling", filled)


def loop(size: int, name: str) -> None:
    env, bot, steps = xr.Environment(size, 4096), xr.Player(name, seed=1), size**2
    script = []
    for _ in range(steps):
        script.append(bot.actions(env))
        env.step(script[-1])

    def alone() -> None:
        env.reset()
        for actions in script:
            env.step(actions)

    def choosing() -> None:
        env.reset()
        for _ in range(steps):
            env.step(bot.actions(env))

    job = f"{name} and step, {size}x{size}"
    report(job, len(env) * steps, seconds(choosing), "step", seconds(alone))


def labels() -> None:
    games = xr.random_games(1000, seed=1)
    each = [position for ply in range(4, 56) for position in games.positions(ply)]
    positions, bot = xr.Positions([it for it in each if not it.is_over]), xr.Player("search")
    some = list(positions[::20])
    chosen = seconds(lambda: [bot.choose(it, depth=1) for it in some]) * len(positions) / len(some)
    one = seconds(lambda: xr.evaluate(positions, depth=1))
    two = seconds(lambda: xr.evaluate(positions, depth=1, threads=2))
    report("evaluate, depth 1", len(positions), one, "choose", chosen)
    report("evaluate, depth 1, two threads", len(positions), two, "one thread", one)


if __name__ == "__main__":
    for side in (8, 10, 16, 20):
        random_games(side)
        replay(side)
    for side in (8, 10):
        for player in ("random", "greedy", "rated"):
            loop(side, player)
    labels()
