import numpy as np
import pytest

import xreversi as xr

checks = pytest.importorskip("pettingzoo.test")
make = pytest.importorskip("xreversi.pettingzoo").env


# It advises flat observations and numbered agents, which its own board games do not have either.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", [{}, {"size": 6, "opening": "original-random"}])
def test_pettingzoo_accepts_it(options):
    checks.api_test(make(**options), num_cycles=200)
    checks.seed_test(lambda: make(**options))
    checks.render_test(lambda **mode: make(**options, **mode))


def test_each_agent_gets_its_own_reward_across_passes_and_resets():
    env, dice, winners, passes = make(size=4), np.random.default_rng(1), set(), 0
    for _ in range(100):
        env.reset()
        rewards = {}
        for agent in env.agent_iter():
            observation, reward, done, _, _ = env.last()
            game, mask = env.unwrapped.game, observation["action_mask"]
            assert observation["observation"][0].sum() == game.position.count(agent)
            if done:
                rewards[agent] = reward
                env.step(None)
            else:
                assert (agent, reward) == (game.to_move, 0)
                passes += int(mask[-1])
                env.step(dice.choice(np.flatnonzero(mask)))
        black = {"black": 1, None: 0, "white": -1}[game.winner]
        assert rewards == {"black": black, "white": -black}
        winners.add(game.winner)
    assert len(winners) == 3 and passes > 10


def test_an_illegal_action_changes_nothing():
    env = make()
    env.reset()
    with pytest.raises(xr.IllegalMoveError):
        env.step(0)
    assert (env.agent_selection, env.unwrapped.game.moves) == ("black", [])
