import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import xreversi as xr

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "examples/python"
# Ray listens on every interface, so it gets a network of its own, with only loopback.
ISOLATED = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "-",
]


def run(*command, **variables):
    done = subprocess.run(
        command, capture_output=True, check=False, text=True, env=os.environ | variables
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_othello_gpt_has_sixty_words_and_no_mirror_images(tmp_path):
    games, out = xr.random_games(20, seed=1), tmp_path / "data.npz"
    mirrored = np.where(games.actions < 0, -1, 63 - games.actions)
    xr.write(tmp_path / "games.txt", [*games, *xr.Games(mirrored), xr.Game.from_transcript("f5")])
    output = run(sys.executable, EXAMPLES / "othello_gpt.py", tmp_path / "games.txt", "--out", out)
    assert output == f"20 games, {games.lengths.sum()} words\n"
    data = np.load(out)
    words, goes_on = data["words"], data["goes_on"][:, :-1]
    assert set(words.flat) | {0} == set(range(61)) and np.array_equal(goes_on, words[:, 1:] > 0)
    assert np.take_along_axis(data["legal"][:, :-1], words[:, 1:, None], 2)[goes_on].all()
    mine, theirs, _ = games.positions(30).planes().reshape(20, 3, 64).swapaxes(0, 1)
    assert np.array_equal(data["boards"][:, 29], mine - theirs.astype(int))


def test_ppo_plays_its_past_selves():
    pytest.importorskip("torch")
    options = ["--size", "4", "--games", "16", "--generations", "2", "--updates", "2"]
    output = run(sys.executable, "-W", "error::UserWarning", EXAMPLES / "ppo.py", *options)
    assert re.findall(r"generation (\d): \d+\.\d% against greedy", output) == ["1", "2"]


def test_alphazero_goes_on_from_its_checkpoint(tmp_path):
    torch = pytest.importorskip("torch")
    pytest.importorskip("tqdm")

    def curve(minutes):
        options = f"--size 10 --games 4 --simulations 2 --minutes {minutes} --checkpoints".split()
        output = run(
            sys.executable, EXAMPLES / "alphazero.py", *options, tmp_path, OMP_NUM_THREADS="1"
        )
        return output.splitlines()[1:]

    first = curve(1e-9)
    assert len(first) == 1
    (_, _, ((seconds, _),)) = torch.load(tmp_path / "10.pt")
    second = curve(seconds / 60 + 1e-9)
    assert len(second) == 2 and second[0] == first[0]


DYING = """
import os, ray_self_play as example
play = example.play

def dying(*arguments):
    games = play(*arguments)
    if not os.path.exists(os.environ["DIED"]):
        open(os.environ["DIED"], "w").close()
        os._exit(1)
    return games

example.play = dying
example.main()
"""


def test_ray_plays_the_same_games_on_more_workers_though_one_dies(tmp_path):
    pytest.importorskip("ray")
    if sys.platform != "linux" or subprocess.run([*ISOLATED, "true"], check=False).returncode:
        pytest.skip("a network namespace cannot be made here")
    died, out = tmp_path / "died", tmp_path / "games.sgf"

    def play(workers, *script):
        options = f"--player level:3 --opponent greedy --size 6 --games 45 --workers {workers}"
        variables = {"RAY_USAGE_STATS_ENABLED": "0", "PYTHONPATH": str(EXAMPLES), "DIED": str(died)}
        output = run(*ISOLATED, sys.executable, *script, out, *options.split(), **variables)
        (standing,) = re.findall(r"\d+ won, \d+ drawn, \d+ lost", output)
        return standing, [record.game for record in xr.read(out)]

    standing, games = play(1, EXAMPLES / "ray_self_play.py")
    assert len({game.transcript() for game in games}) == 45
    assert play(2, "-c", DYING) == (standing, games)
    assert died.exists()
