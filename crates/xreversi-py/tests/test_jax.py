import numpy as np
import pytest

import xreversi as xr

jax = pytest.importorskip("jax")
make = pytest.importorskip("xreversi.jax").make


def compare(size, games, **options):
    """Plays the same random games to the end here and in an `Environment`."""
    env, dice = make(size, **options), np.random.default_rng(size)
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(size), games))
    starts, step = state.positions(), jax.jit(jax.vmap(env.step))
    ours = xr.Environment(size, starts=starts, handicap=options.get("handicap"), restarts=False)
    seen, passes, results = ours.reset(), 0, set()
    while not seen.done.all():
        assert np.array_equal(state.legal_action_mask, seen.mask | seen.done[:, None])
        actions = (dice.random(seen.mask.shape) + seen.mask).argmax(axis=1)
        passes += (actions[~seen.done] == size**2).sum()
        movers = np.asarray(state.current_player)
        state, seen = step(state, actions), ours.step(actions)
        assert state.positions() == xr.Positions(ours)
        assert np.array_equal(state.terminated, seen.done)
        rewards = np.asarray(state.rewards)
        assert np.array_equal(rewards[np.arange(games), movers], seen.reward)
        assert not rewards.sum(axis=1).any()
        results |= set(seen.reward[seen.done])
    return set(starts), passes, results


@pytest.mark.parametrize("size", range(4, 27, 2))
def test_games_are_those_of_an_environment(size):
    starts, passes, _ = compare(size, 32)
    assert starts == {xr.Position(size=size)} and passes > 0


@pytest.mark.parametrize("size", [4, 12])
def test_the_openings_of_1888_and_handicaps(size):
    starts, _, results = compare(size, 64, opening="original", handicap=("white", 2))
    assert starts == {xr.Game(size, opening="original").position} and {-1, 1} <= results
    starts, *_ = compare(size, 64, opening="original-random", handicap=("black", 1))
    assert starts == {xr.Game(size, opening="original-random", seed=n).position for n in range(99)}


def test_an_illegal_action_loses_and_a_finished_game_stays():
    env = make(6)
    start, step = env.init(jax.random.key(1)), jax.jit(env.step)
    for action in (0, 36, 37, -1, -29):
        state = step(start, action)
        assert state.terminated and state.rewards[start.current_player] == -1
        later = step(state, 8)
        assert not later.rewards.any() and later.positions() == state.positions()
    other = env.observe(start, 1 - start.current_player)
    assert np.array_equal(other, start.observation[..., ::-1])


def choose(key, mask):
    return jax.random.categorical(key, jax.numpy.log(mask))


def test_it_is_pgx_to_pgx(monkeypatch):
    pgx = pytest.importorskip("pgx")
    checks = pytest.importorskip("pgx._src.api_test")
    monkeypatch.setattr(checks, "get_args", lambda _: ["xreversi"])
    monkeypatch.setattr("xreversi.jax.State.save_svg", lambda *_: None, raising=False)
    monkeypatch.setattr(checks.os, "remove", lambda _: None)
    # The check's own choice of moves fails on a single game, of pgx's too.
    monkeypatch.setattr(checks, "act_randomly", choose)
    envs = make(), pgx.make("othello")
    checks.api_test(envs[0], 1)

    keys, dice = jax.random.split(jax.random.key(0), 16), np.random.default_rng(0)
    states = [jax.vmap(env.init)(keys) for env in envs]
    steps = [jax.jit(jax.vmap(env.step)) for env in envs]
    for _ in range(50):
        for name in ("current_player", "observation", "legal_action_mask", "rewards", "terminated"):
            ours, theirs = (getattr(state, name) for state in states)
            assert ours.dtype == theirs.dtype and np.array_equal(ours, theirs), name
        actions = (dice.random((16, 65)) + states[0].legal_action_mask).argmax(axis=1)
        states = [step(state, actions) for step, state in zip(steps, states, strict=True)]
