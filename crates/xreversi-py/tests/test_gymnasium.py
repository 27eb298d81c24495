import warnings

import numpy as np
import pytest

import xreversi as xr

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

ID = "xreversi.gymnasium:XReversi-v0"
FIRST_LEGAL = xr.Policy(lambda _, mask: mask.argmax(axis=1))


def pick(mask, dice):
    return (dice.random(mask.shape) * mask).argmax(axis=-1)


def lead(observation):
    own, other = observation[:2].sum(axis=(1, 2), dtype=int)
    return np.sign(own - other)


@pytest.mark.filterwarnings("error", "ignore:an illegal action")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 6, "color": "random", "opponent": "level:3", "opening": "original-random"},
        {"observation": "dict", "dtype": "float32", "opponent": ["random", FIRST_LEGAL]},
        {"observation": "rllib"},
    ],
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
    with pytest.warns(UserWarning, match="observation='dict'"):
        observation, reward, done, _, info = env.step(0)
    assert np.array_equal(observation, before) and (reward, done, info["illegal"]) == (-1, 1, 1)
    with warnings.catch_warnings(action="error"):
        assert not env.reset()[1]["illegal"] and env.step(0)[4]["illegal"]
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
                assert planes[:2].sum() == (4 if info["color"][index] == 0 else 5)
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


def test_a_league_asks_each_policy_once_about_its_own_games():
    asked = []

    def last_legal(observation, mask):
        asked.append(len(mask))
        return mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)

    envs = gymnasium.make_vec(ID, 40, opponent=[FIRST_LEGAL, xr.Policy(last_legal)], threads=2)
    _, info = envs.reset(seed=1)
    envs.set_opponent("random")
    observation = envs.step([37] * 40)[0]
    assert asked == [info["opponent"].sum()] and 5 < asked[0] < 35
    f4, f6 = (observation[:, 1].reshape(40, 64)[:, xr.action_of(it)] for it in ("f4", "f6"))
    assert np.array_equal(f6, info["opponent"]) and np.array_equal(f4, 1 - f6)
    assert not envs.reset()[1]["opponent"].any()


def test_an_opponent_that_fails_changes_nothing():
    env = gymnasium.make(ID, opponent=xr.Policy(lambda _, mask: mask.argmin(axis=1))).unwrapped
    mask = env.reset()[1]["action_mask"]
    with pytest.raises(xr.PlayerError, match="illegal action"):
        env.step(37)
    assert np.array_equal(env.action_masks(), mask)
    with pytest.raises(TypeError, match=r"^ReversiEnv.*'sise'"):
        gymnasium.make(ID, sise=6)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("most_steps", [4, None])
def test_a_vector_goes_as_gymnasiums_own_does(mode, most_steps):
    options = {"size": 4, "opponent": FIRST_LEGAL, "color": "white", "observation": "tianshou"}
    options["max_episode_steps"] = most_steps
    ours = gymnasium.make_vec(ID, 8, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(ID, 8, "sync", {"autoreset_mode": mode}, **options)
    dice, ends = np.random.default_rng(1), 0
    ours.reset(), theirs.reset()
    for _ in range(30):
        actions = pick(ours.action_masks(), dice)
        (*found, info), (*expected, other) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(found, expected)
        ended = found[2] | found[3]
        for index in np.flatnonzero(ended) if mode == "SameStep" else []:
            assert np.array_equal(info["final_obs"]["obs"][index], other["final_obs"][index]["obs"])
        if mode == "Disabled" and ended.any():
            with pytest.raises(gymnasium.error.ResetNeeded):
                ours.step(actions)
            np.testing.assert_equal(
                *(it.reset(options={"reset_mask": ended})[0] for it in (ours, theirs))
            )
        ends += ended.sum()
    assert ends > 20


def test_torch_takes_all_that_a_step_gives():
    torch = pytest.importorskip("torch")
    pytest.importorskip("array_api_compat")
    env = gymnasium.wrappers.NumpyToTorch(gymnasium.make(ID))
    envs = gymnasium.make_vec(ID, 2, size=4, autoreset_mode="SameStep", max_episode_steps=1)
    envs = gymnasium.wrappers.vector.NumpyToTorch(envs)
    env.reset(), envs.reset()
    assert env.step(torch.tensor(37))[4]["action_mask"].shape == (65,)
    assert isinstance(envs.step(torch.tensor([1, 1]))[4]["final_obs"], torch.Tensor)


@pytest.mark.filterwarnings("error:an illegal action")
def test_maskable_ppo_learns_on_it_with_no_wrapper():
    ppo = pytest.importorskip("sb3_contrib").MaskablePPO
    env = gymnasium.make(ID, size=4, opponent=["random", FIRST_LEGAL], color="random")
    model = ppo("MlpPolicy", env, n_steps=64, n_epochs=1, seed=1, device="cpu").learn(128)
    assert len(model.ep_info_buffer) > 10
    policy = xr.Policy(lambda observation, mask: model.predict(observation, action_masks=mask)[0])
    assert xr.match(policy, "random", 20, size=4).forfeits == 0
