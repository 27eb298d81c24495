import numpy as np
import pytest

import xreversi as xr

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

ID = "xreversi.gymnasium:XReversi-v0"


def pick(mask, dice):
    return (dice.random(mask.shape) * mask).argmax(axis=-1)


def lead(observation):
    own, other = observation[:2].sum(axis=(1, 2), dtype=int)
    return np.sign(own - other)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{}, {"size": 6, "color": "random", "opponent": "level:3", "opening": "original-random"}],
)
def test_gymnasium_accepts_it(options):
    check_env(gymnasium.make(ID, render_mode="ansi", **options).unwrapped)


@pytest.mark.parametrize("color", ["black", "white"])
def test_the_reward_is_the_agents_across_passes(color):
    env = gymnasium.make(ID, size=4, color=color, opponent="random", illegal="raise")
    dice, results, passes = np.random.default_rng(1), set(), 0
    for seed in range(100):
        (observation, info), done = env.reset(seed=seed), False
        assert observation[:2].sum() == (4 if color == "black" else 5)
        while not done:
            passes += info["action_mask"][-1]
            observation, reward, done, _, info = env.step(pick(info["action_mask"], dice))
            assert reward == (lead(observation) if done else 0)
        results.add(reward)
    assert results == {-1, 0, 1} and passes > 10


def test_a_strong_opponent_gives_a_negative_reward():
    env = gymnasium.make(ID, size=4, opponent="search")
    (_, info), done = env.reset(seed=1), False
    while not done:
        _, reward, done, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert reward == -1


def test_an_illegal_action_loses_or_raises():
    env = gymnasium.make(ID)
    before, _ = env.reset()
    observation, reward, done, _, _ = env.step(0)
    assert np.array_equal(observation, before) and (reward, done) == (-1, True)
    env = gymnasium.make(ID, illegal="raise")
    env.reset()
    for action in (0, -1, 65):
        with pytest.raises(xr.IllegalMoveError):
            env.step(action)
    assert env.step(37)[0][:2].sum() == 6


def test_a_vector_restarts_on_the_next_step_with_no_reward():
    envs = gymnasium.make_vec(ID, 16, size=4, color="random", opponent="random")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    dice, (observation, info) = np.random.default_rng(1), envs.reset(seed=1)
    was_done, ends = np.zeros(16, bool), 0
    for _ in range(60):
        actions = np.where(was_done, 999, pick(info["action_mask"], dice))
        observation, reward, done, truncated, info = envs.step(actions)
        assert observation in envs.observation_space and not truncated.any()
        for index, planes in enumerate(observation):
            assert reward[index] == (lead(planes) if done[index] else 0)
            if was_done[index]:
                assert planes[:2].sum() == (4 if info["color"][index] == "black" else 5)
            elif done[index]:
                assert info["episode"]["r"][index] == reward[index]
        was_done, ends = done, ends + done.sum()
    assert ends > 100


def test_a_vector_has_the_spaces_of_gymnasiums_own_and_repeats_a_seed():
    ours, theirs = gymnasium.make_vec(ID, 3), gymnasium.make_vec(ID, 3, "sync")
    assert isinstance(theirs, gymnasium.vector.SyncVectorEnv) and type(ours) is not type(theirs)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert ours.reset()[1].keys() == theirs.reset()[1].keys()

    def replies(seed):
        ours.reset(seed=seed)
        return ours.step([37] * 3)[0].tolist()

    assert replies(1) == replies(1) != replies(2)
