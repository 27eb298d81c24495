"""Self-play and a match, spread over Ray.

    pip install . ray
    python examples/python/ray_self_play.py games.sgf    # add --address auto for a cluster

The games are cut into tasks, and a task's seed depends only on its number. So the games are the
same on any number of workers, and when one dies, Ray has another play just those games again.
"""

import argparse
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import ray

import xreversi as xr

GAMES_IN_A_TASK = 10


def play(first: str, second: str, size: int, games: int, seed: int) -> list[xr.MatchGame]:
    played: list[xr.MatchGame] = []
    xr.match(first, second, games, size=size, seed=seed, threads=1, on_game=played.append)
    return played


def spread(first: str, second: str, size: int, games: int, seed: int) -> Iterator[xr.MatchGame]:
    """The games of a match, in order, with only a few tasks for each core held at a time."""
    task = ray.remote(play).options(max_retries=10)
    pending: deque[Any] = deque()
    for done in range(0, games, GAMES_IN_A_TASK):
        own_seed = int(np.random.SeedSequence([seed, done]).generate_state(1, np.uint64)[0])
        count = min(GAMES_IN_A_TASK, games - done)
        pending.append(task.remote(first, second, size, count, own_seed))
        if len(pending) > 4 * ray.cluster_resources().get("CPU", 1):
            yield from ray.get(pending.popleft())
    for rest in pending:
        yield from ray.get(rest)


def main() -> None:
    parser = argparse.ArgumentParser(description="Spread self-play and a match over Ray.")
    parser.add_argument("out", type=Path, help="the file for the self-play games")
    parser.add_argument("--player", default="level:7")
    parser.add_argument("--opponent", default="mcts:1000")
    parser.add_argument("--size", type=int, default=8)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--address", default="local", help="of a Ray cluster")
    parser.add_argument("--workers", type=int, help="on this machine; by default one for each core")
    args = parser.parse_args()
    ray.init(args.address, num_cpus=args.workers, include_dashboard=False)
    terms = args.size, args.games, args.seed

    games = (played.game for played in spread(args.player, args.player, *terms))
    print(f"wrote {xr.write(args.out, games)} games to {args.out}")

    results = Counter(
        "drawn"
        if played.winner is None
        else "won"
        if played.winner == played.first_color
        else "lost"
        for played in spread(args.player, args.opponent, *terms)
    )
    won, drawn, lost = results["won"], results["drawn"], results["lost"]
    print(f"{args.player} against {args.opponent}: {won} won, {drawn} drawn, {lost} lost")


if __name__ == "__main__":
    main()
