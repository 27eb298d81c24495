"""Ctrl-C, the GIL and fork. Each script has a process of its own, and fails by hanging."""

import subprocess
import sys
import textwrap

import pytest


def run(script):
    script = "import os, signal, threading\nimport xreversi as xr\n" + textwrap.dedent(script)
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=False, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


@pytest.mark.parametrize(
    "endless",
    [
        "xr.perft(xr.Game(), 40)",
        "xr.playouts(xr.Game(), 10**15)",
        "xr.solve(xr.Game())",
        "xr.Player('search').choose(xr.Game(), depth=50)",
        "xr.Player('search:depth=50').actions(xr.Environment(8, 100))",
        "xr.solve([xr.Game()] * 3)",
        "xr.evaluate([xr.Game()] * 3, depth=50)",
        "xr.random_games(10**6, 26)",
        "xr.review(xr.Game.from_transcript('f5d6c3d3c4'), depth=50)",
        "xr.match('search:depth=50', 'random')",
        "xr.match('random', 'random', 10**15)",
        "xr.match(xr.Policy(lambda _, mask: mask.argmax(1)), 'search:depth=50')",
        "xr.tournament(['random'] * 3, 10**15)",
    ],
)
def test_a_long_call_lets_threads_run_and_stops_at_ctrl_c(endless):
    # The timer's thread can send the signal only while the call has released the GIL.
    script = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            {endless}
        except KeyboardInterrupt:
            print(xr.perft(xr.Game(), 2))
    """
    assert run(script) == "12"


def test_a_child_works_after_its_parent_has_used_threads():
    script = """
        env, bot = xr.Environment(8, 20_000, threads=2), xr.Player("search:depth=3", threads=2)

        def work():
            bot.choose(xr.Game())
            env.reset()
            return (
                env.step([37] * len(env)).mask.sum(),
                xr.perft(xr.Game(), 9, threads=2),
                xr.playouts(xr.Game(), 5000, seed=1, threads=2),
                xr.solve(xr.Game(4), threads=2).score,
                xr.match("greedy", "random", 4, seed=1, threads=2),
            )

        expected = work()
        if os.fork() == 0:
            same = work() == expected
            del env, bot
            os._exit(0 if same else 1)
        print(os.wait()[1], work() == expected)
    """
    assert run(script) == "0 True"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux heeds the cap")
def test_an_environment_that_does_not_fit_raises_memory_error():
    script = """
import resource, xreversi as xr
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**29,) * 2)
try:
    xr.Environment(26, 4194304)
except MemoryError as error:
    print(error, len(xr.Environment(26, 4)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "4194304 games do not fit in memory 4\n"
