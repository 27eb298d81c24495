import numpy as np
import pytest

import xreversi as xr


def same(step, other):
    return all(np.array_equal(*pair) for pair in zip(step, other, strict=True))


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
@pytest.mark.parametrize("size", [4, 6, 8, 10, 16])
def test_it_agrees_with_games_across_passes_and_restarts(size, dtype):
    env, player = xr.Environment(size, 5, dtype=dtype), xr.Player("random", seed=size)
    games, ends = [xr.Game(size) for _ in range(5)], 0
    while ends < 8:
        actions = player.actions(env)
        step = env.step(actions)
        for index, game in enumerate(games):
            mover = game.to_move
            game.play(actions[index])
            reward = {None: 0, mover: 1}.get(game.winner, -1)
            assert (step.reward[index], step.done[index]) == (reward, game.is_over)
            assert env.last_position(index) == (game.position if game.is_over else None)
            if game.is_over:
                games[index], ends = xr.Game(size), ends + 1
            position = games[index].position
            assert np.array_equal(step.observation[index], position.planes())
            assert np.flatnonzero(step.mask[index]).tolist() == position.legal_actions
    assert [array.dtype for array in step] == [dtype, np.bool_, np.float32, np.bool_]


def test_returned_arrays_change_only_when_asked_to():
    env = xr.Environment(8, 3)
    first = env.reset()
    second = env.step([37] * 3)
    assert same(first, xr.Environment(8, 3).reset())
    third = env.step([43] * 3, out=second)
    assert third.observation is second.observation and same(second, env.observe())


@pytest.mark.parametrize(
    "actions",
    [[19, 37], np.array([19, 37], np.uint8), np.array([19, 0, 37], ">i4")[::2], (19, np.int16(37))],
)
def test_any_integer_array_is_taken(actions):
    env = xr.Environment(8, 2)
    env.step(actions)
    assert [env.position(0), env.position(-1)] == [xr.Position().after(m) for m in ("d3", "f5")]


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([37, 0], xr.IllegalMoveError, "game 1"),
        ([37, 64], xr.IllegalMoveError, "game 1"),
        ([37, -1], xr.IllegalMoveError, "no action -1"),
        ([37, 65536 + 37], xr.IllegalMoveError, "no action 65573"),
        ([37], ValueError, r"shape \(2,\), not \(1,\)"),
        ([[37, 37]], ValueError, "shape"),
        ([37.0, 37.0], TypeError, "integers"),
        ([True, True], TypeError, "integers"),
        (None, ValueError, "shape"),
    ],
)
def test_bad_actions_change_nothing(actions, error, cause):
    env = xr.Environment(8, 2)
    before, out = env.observe(), env.observe()
    with pytest.raises(error, match=cause):
        env.step(actions, out=out)
    assert same(env.observe(), before) and same(out, before)


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda step: step._replace(mask=step.mask[:1]), "shape"),
        (lambda step: step._replace(reward=step.reward.astype(float)), "float32"),
        (lambda step: step._replace(observation=step.observation.swapaxes(2, 3)), "contiguous"),
        (lambda step: step._replace(done=np.zeros(4, bool)[::2]), "contiguous"),
        (lambda step: step._replace(done=read_only(step.done)), "read-only"),
        (lambda step: step._replace(done=step.mask[0, :2]), "shares"),
        (lambda step: step._replace(done=[False, False]), "must be an array"),
        (lambda step: step[:2], "tuple of 4"),
    ],
)
def test_bad_buffers_change_nothing(spoil, cause):
    env = xr.Environment(8, 2)
    with pytest.raises((TypeError, ValueError), match=cause):
        env.step([37, 37], out=spoil(env.observe()))
    assert env.position(0) == xr.Position()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games is 0"),
        ({"games": 10**15}, "must be from 1"),
        ({"dtype": "int64"}, "uint8 or float32"),
        ({"starts": xr.Position(size=6)}, "6x6"),
        ({"starts": xr.Game(handicap=("black", 2))}, "handicap"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        xr.Environment(**options)


def test_it_agrees_with_open_spiel():
    rules = pytest.importorskip("pyspiel").load_game("othello")
    env, player = xr.Environment(8, 2000, restarts=False), xr.Player("random", seed=1)
    states = {index: rules.new_initial_state() for index in range(len(env))}
    step, passes = env.reset(), 0
    while states:
        actions, mask = player.actions(env), step.mask
        step = env.step(actions)
        for index, state in list(states.items()):
            assert mask[index].nonzero()[0].tolist() == state.legal_actions()
            mover, passes = state.current_player(), passes + (actions[index] == 64)
            state.apply_action(actions[index])
            assert step.reward[index] == state.rewards()[mover]
            assert step.done[index] == state.is_terminal()
            if state.is_terminal():
                del states[index]
    assert passes > 100


def test_there_is_a_game_for_each_start_unless_told_otherwise():
    starts = [xr.Position().after(move) for move in ["d3", "c4", "f5"]]
    assert [len(xr.Environment(starts=starts, games=games)) for games in [None, 2]] == [3, 2]
    assert len(xr.Environment()) == 1
