"""Masked PPO: a network learns Reversi against a league of its past selves.

pip install '.[gymnasium]' torch
python examples/python/ppo.py    # add --size 8, or --help
"""

import argparse
import copy
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.distributions import Categorical

import xreversi as xr
from xreversi.gymnasium import ReversiVectorEnv

STEPS, SMOOTHING, CLIP = 16, 0.9, 0.2


class Network(nn.Module):
    def __init__(self, size: int, width: int = 256) -> None:
        super().__init__()
        hidden = [nn.Linear(3 * size**2, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()]
        self.layers = nn.Sequential(nn.Flatten(), *hidden, nn.Linear(width, size**2 + 2))

    def forward(self, planes: Tensor, mask: Tensor) -> tuple[Categorical, Tensor]:
        out = self.layers(planes.float())
        return Categorical(logits=out[:, :-1].masked_fill(~mask, -1e9)), out[:, -1]


def frozen(network: Network) -> xr.Policy:
    """The network as it is now, as a player."""
    twin = copy.deepcopy(network)

    @torch.no_grad()
    def act(planes: NDArray[Any], mask: NDArray[np.bool_]) -> Any:
        return twin(torch.from_numpy(planes), torch.from_numpy(mask))[0].sample().numpy()

    return xr.Policy(act)


@torch.no_grad()
def collect(network: Network, envs: ReversiVectorEnv, planes: Any) -> tuple[list[Tensor], Any]:
    """Some steps of every game: planes, masks, actions, their log chances, advantages and returns."""
    steps, ends = [], []
    for _ in range(STEPS):
        seen = torch.from_numpy(planes), torch.from_numpy(envs.action_masks())
        policy, value = network(*seen)
        action = policy.sample()
        planes, reward, done, _, _ = envs.step(action.numpy())
        steps.append([*seen, action, policy.log_prob(action), value])
        ends.append((torch.from_numpy(reward), torch.from_numpy(~done)))
    _, later = network(torch.from_numpy(planes), torch.from_numpy(envs.action_masks()))
    advantage = torch.zeros_like(later)
    for step, (result, goes_on) in zip(reversed(steps), reversed(ends), strict=True):
        value = step.pop()
        advantage = result + goes_on * (later + SMOOTHING * advantage) - value
        step += [advantage, advantage + value]
        later = value
    return [torch.cat(column) for column in zip(*steps, strict=True)], planes


def learn(network: Network, optimizer: torch.optim.Optimizer, batch: list[Tensor]) -> None:
    for rows in torch.randperm(len(batch[0])).chunk(8) * 2:
        planes, mask, action, old, advantage, result = (column[rows] for column in batch)
        policy, value = network(planes, mask)
        ratio = (policy.log_prob(action) - old).exp()
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        loss = (0.5 * (value - result) ** 2 - gain - 0.005 * policy.entropy()).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def main() -> None:
    parser = argparse.ArgumentParser(description="Masked PPO against a league of past selves.")
    parser.add_argument("--size", type=int, default=6)
    parser.add_argument("--games", type=int, default=256, help="how many are played at once")
    parser.add_argument("--generations", type=int, default=10, help="each adds one to the league")
    parser.add_argument("--updates", type=int, default=20, help="in each generation")
    args = parser.parse_args()

    torch.manual_seed(1)
    network, league = Network(args.size), list[xr.Policy | str](["random"])
    optimizer = torch.optim.Adam(network.parameters(), 1e-3)
    envs = ReversiVectorEnv(
        args.games, size=args.size, opponent=league, color="random", autoreset_mode="SameStep"
    )
    planes, _ = envs.reset(seed=1)
    for generation in range(1, args.generations + 1):
        for _ in range(args.updates):
            batch, planes = collect(network, envs, planes)
            learn(network, optimizer, batch)
        league.append(frozen(network))
        envs.set_opponent(league[-5:])
        standing = xr.match(league[-1], "greedy", 1000, size=args.size, seed=1)
        print(f"generation {generation}: {standing.score:.1%} against greedy", flush=True)


if __name__ == "__main__":
    main()
