import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import xreversi as xr


def samples():
    game = xr.Game(6, opening="original-random", seed=7, handicap=("black", 5))
    game.play(game.legal_moves[0])
    game.play(game.legal_moves[0])
    player = xr.Player("random", seed=1)
    player.choose(game)
    env = xr.Environment(4, 3, opening="original-random", seed=2, dtype="float32")
    while not env.step(env.observe().mask.argmax(axis=1)).done.any():
        pass
    return [game.position, game, xr.Record(game, black=" A]\n"), player, env]


def future(sample):
    """What it holds, and what it does next."""
    if isinstance(sample, xr.Player):
        return [sample.choose(xr.Game()).move for _ in range(20)]
    if isinstance(sample, xr.Environment):
        steps = [sample.observe()]
        ends = [sample.last_position(index) for index in range(len(sample))]
        for _ in range(40):
            steps.append(sample.step(steps[-1].mask.argmax(axis=1)))
        return ends, [(array.dtype, array.tolist()) for step in steps for array in step]
    return sample


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_has_the_same_future(twin):
    for sample in samples():
        assert future(twin(sample)) == future(sample)


def test_a_copy_of_a_record_keeps_all_that_its_file_held():
    folder = Path(__file__).parents[2] / "xreversi-formats/tests/formats"
    records = list(xr.read(folder / "saved-3.sgf"))
    assert len(records) > 10
    for record in records:
        for twin in copy.copy(record), copy.deepcopy(record), pickle.loads(pickle.dumps(record)):
            assert (twin, twin.to_sgf()) == (record, record.to_sgf())
    assert xr.parse("(;GM[2];B[fe]TE[1])") != xr.parse("(;GM[2];B[fe])")


def test_a_copy_of_a_game_can_redo():
    game = xr.Game.from_transcript("f5d6")
    game.undo()
    assert copy.copy(game).redo() == "d6"
    assert game.moves == ["f5"]


def test_an_environment_keeps_its_starts_and_its_finished_games():
    starts = [xr.Position(size=4), xr.Position(size=4).after("b1")]
    env = xr.Environment(4, 3, starts=starts, handicap=("white", 2), restarts=False)
    while not env.step(env.observe().mask.argmax(axis=1)).done.all():
        pass
    twin = copy.copy(env)
    assert future(twin) == future(env)
    assert np.array_equal(twin.reset().observation, env.reset().observation)


def test_format_1_still_opens():
    stored = pickle.loads(Path(__file__).with_name("format-1.pickle").read_bytes())
    assert [future(sample) for sample in stored] == [future(sample) for sample in samples()]


def test_a_game_keeps_its_dealt_discs_in_format_2():
    game = xr.Game.from_transcript("f5d6c3")
    game.dealt = 2
    stored = pickle.loads(Path(__file__).with_name("game-2.pickle").read_bytes())
    for twin in stored, copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (twin, twin.dealt) == (game, 2)
    assert game != xr.Game.from_transcript("f5d6c3")


def test_a_later_or_damaged_pickle_is_refused():
    for sample in samples():
        restore, (latest, state) = sample.__reduce__()
        # Only a player with a book is written in its latest format.
        later = latest + 1 + isinstance(sample, xr.Player)
        with pytest.raises(ValueError, match=f"format {later}"):
            restore(later, state)
        with pytest.raises((TypeError, ValueError)):
            restore(latest, state[:-1])


def test_too_many_games_are_refused_before_any_is_read():
    restore, (_, state) = xr.Environment(4).__reduce__()
    with pytest.raises(ValueError, match="games.*4194304"):
        restore(1, (*state[:-1], [None] * 4_194_305))


def test_a_record_as_long_as_a_file_may_hold_is_copied(tmp_path):
    path = tmp_path / "long.sgf"
    path.write_text(f"(;GM[2];B[fe]C[{'x' * 3_000_000}])")
    (record,) = xr.read(path)
    assert copy.copy(record).to_sgf() == record.to_sgf()
    record.event = "x" * 2_000_000
    with pytest.raises(ValueError, match="limit of 4 MiB"):
        pickle.dumps(record)
