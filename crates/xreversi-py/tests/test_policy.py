import copy
import math
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import xreversi as xr


def first_legal(observation, mask):
    return mask.argmax(axis=1)


def first_of(game):
    return game.legal_moves[0]


@pytest.mark.parametrize(
    "options",
    [
        {"games": 41, "size": 4},
        {"games": 400, "size": 6, "sprt": (0, 50), "threads": 2},
        {"games": 8, "start": [xr.Game(4, handicap=("white", 3)), xr.Game(6, opening="original")]},
    ],
)
def test_a_policy_plays_the_match_that_a_function_of_one_game_would(options):
    seen, expected = [], []
    policy = xr.Policy(first_legal, batch=30)
    standing = xr.match("rated", policy, seed=1, on_game=seen.append, **options)
    assert standing == xr.match("rated", first_of, seed=1, on_game=expected.append, **options)
    assert seen == expected


def test_a_match_calls_a_policy_about_once_a_ply_and_never_about_a_finished_game():
    calls = []

    def counted(observation, mask):
        assert observation.dtype == np.float32
        assert not xr.Positions.from_planes(observation).is_over.any()
        calls.append(len(mask))
        return mask.argmax(axis=1)

    policy = xr.Policy(counted, dtype="float32")
    assert xr.match(policy, "greedy", 1000, seed=1).games == 1000
    assert len(calls) < 40 and calls[0] == 1000
    calls.clear()
    assert xr.match(policy, policy, 10, seed=1).score == 0.5 and len(calls) < 130


def test_an_illegal_action_forfeits_and_an_exception_ends_the_match():
    for action in (27, -1, 10**6):
        wrong = xr.Policy(lambda _, mask, action=action: np.full(len(mask), action))
        assert xr.match(wrong, "random", 4).forfeits == 4
    for function, error, cause in [
        (lambda *_: 1 / 0, ZeroDivisionError, "zero"),
        (lambda _, mask: mask * 0.5, ValueError, "an integer for each of 4 games, not float64"),
        (lambda _, mask: (mask, mask), TypeError, "give simulations"),
    ]:
        with pytest.raises(error, match=cause):
            xr.match(xr.Policy(function), "random", 4)


def test_logits_and_values_play_through_the_tree_search():
    def network(observation, mask):
        return np.zeros(mask.shape), np.zeros(len(mask))

    policy = xr.Policy(network, simulations=200)
    assert xr.match(policy, "random", 40, size=4, seed=1).score > 0.6
    env = xr.Environment(4, 2, restarts=False, handicap=("black", 2))
    while not env.step(copy.deepcopy(policy).actions(env)).done.all():
        pass
    assert policy.actions(env).tolist() == [16, 16]
    assert policy.choose(xr.Game(6)).move in xr.Game(6).legal_moves


def test_a_policy_is_served_over_gtp_whatever_it_prints(tmp_path):
    script = tmp_path / "engine.py"
    script.write_text(
        "import xreversi as xr\n"
        "xr.Policy(lambda _, mask: print('noise') or mask.argmax(1), name='Net').serve()\n"
    )
    talk = "name\nboardsize 8\ngenmove b\nquit\n"
    done = subprocess.run(
        [sys.executable, script], input=talk, capture_output=True, text=True, check=True
    )
    assert done.stdout.lower().split() == ["=", "net", "=", "=", "d3", "="]
    served = xr.match(f"gtp:{sys.executable} {script}", "greedy", 2, size=6, seed=1, threads=1)
    assert served == xr.match(first_of, "greedy", 2, size=6, seed=1)


def test_a_tournament_rates_any_players():
    table = xr.tournament([xr.Policy(first_legal), "rated", "random", "random"], 20, size=6, seed=1)
    assert set(table.ratings) == {"first_legal", "rated", "random", "random (2)"}
    assert next(iter(table.ratings)) == "rated" and table.ratings["rated"].games == 60
    assert len(table.standings) == 6 and table.standings["rated", "random"].score > 0.5
    assert list(xr.tournament({1: first_of, 2: "level:5"}, 10, size=6, seed=1).ratings) == [2, 1]


def test_elo_comes_from_results_of_ones_own():
    rating = xr.elo(wins=60, draws=8, losses=32)
    assert rating.elo == pytest.approx(400 * math.log10(64 / 36))
    assert rating.elo_interval == pytest.approx((32, 168), abs=3)
    results = [("a", "b", 1)] * 30 + [("b", "a", 1)] * 10 + [("b", "c", 0.5)] * 40
    ratings = xr.ratings(results)
    assert ratings["a"].elo - ratings["b"].elo == pytest.approx(400 * math.log10(3), abs=10)
    assert sum(it.elo for it in ratings.values()) == pytest.approx(0, abs=1e-6)
    assert xr.ratings([]) == {}
    for wrong in ([("a", "a", 1)], [("a", "b", 2)], [(n, -1, 1) for n in range(500)]):
        with pytest.raises(ValueError, match="result 0|limit of 500"):
            xr.ratings(wrong)


def test_a_match_is_kept_and_resumed(tmp_path):
    out, players = tmp_path / "match.sgf", (xr.Policy(first_legal), "level:2")

    def stop_at_the_fifth(game, seen=[]):  # noqa: B006
        seen.append(game)
        assert len(seen) < 5

    with pytest.raises(AssertionError):
        xr.match(*players, 12, size=6, seed=7, out=out, on_game=stop_at_the_fifth)
    assert len(list(xr.read(out))) == 5
    kept = out.read_bytes()
    with pytest.raises(FileExistsError):
        xr.match(*players, 12, size=6, out=out)
    with pytest.raises(ValueError, match="another match"):
        xr.match(first_of, "level:2", 12, size=6, out=out, resume=True)
    assert out.read_bytes() == kept
    resumed = xr.match(*players, 12, size=6, out=out, resume=True)
    assert resumed == xr.match(*players, 12, size=6, seed=7) and len(list(xr.read(out))) == 12


def test_an_object_in_use_says_what_to_do():
    search, env, errors = xr.TreeSearch(8, 1), xr.Environment(), []

    class Slow:
        def __array__(self, *_, **__):
            thread = threading.Thread(target=meddle)
            thread.start()
            thread.join()
            return np.array([37])

    def meddle():
        for call in (env.reset, lambda: len(env), lambda: search.start(env)):
            with pytest.raises(RuntimeError) as caught:
                call()
            errors.append(str(caught.value))

    env.step(Slow())
    assert len(errors) == 3 and all("Environment is in use" in it and "lock" in it for it in errors)


def test_a_pickled_policy_still_opens_and_a_later_one_is_refused():
    policy = pickle.loads(Path(__file__).with_name("policy-1.pickle").read_bytes())
    assert (policy.name, policy.batch, policy.choose(xr.Game()).move) == ("kept", 7, "d3")
    with pytest.raises(ValueError, match="format 2"):
        policy.__setstate__((2,))
