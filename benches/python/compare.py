"""Times the Python package beside pgx, OpenSpiel and mctx, on one core.

    pip install . pgx open_spiel mctx
    taskset -c 0 python benches/python/compare.py

Each figure is the best of five runs, and JAX compiles beforehand. A loop chooses a random move in
each game, plays it, and makes the observation and the mask. A step alone has its moves ready.
"""

import timeit
from collections.abc import Callable
from typing import Any

import jax
import mctx
import numpy as np
import pgx
import pyspiel
from numpy.typing import NDArray

import xreversi as xr
import xreversi.jax

GAMES = 4096
TREES, SIMULATIONS = 1024, 64


def rate(job: Callable[[], object], work: int) -> float:
    job()
    return work / min(timeit.repeat(job, number=1, repeat=5))


def report(job: str, ours: float, peer: str = "", theirs: float = 0) -> None:
    beside = f"{peer:>10} {theirs / 1e6:7.3f} M/s {ours / theirs:7.1f}x" if peer else ""
    print(f"{job:<34}{ours / 1e6:8.2f} M/s {beside}", flush=True)


def random_games(size: int, games: int, steps: int) -> list[NDArray[np.int64]]:
    env, player, script = xr.Environment(size, games), xr.Player("random", seed=1), []
    for _ in range(steps):
        script.append(player.actions(env))
        env.step(script[-1])
    return script


def our_rates(size: int, script: list[NDArray[np.int64]]) -> tuple[float, float]:
    """Of the loop, and of the step alone."""
    env, player = xr.Environment(size, GAMES), xr.Player("random", seed=1)

    def job(chooses: bool) -> None:
        env.reset()
        for actions in script:
            env.step(player.actions(env) if chooses else actions)

    work = GAMES * len(script)
    return rate(lambda: job(True), work), rate(lambda: job(False), work)


def jax_rates(env: Any, script: list[NDArray[np.int64]]) -> tuple[float, float]:
    """The same in JAX. Games do not restart there, which spares it that work."""
    keys = jax.random.split(jax.random.key(0), GAMES)
    start, step = jax.jit(jax.vmap(env.init))(keys), jax.jit(jax.vmap(env.step))

    @jax.jit
    def choose_and_step(state: Any, key: Any) -> Any:
        # One random number a game costs far less than `categorical`, which draws one an action.
        counts = state.legal_action_mask.cumsum(axis=1)
        chosen = counts[:, -1:] * jax.random.uniform(key, (GAMES, 1))
        return step(state, (counts <= chosen).sum(axis=1))

    def job(advance: Any, inputs: list[Any]) -> None:
        state = start
        for each in inputs:
            state = advance(state, each)
        state.observation.block_until_ready()

    work = GAMES * len(script)
    draws, moves = list(keys[: len(script)]), [jax.numpy.asarray(row) for row in script]
    return rate(lambda: job(choose_and_step, draws), work), rate(lambda: job(step, moves), work)


def environments() -> None:
    for size in (8, 10, 16, 20):
        script = random_games(size, GAMES, size * size - 4)
        peer = jax_rates(pgx.make("othello"), script) if size == 8 else (0, 0)
        rates = {"Environment": our_rates(size, script)}
        rates["xreversi.jax"] = jax_rates(xreversi.jax.make(size), script[:60])
        for name, both in rates.items():
            for job, ours, theirs in zip(("loop", "step"), both, peer, strict=True):
                report(f"{job}, {size}x{size}, {name}", ours, "pgx" if theirs else "", theirs)


def single_positions() -> None:
    actions = [int(row[0]) for row in random_games(8, 1, 50)]
    starts = xr.Position(), pyspiel.load_game("othello").new_initial_state()

    def ours() -> None:
        for _ in range(200):
            position = starts[0]
            for action in actions:
                position = position.after(action)
                _ = position.legal_moves

    def theirs() -> None:
        for _ in range(200):
            state = starts[1]
            for action in actions:
                state = state.child(action)
                state.legal_actions()

    work = 200 * len(actions)
    report("after and legal_moves", rate(ours, work), "OpenSpiel", rate(theirs, work))


def tree_searches() -> None:
    """From 20 random moves. The evaluator's answers are ready made, and the same for both."""
    random = np.random.default_rng(1)
    logits = random.normal(size=(TREES, 65)).astype(np.float32)
    values = random.uniform(-1, 1, TREES).astype(np.float32)
    roots = xr.Environment(8, TREES)
    env: Any = pgx.make("othello")
    states = jax.vmap(env.init)(jax.random.split(jax.random.key(0), TREES))
    for actions in random_games(8, TREES, 20):
        roots.step(actions)
        states = jax.jit(jax.vmap(env.step))(states, actions)

    def priors(states: Any) -> Any:
        return jax.numpy.where(states.legal_action_mask, logits, -1e9)

    def expand(_params: None, _key: Any, actions: Any, states: Any) -> Any:
        mover, states = states.current_player, jax.vmap(env.step)(states, actions)
        reward, live = states.rewards[np.arange(TREES), mover], ~states.terminated
        return mctx.RecurrentFnOutput(
            reward=reward, discount=-1.0 * live, prior_logits=priors(states), value=values * live
        ), states

    def compare(name: str, search: xr.TreeSearch, policy: Any) -> None:
        def whole(states: Any) -> Any:
            root = mctx.RootFnOutput(prior_logits=priors(states), value=values, embedding=states)
            illegal = ~states.legal_action_mask
            return policy(None, jax.random.key(0), root, expand, SIMULATIONS, illegal).action

        theirs, work = jax.jit(whole), TREES * SIMULATIONS
        ours = rate(lambda: search.run(roots, lambda *_: (logits, values)), work)
        report(name, ours, "mctx", rate(lambda: theirs(states).block_until_ready(), work))

    puct = xr.TreeSearch(8, SIMULATIONS, root_noise=(0.3, 0.25), temperature=1)
    compare("simulations, PUCT", puct, mctx.muzero_policy)
    gumbel = xr.TreeSearch(8, SIMULATIONS, algorithm="gumbel", temperature=1)
    compare("simulations, Gumbel", gumbel, mctx.gumbel_muzero_policy)


if __name__ == "__main__":
    environments()
    single_positions()
    tree_searches()
