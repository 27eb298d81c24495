import doctest
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import xreversi as xr


def random_game(size=8, seed=1, **options):
    game, dice = xr.Game(size, seed=seed, **options), random.Random(seed)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves))
    return game


def test_the_package_docstring_runs():
    assert doctest.testmod(xr) == (0, 3)


def test_every_public_name_has_a_docstring():
    for name in xr.__all__:
        item = getattr(xr, name)
        assert item.__doc__, name
        if isinstance(item, type) and item.__module__ == "xreversi":
            for member in vars(item):
                assert member.startswith("_") or getattr(item, member).__doc__, (name, member)


def test_a_position_is_a_value():
    start = xr.Position()
    assert start.legal_moves == ["d3", "c4", "f5", "e6"]
    assert start.legal_actions == [19, 26, 37, 44]
    after = start.after("f5")
    assert after == start.after(37) == start.after(np.int8(37)) == start.after("F5") != start
    assert len({start, after, xr.Position(str(after))}) == 2
    assert eval(repr(after), vars(xr).copy()) == after == xr.Position.from_bytes(after.to_bytes())
    assert (after.to_move, after.count("black"), after.disc_at("e5")) == ("white", 4, "black")
    assert start.flips("f5") == ["e5"]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: xr.Position().after("a1"), xr.IllegalMoveError, "a1"),
        (lambda: xr.Position().after("pass"), xr.IllegalMoveError, "pass"),
        (lambda: xr.Position().after(65), xr.IllegalMoveError, "no action 65"),
        (lambda: xr.Position().after(-1), xr.IllegalMoveError, "no action -1"),
        (lambda: xr.Position().after(37.0), TypeError, "not float"),
        (lambda: xr.Position().disc_at("z26"), ValueError, "not a square of 8x8"),
        (lambda: xr.Position("-----OX--XO----- X", size=8), ValueError, "4x4"),
        (lambda: xr.Position.from_bytes(b"\x01"), ValueError, "cut short"),
        (lambda: xr.Game(7), ValueError, "7"),
        (lambda: xr.Game(opening="old"), ValueError, "no opening"),
        (lambda: xr.Game(handicap=("black", 99)), ValueError, "99"),
        (lambda: xr.Game.from_transcript("f5f5"), xr.RecordError, "f5"),
        (lambda: xr.perft(xr.Position(), -1), ValueError, "depth is -1"),
    ],
)
def test_a_refusal_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_game_is_undone_and_redone():
    game = xr.Game.from_transcript("f5d6c3")
    with pytest.raises(xr.IllegalMoveError):
        game.play("a1")
    assert (game.undo(), game.moves, game.redo(), game.redo()) == ("c3", ["f5", "d6"], "c3", None)
    assert game.history()[1] == (xr.Position().after("f5"), "d6")
    assert repr(game) == "<Game 8x8, after move 3, 5-2, white to move>"


def test_a_handicap_decides_the_winner():
    wipe_out = "e6f4e3f6g5d6e7f5c5"
    assert xr.Game.from_transcript(wipe_out, handicap=("black", 13)).winner == "black"
    assert xr.Game.from_transcript(wipe_out, handicap=("black", 14)).winner == "white"


@pytest.mark.parametrize("size", range(4, 27, 2))
def test_a_transcript_gives_its_game_back(size):
    game = random_game(size, opening="original")
    assert xr.Game.from_transcript(game.transcript(), size).position == game.position


@pytest.mark.parametrize("size", [4, 10])
@pytest.mark.parametrize("symmetry", xr.Symmetry)
def test_a_symmetry_turns_arrays_as_it_turns_positions(symmetry, size):
    position, move = random_game(size).history()[7]
    image = position.transformed(symmetry)
    step, turned = (xr.Environment(size, starts=start).reset() for start in (position, image))
    assert np.array_equal(symmetry.planes(step.observation), turned.observation)
    assert np.array_equal(symmetry.policy(step.mask), turned.mask)
    assert image.after(symmetry.move(move, size)) == position.after(move).transformed(symmetry)
    assert image.transformed(symmetry.inverse) == position
    least, way = image.canonical()
    assert least == position.canonical()[0] == image.transformed(way)


def test_the_symmetries_are_what_their_names_say():
    board = np.arange(16).reshape(4, 4)
    turns = [np.rot90(board, -quarters) for quarters in range(4)]
    mirrors = [np.fliplr(board), np.flipud(board), board.T, board[::-1, ::-1].T]
    for symmetry, image in zip(xr.Symmetry, turns + mirrors, strict=True):
        assert np.array_equal(symmetry.planes(board), image), symmetry


def test_counts():
    assert xr.perft(xr.Position(), 7) == 55_092
    totals = xr.playouts(xr.Game(6), 500, seed=3, threads=1)
    assert totals == xr.playouts(xr.Game(6), 500, seed=3, threads=2)
    assert totals.black_wins + totals.white_wins + totals.draws == totals.games == 500


def test_a_notebook_gets_a_disc_for_each_disc():
    game = random_game(10)
    svg = ElementTree.fromstring(game.position._repr_svg_())
    circles = svg.findall(".//{http://www.w3.org/2000/svg}circle")
    assert len(circles) == game.position.count("black") + game.position.count("white")


def test_the_frontier_and_stable_discs():
    position = xr.Position("XXO- XO-- -X-- ---- X")
    assert position.stable_discs("black") == ["a1", "b1", "a2"]
    assert position.frontier("black") == ["b1", "a2", "b3"]
