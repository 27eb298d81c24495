"""Makes the data of OthelloGPT (Li and others, 2023): games as words, and what to probe for.

    python examples/python/othello_gpt.py --games 100000 --out synthetic.npz
    python examples/python/othello_gpt.py WTH_2019.wtb WTH_2020.wtb --out real.npz

The words 1 to 60 are the squares outside the centre, in row order, and 0 pads a game. Each other
array tells of the position after a word, for whoever places next.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import xreversi as xr

CENTRE = [xr.action_of(name) for name in ("d4", "e4", "d5", "e5")]
SQUARE_OF_WORD = np.delete(np.arange(64), CENTRE)
# The padding action, -1, reads the last entry.
WORD_OF_ACTION = np.zeros(65, np.int8)
WORD_OF_ACTION[SQUARE_OF_WORD] = np.arange(1, 61)


def real_games(paths: list[Path]) -> xr.Games:
    """Whole games from the usual start. A mirror image in the test set would give its game away."""
    games = xr.Games.read(paths)
    usual = xr.Position()
    is_usual: NDArray[np.bool_] = np.array([start == usual for start in games.starts], bool)
    is_usual &= games.is_over
    return games[is_usual].unique()


def dataset(games: xr.Games) -> dict[str, NDArray[Any]]:
    trace = games.replay("boards", "legal", "black_to_move")
    shape = (*games.actions.shape, 64)
    legal = np.zeros((*games.actions.shape, 61), bool)
    legal[..., 1:] = trace.legal.reshape(shape)[..., SQUARE_OF_WORD]
    # A linear probe finds "mine" and "theirs" where it misses black and white (Nanda, 2023).
    mine = np.where(trace.black_to_move, 1, -1).astype(np.int8)
    return {
        "words": WORD_OF_ACTION[games.actions],
        "legal": legal,  # for each word, whether it may come next
        "boards": trace.boards.reshape(shape) * mine[..., None],  # 1 mine, -1 theirs
        "goes_on": legal.any(axis=-1),  # false from a game's last word, where nobody is to move
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the data of OthelloGPT.")
    parser.add_argument("files", nargs="*", type=Path, help="real games; by default, random ones")
    parser.add_argument("--games", type=int, default=10_000, help="how many random games")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a new .npz file; without it, nothing is kept")
    args = parser.parse_args()

    games = real_games(args.files) if args.files else xr.random_games(args.games, seed=args.seed)
    if games.size != 8:
        parser.error(f"the games are on {games.size}x{games.size}, and the words are those of 8x8")
    arrays: dict[str, Any] = dataset(games)
    if args.out:
        with args.out.open("xb") as file:
            np.savez(file, **arrays)
    print(f"{len(games)} games, {np.count_nonzero(arrays['words'])} words")


if __name__ == "__main__":
    main()
