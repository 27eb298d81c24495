"""AlphaZero with Gumbel search: a network learns Reversi from its own games.

    pip install . torch tqdm
    python examples/python/alphazero.py    # add --size 10, or --help

It uses a GPU if there is one. Run it again to go on from its checkpoint.
"""

import argparse
import random
import time
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

import xreversi as xr

Array = NDArray[Any]
DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


class Network(nn.Module):
    """A logit for each action, and a value for the side to move."""

    def __init__(self, size: int, width: int = 32) -> None:
        super().__init__()
        self.first = nn.Conv2d(3, width, 3, padding=1)
        self.blocks = nn.ModuleList(nn.Conv2d(width, width, 3, padding=1) for _ in range(3))
        self.head = nn.Sequential(
            nn.Flatten(), nn.Linear(width * size**2, 128), nn.ReLU(), nn.Linear(128, size**2 + 2)
        )

    def forward(self, planes: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        x = self.first(planes.float().contiguous(memory_format=torch.channels_last)).relu()
        for block in self.blocks:
            x = x + block(x).relu()
        out = self.head(x)
        return out[:, :-1].masked_fill(~mask, -1e9), out[:, -1].tanh()

    def evaluate(self, planes: Array, mask: Array) -> tuple[Array, Array]:
        with torch.inference_mode():
            logits, values = self(*tensors(planes, mask))
            return logits.cpu().numpy(), values.cpu().numpy()


def tensors(*arrays: Array) -> list[Tensor]:
    return [torch.from_numpy(array).to(DEVICE) for array in arrays]


def self_play(network: Network, size: int, games: int, simulations: int) -> list[Array]:
    """The planes, mask, target policy and target value of each position in some new games."""
    env = xr.Environment(size, games, restarts=False)
    search = xr.TreeSearch(size, simulations, algorithm="gumbel", temperature=1)
    step, rows, black_result = env.reset(), [], np.zeros(games, np.float32)
    while not step.done.all():
        targets, live = search.run(env, network.evaluate), ~step.done
        sign = np.where(env.black_to_move, 1, -1).astype(np.float32)
        row = step.observation, step.mask, targets.policy, targets.value, sign, np.arange(games)
        rows.append([column[live] for column in row])
        step = env.step(targets.action)
        black_result += sign * step.reward  # The reward is for the side that just moved.
    planes, mask, policy, value, sign, game = map(np.concatenate, zip(*rows, strict=True))
    return [planes, mask, policy, (value + sign * black_result[game]) / 2]


def train(
    network: Network, optimizer: torch.optim.Optimizer, data: list[Array], steps: int
) -> None:
    for _ in range(steps):
        batch = np.random.randint(len(data[0]), size=256)
        planes, mask, policy, value = (column[batch] for column in data)
        turn = random.choice(list(xr.Symmetry))
        logits, predicted = network(*tensors(turn.planes(planes), turn.policy(mask)))
        wanted_policy, wanted_value = tensors(turn.policy(policy), value)
        loss = nn.functional.cross_entropy(logits, wanted_policy)
        loss += nn.functional.mse_loss(predicted, wanted_value)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()


def score(network: Network, size: int, games: int, simulations: int) -> float:
    """Its share of the points against `greedy`, with each colour, after four random moves."""
    env = xr.Environment(size, games, restarts=False)
    search, greedy = xr.TreeSearch(size, simulations, algorithm="gumbel"), xr.Player("greedy")
    for _ in range(4):
        step = env.step(xr.Player("random").actions(env))
    plays_black, lead = np.arange(games) % 2 == 0, 0.0
    while not step.done.all():
        own, actions = np.flatnonzero(env.black_to_move == plays_black), greedy.actions(env)
        actions[own] = search.run([env.position(i) for i in own], network.evaluate).action
        step = env.step(actions)
        lead += float(2 * step.reward[own].sum() - step.reward.sum())
    return 0.5 + lead / games / 2


def main() -> None:
    parser = argparse.ArgumentParser(description="Teach a network Reversi by self-play.")
    parser.add_argument("--size", type=int, default=6)
    parser.add_argument("--minutes", type=float, default=10, help="with those of earlier runs")
    parser.add_argument("--games", type=int, default=512, help="in each round")
    parser.add_argument("--simulations", type=int, default=16, help="for each move")
    parser.add_argument("--checkpoints", type=Path, default=Path("target/alphazero"))
    args = parser.parse_args()
    terms = args.size, args.games, args.simulations

    network = Network(args.size).to(DEVICE)
    optimizer = torch.optim.AdamW(network.parameters(), lr=2e-3)
    curve: list[tuple[float, float]] = []
    checkpoint = args.checkpoints / f"{args.size}.pt"
    if checkpoint.exists():
        weights, moments, curve = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    args.checkpoints.mkdir(parents=True, exist_ok=True)

    rounds: deque[list[Array]] = deque(maxlen=4)
    seconds = curve[-1][0] if curve else 0.0
    began, shape = time.monotonic() - seconds, "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(total=args.minutes * 60, initial=seconds, bar_format=shape) as bar:
        while seconds < args.minutes * 60:
            rounds.append(self_play(network, *terms))
            data = [np.concatenate(column) for column in zip(*rounds, strict=True)]
            train(network, optimizer, data, steps=len(rounds[-1][0]) // 64)
            share, seconds = score(network, *terms), time.monotonic() - began
            curve.append((seconds, share))
            # A stop in the middle of the write must not spoil the last checkpoint.
            partial = checkpoint.with_suffix(".part")
            torch.save((network.state_dict(), optimizer.state_dict(), curve), partial)
            partial.replace(checkpoint)
            bar.set_postfix_str(f"{share:.0%} against greedy")
            bar.update(min(seconds, args.minutes * 60) - bar.n)

    print("minutes  score against greedy")
    for seconds, share in curve:
        print(f"{seconds / 60:7.1f}  {share:6.1%} {'#' * round(share * 50)}")


if __name__ == "__main__":
    main()
