import numpy as np
import pytest

import xreversi as xr


def ignorant(observation, mask):
    return np.zeros(mask.shape), np.zeros(len(mask))


def endgames(size, plies_left):
    player = xr.Player("random", seed=1)
    for _ in range(12):
        game = xr.Game(size)
        while not game.is_over:
            game.play(player.choose(game).move)
        if game.position.count("black") + game.position.count("white") == size * size:
            yield game.history()[-plies_left][0]


@pytest.mark.parametrize("algorithm", ["puct", "gumbel"])
@pytest.mark.parametrize("size", [4, 6, 8, 10])
def test_it_keeps_the_solved_result(size, algorithm):
    roots = list(endgames(size, 4))
    targets = xr.TreeSearch(size, 300, algorithm=algorithm).run(roots, ignorant)
    assert len(targets.action) == len(roots) > 3
    for root, action in zip(roots, targets.action, strict=True):
        assert np.sign(xr.solve(root).score) == -np.sign(xr.solve(root.after(action)).score)


def test_stepping_by_hand_is_the_same_as_run():
    env = xr.Environment(6, 4)
    options = {"root_noise": (0.3, 0.25), "temperature": 1, "seed": 7, "dtype": "float32"}
    whole, search = (
        xr.TreeSearch(6, 20, **options).run(env, ignorant),
        xr.TreeSearch(6, 20, **options),
    )
    search.start(env)
    leaves = None
    while not search.is_done:
        leaves = search.observe(out=leaves)
        assert np.array_equal(leaves[0], [leaf.planes() for leaf in search.leaves()])
        search.back_up(*ignorant(*leaves))
    targets = search.targets()
    assert np.array_equal(targets.action, whole.action)
    assert np.array_equal(targets.visits, whole.visits)
    assert np.allclose(targets.policy, targets.visits / 20)


@pytest.mark.parametrize(
    ("logits", "values", "cause"),
    [
        (np.zeros((1, 64)), [0.0], "shape"),
        (np.zeros((1, 65), int), [0.0], "floats"),
        (np.full((1, 65), np.nan), [0.0], "logit"),
        (np.zeros((1, 65)), [1.5], "value"),
    ],
)
def test_a_bad_answer_is_not_taken(logits, values, cause):
    search = xr.TreeSearch()
    search.start(xr.Position())
    with pytest.raises((TypeError, ValueError), match=cause):
        search.back_up(logits, values)
    assert search.leaves() == [xr.Position()]


def test_roots_of_another_game_are_refused():
    with pytest.raises(ValueError, match="6x6"):
        xr.TreeSearch().start(xr.Environment(6))
    with pytest.raises(ValueError, match="handicap"):
        xr.TreeSearch().start(xr.Environment(handicap=("black", 3)))
