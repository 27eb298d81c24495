import copy
import gzip
import io
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import xreversi as xr

PASSING = "c4c3e6b4a4a5b2a3"


def test_variations_and_comments_change_the_record():
    (record,) = xr.parse("(;GM[2];B[fe](;W[df]C[usual])(;W[ff]))")
    (first,) = record.root.children
    usual, diagonal = first.children
    assert (usual.move, usual.comment, diagonal.is_on_main_line) == ("d6", "usual", False)
    assert record.main_line() == [record.root, first, usual] and usual.parent == first
    parallel = first.add("f4", "e3")
    parallel.comment = "a]b"
    with pytest.raises(xr.IllegalMoveError):
        parallel.add("f6", "a1")
    assert not parallel.children and parallel.game.transcript() == "f5f4e3"
    assert xr.parse(record.to_sgf())[0].root.add("f5", "f4", "e3").comment == "a]b"

    game = record.game
    parallel.parent.promote()
    assert game.moves == ["f5", "f4", "e3"] and usual.comment == "usual"
    game.play("f6")
    assert [node.move for node in parallel.children] == ["f6"]
    diagonal.remove()
    for refused in (parallel.remove, lambda: diagonal.comment):
        with pytest.raises(ValueError, match="main line|no longer"):
            refused()


def test_a_game_has_a_length_and_is_cut_at_any_move():
    game = xr.Game.from_transcript(PASSING, handicap=("black", 3))
    game.play("pass")
    game.play(game.legal_moves[0])
    assert len(game) == 10 and xr.Game() and (game[0], game[-2]) == ("c4", "pass")
    for length in range(-11, 12):
        assert (game[:length].moves, game[:length].handicap) == (game.moves[:length], game.handicap)
    assert len(xr.Game(opening="original-random")[:2]) == 2
    with pytest.raises(ValueError, match="only at its end"):
        game[2:]
    assert xr.review(xr.Record(game), depth=1).moves == xr.review(game, depth=1).moves


def test_read_takes_several_paths_and_file_objects(tmp_path):
    first, second = tmp_path / "a.txt", tmp_path / "b.txt"
    first.write_text("f5d6\n")
    second.write_text("f5a1\nf5f4\n")
    text = io.StringIO("(;GM[2]PB[" + "é" * 50_000 + "];B[fe])")
    with first.open("rb") as file:
        reader = xr.read(str(first), [file, io.BytesIO(gzip.compress(b"d3\n")), text], second)
        records = [next(reader) for _ in range(4)]
    assert [it.game.transcript() for it in records] == ["f5d6", "f5d6", "d3", "f5"]
    assert records[3].black == "é" * 50_000
    with pytest.raises(xr.RecordError, match=r"b\.txt.*a1"):
        next(reader)
    assert [it.game.transcript() for it in reader] == ["f5f4"]
    with pytest.raises(FileNotFoundError):
        xr.read(first, tmp_path / "none")
    with pytest.raises(ValueError, match="closed file"):
        list(xr.read(file))


def test_the_explorer_and_the_names_see_through_mirror_images():
    games = [xr.Game.from_transcript(moves) for moves in ("f5d6c3d3c4f4", "d3c5", "c4c3")]
    played = xr.explore(games, games[0][:1])
    assert [(it.move, it.games, it.score) for it in played] == [("d6", 2, None), ("f6", 1, None)]
    assert xr.opening_name(games[0][:5]) == xr.opening_name(games[0][:5].position.transformed(2))
    assert "Tiger" in xr.opening_name(games[0]) and xr.opening_name(xr.Game(10)) is None


def test_a_player_plays_by_a_book_and_keeps_it_in_a_copy():
    book, game = xr.Book(8), xr.Game.from_transcript("f5d6")
    best = book.moves(game)[0]
    player = xr.Player("search:depth=1", book=book)
    for twin in player, copy.deepcopy(player):
        assert twin.choose(game).score == best.score != xr.Player(player.name).choose(game).score
        assert len(twin.book) == len(book)
    for call, cause in [
        (lambda: xr.Player("greedy", book=book), "no book"),
        (lambda: xr.Book(6), "no built-in book"),
        (lambda: book.moves(xr.Game(10)), "is for 8x8"),
        (lambda: xr.match(player, "random", size=10), "8x8"),
        (lambda: xr.Book.read(__file__), "test_study"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_a_pickled_player_with_a_book_still_opens():
    player = pickle.loads(Path(__file__).with_name("player-2.pickle").read_bytes())
    assert (player.name, player.seed, player.book.size) == ("search:depth=1", 1, 8)
    assert player.choose(xr.Game()).score == player.book.moves(xr.Game())[0].score


def test_a_drawing_shows_what_is_asked_and_text_stays_text():
    game, heat = xr.Game.from_transcript("f5d6"), np.zeros(65)
    heat[[0, 1, 2]] = 2, -1, np.nan
    marks = {"h8": "<b>&\x00", 8: "cross"}
    svg = xr.draw(game, numbers=True, marks=marks, heat=heat, orientation=2, title="</title>")
    assert svg._repr_svg_() == svg
    root = ElementTree.fromstring(svg)
    texts = {it.text: it.attrib for it in root.findall("{*}text[@font-size]")}
    assert list(texts) == ["1", "2", "<b>&\u2400"] and texts["<b>&\u2400"]["x"] == "1.5"
    tints = [(it.get("x"), it.get("fill-opacity")) for it in root.findall("{*}rect[@fill-opacity]")]
    assert tints == [("8", "1.000"), ("7", "0.500")] and root[0].text == "</title>"
    assert xr.draw(game) == game._repr_svg_() == xr.draw(xr.Record(game).main_line()[-1])
    with pytest.raises(ValueError, match=r"\(8, 8\), \(64,\) or \(65,\)"):
        xr.draw(game, heat=np.zeros(63))
