import gzip
import os
import threading
import time

import pytest

import xreversi as xr

GAME = xr.Game.from_transcript("f5d6c3d3c4")


@pytest.mark.parametrize("extension", ["sgf", "ggf", "pgn"])
def test_records_come_back_from_a_file(tmp_path, extension):
    path = tmp_path / f"games.{extension}"
    records = (xr.Record(GAME, black=f"Zoë {number}", white="B") for number in range(3))
    assert xr.write(path, records) == 3
    read = list(xr.read(str(path)))
    assert [(record.game, record.black) for record in read] == [(GAME, f"Zoë {n}") for n in "012"]


def test_a_stated_result_is_kept():
    (record,) = xr.parse("(;GM[2]SZ[8]RE[W+R];B[f5])")
    assert (record.result.winner, record.result.margin) == ("white", None)
    assert xr.parse(record.to_sgf()) == [record]


def test_another_ending_does_not_keep_the_old_winner():
    (record,) = xr.parse("(;GM[2]SZ[4]RE[W+R];B[b1];W[a1])")
    record.game.undo()
    record.game.play("c1")
    assert record.result is None
    while not record.game.is_over:
        record.game.play(record.game.legal_moves[-1])
    (saved,) = xr.parse(record.to_sgf())
    assert (saved.game, saved.result.winner) == (record.game, record.game.winner)
    assert saved.result.ending != "resignation"
    # The line that was resigned is still there.
    assert "XRR[white::resignation]" in record.to_sgf()


def test_reading_goes_on_after_a_damaged_game(tmp_path):
    path = tmp_path / "games"
    path.write_text("(;GM[2];B[f5])\n(;GM[2];B[a1])\n(;GM[2];B[d3])\n")
    reader = xr.read(path)
    assert next(reader).game.moves == ["f5"]
    with pytest.raises(xr.RecordError, match="a1"):
        next(reader)
    assert [record.game.moves for record in reader] == [["d3"]]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        xr.read(tmp_path / "absent")


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_text("old")
    with pytest.raises(TypeError, match="not int"):
        xr.write(path, [GAME, 5])
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_format_that_drops_something_warns(tmp_path):
    with pytest.warns(UserWarning, match="drops"):
        xr.write(tmp_path / "moves", xr.Record(GAME, black="A"), format="transcript")
    assert (tmp_path / "moves").read_text() == "f5d6c3d3c4\n"


def test_work_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "work.sgf"
    for work in b"XRVBOOK\n\x01\0", b"(;GM[2]EV[XReversi match: format 2, size=8])":
        path.write_bytes(work)
        with pytest.raises(FileExistsError, match="would lose the (opening book|match).*force"):
            xr.write(path, GAME)
        assert path.read_bytes() == work
        assert xr.write(path, xr.Record(GAME, black="Ann"), force=True) == 1
    with pytest.raises(FileExistsError, match="would lose the players"):
        xr.write(path, xr.read(path), format="transcript")
    assert xr.write(path, xr.read(path), format="pgn") == 1
    assert [record.black for record in xr.read(path)] == ["Ann"]
    path.write_text("My games\n(;GM[2];B[fe])")
    with pytest.raises(FileExistsError, match="would lose the text outside the games"):
        xr.write(path, xr.read(path))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_forked_child_takes_no_games_from_its_parent(tmp_path, pack):
    path = tmp_path / "games"
    path.write_bytes(
        pack(b"".join(b"f5d6 // %s\n" % os.urandom(40).hex().encode() for _ in range(5000)))
    )
    reader = xr.read(path)
    next(reader)
    if (child := os.fork()) == 0:
        os._exit(len(list(reader)) != 4999)
    assert os.waitpid(child, 0)[1] == 0
    assert len(list(reader)) == 4999


def test_other_threads_run_while_games_are_written(tmp_path):
    path, games, seen = tmp_path / "games.sgf", iter([GAME] * 100_000), []
    writer = threading.Thread(target=xr.write, args=(path, games))
    writer.start()
    while writer.is_alive():
        seen.append(games.__length_hint__())
        time.sleep(0.001)
    assert any(0 < left < 100_000 for left in seen)
