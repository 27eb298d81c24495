import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import xreversi as xr


def test_a_seed_gives_the_same_games_and_they_are_those_of_the_rules():
    games = xr.random_games(700, size=6, seed=1)
    assert (games.actions.dtype, games.actions.shape) == (np.int16, (700, 32))
    assert games == xr.random_games(700, 6, seed=1, threads=2) != xr.random_games(700, 6, seed=2)
    assert np.array_equal(games[:9].actions, xr.random_games(9, 6, seed=1).actions)
    for game, length, score in zip(games[:20], games.lengths, games.scores, strict=False):
        assert game.is_over and len([move for move in game.moves if move != "pass"]) == length
        assert game.position.count("black") - game.position.count("white") == score


@pytest.mark.parametrize("opening", ["modern", "original", "original-random"])
def test_games_come_back_from_their_actions_and_starts(opening):
    games = xr.random_games(30, 10, opening=opening, seed=3)
    twin = xr.Games(games.actions.astype(np.int64), size=10, starts=games.starts)
    assert twin == games == xr.Games(list(games))
    assert np.array_equal(twin.actions, games.actions) and twin.is_over.all()
    assert (len(set(games.starts)) > 1) == (opening == "original-random")


def test_the_arrays_outlive_their_games_and_cannot_be_changed():
    actions = xr.random_games(50, seed=1).actions
    xr.random_games(50, seed=2)
    assert np.array_equal(actions, xr.random_games(50, seed=1).actions)
    with pytest.raises(ValueError, match="read-only"):
        actions[0, 0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        actions.setflags(write=True)


def test_a_trace_says_where_each_row_went_wrong():
    games = xr.Games([[37, 64, 43], [37], [37, 0, 43], [37, -1, 43], [2**16 + 37], []])
    trace = games.replay()
    assert trace.first_illegal.tolist() == [-1, -1, 1, 1, 0, -1]
    assert trace.boards.shape == trace.legal.shape == trace.flips.shape == (6, 3, 8, 8)
    assert trace.boards.any(axis=(2, 3)).sum(axis=1).tolist() == [2, 1, 1, 1, 0, 0]
    assert trace.black_to_move[0].tolist() == [False, True, False]
    after = xr.Game.from_transcript("f5d6").position
    assert np.flatnonzero(trace.legal[0, 1]).tolist() == after.legal_actions
    assert np.array_equal(trace.boards[0, 1], after.planes()[0] - after.planes()[1].astype(int))
    assert np.flatnonzero(trace.flips[0, 1]).tolist() == [35]
    only = games.replay("legal")
    assert only.boards is None and np.array_equal(only.legal, trace.legal)
    assert games.columns()["transcript"] == ["f5d6", "f5", "f5", "f5", "", ""]
    with pytest.raises(xr.IllegalMoveError, match="game 2 has the action 0 at ply 1"):
        games[2]
    assert xr.Games(np.array([[37, 2**64 - 1]], np.uint64)).first_illegal.tolist() == [1]


def test_games_are_read_from_several_files_with_their_players(tmp_path):
    first, second = tmp_path / "a.sgf", tmp_path / "b.txt"
    first.write_text("(;GM[2]PB[Ann]RE[W+R];B[fe];W[df])")
    second.write_text("d3c5\nf5f6\n")
    games = xr.Games.read(first, second)
    assert games == xr.Games.read([str(first), second])
    columns = games.unique().columns()
    assert (columns["transcript"], columns["black"]) == (["f5d6", "f5f6"], ["Ann", None])
    assert columns["winner"] == ["white", None] and {len(it) for it in columns.values()} == {2}
    assert games[[-1, 0]].columns()["black"] == [None, "Ann"]
    second.write_text("(;GM[2]SZ[10])")
    with pytest.raises(xr.RecordError, match=r"b\.txt.*a game is on 10x10"):
        xr.Games.read(first, second)
    with pytest.raises(FileNotFoundError):
        xr.Games.read(tmp_path / "none")


@pytest.mark.parametrize("size", [4, 8, 10, 20])
def test_positions_come_back_from_planes_and_bitboards(size):
    env, bot = xr.Environment(size, 9), xr.Player("random", seed=1)
    for _ in range(5):
        step = env.step(bot.actions(env))
    positions, sides = xr.Positions(env), env.black_to_move
    assert list(positions) == [env.position(index) for index in range(9)]
    assert np.array_equal(positions.planes(), step.observation)
    for dtype in (bool, np.uint8, np.int64, np.float16):
        planes = step.observation.astype(dtype)[:, :2]
        assert xr.Positions.from_planes(planes, black_to_move=sides) == positions
    mover, opponent = positions.bitboards()
    assert mover.shape == ((9,) if size <= 8 else (9, (size * size + 63) // 64))
    bits = np.unpackbits(mover.reshape(9, -1).view(np.uint8), axis=1, bitorder="little")
    assert np.array_equal(bits[:, : size * size], step.observation[:, 0].reshape(9, -1))
    for words in (mover, mover.view(np.int64), mover.tolist()):
        assert xr.Positions.from_bitboards(words, opponent, size, black_to_move=sides) == positions
    assert positions[np.arange(9) > 6] == positions[7:] and positions[np.int64(-1)] == positions[8]


def test_labels_are_those_of_each_position_and_take_finished_games():
    games = xr.random_games(6, 6, seed=1)
    positions = xr.Positions([*games.positions(26), *games.positions()])
    labels, solved = xr.evaluate(positions, depth=2, threads=2), xr.solve(positions)
    assert labels.scores is None and labels.action[6:].tolist() == [-1] * 6 and solved.exact.all()
    for index, position in enumerate(positions):
        assert solved.score[index] == xr.solve(position).score
        if not position.is_over:
            choice = xr.Player("search").choose(position, depth=2)
            assert (labels.score[index], labels.action[index]) == (choice.score, choice.action)
    scores = xr.solve(list(positions), all_moves=True).scores
    assert np.array_equal(np.nanmax(scores[:6], axis=1), solved.score[:6])
    assert np.isnan(scores[6:]).all() and scores.shape == (12, 37)
    assert len(xr.evaluate(positions[:0]).score) == 0


def test_progress_ends_at_one_and_may_stop_the_work():
    seen = []
    games = xr.random_games(10, progress=seen.append)
    games.replay(progress=seen.append)
    xr.evaluate(games.starts, 1, progress=seen.append)
    assert seen.count(1) == 3 and all(0 <= done <= 1 for done in seen)
    with pytest.raises(ZeroDivisionError):
        xr.evaluate(xr.random_games(10**5).starts, 8, progress=lambda done: 1 / 0)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: xr.random_games(10**15), MemoryError, "memory"),
        (lambda: xr.random_games(10**30), MemoryError, "memory"),
        (lambda: xr.random_games(-1), ValueError, "games is -1"),
        (lambda: xr.random_games(1, starts=[]), ValueError, "starts is empty"),
        (lambda: xr.random_games(1, 8, starts=xr.Game(6)), ValueError, "on 6x6, but size is 8"),
        (lambda: xr.random_games(1, progress=True), TypeError, "progress is a function"),
        (lambda: xr.Games([[37.0]]), TypeError, "integers, not float64"),
        (lambda: xr.Games([37, 43]), ValueError, r"shape \(games, plies\)"),
        (lambda: xr.Games([[0]] * 3, starts=[xr.Game()] * 2), ValueError, "2 starts for 3 games"),
        (lambda: xr.Games([[0] * 5000]), ValueError, "limit of 4096"),
        (lambda: xr.Games([[37]])[1], IndexError, "no row 1 among 1"),
        (lambda: xr.Games([[37]])[[True, False]], IndexError, "2 values for 1 rows"),
        (lambda: xr.Games([[37]]).replay("board"), ValueError, "choose from boards"),
        (lambda: xr.Positions([xr.Game(), xr.Game(6)]), ValueError, "row 1 is on 6x6"),
        (lambda: xr.Positions.from_bitboards([3], [2]), ValueError, "each side on b1"),
        (lambda: xr.Positions.from_bitboards([1], [2], 10), ValueError, r"\(positions, 2\)"),
        (lambda: xr.Positions.from_bitboards([1.0], [2]), TypeError, "integers"),
        (lambda: xr.Positions.from_planes(np.zeros((1, 8, 8, 2))), ValueError, "2 or 3"),
        (lambda: xr.Positions.from_planes(np.full((1, 2, 8, 8), 256)), ValueError, "0 and 1"),
        (lambda: xr.evaluate([xr.Game(handicap=("black", 3))]), ValueError, "handicap"),
        (lambda: xr.solve([xr.Game(4)], time=1), ValueError, "for one position"),
    ],
)
def test_a_refusal_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def stored(folder):
    path = folder / "games.sgf"
    path.write_text("(;GM[2]SZ[10]PB[Ann]RE[W+2];B[gf])(;GM[2]SZ[10])")
    wrong = xr.Games([[1, 9, -1, -1]], starts=xr.Position("-----OX--XO----- X"))
    return [xr.Games.read(path), wrong, xr.Games.read(path).positions()]


def held(thing):
    if isinstance(thing, xr.Positions):
        return thing
    columns = {key: list(values) for key, values in thing.columns().items()}
    return thing, thing.actions.tolist(), columns


def test_copies_and_pickles_of_format_1_hold_everything(tmp_path):
    golden = pickle.loads(Path(__file__).with_name("arrays-1.pickle").read_bytes())
    for thing, old in zip(stored(tmp_path), golden, strict=True):
        for twin in old, copy.copy(thing), pickle.loads(pickle.dumps(thing)):
            assert held(twin) == held(thing)
