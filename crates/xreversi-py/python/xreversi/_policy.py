"""A network as a player."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._native import (
    Environment,
    Game,
    PlayerError,
    Position,
    Positions,
    TreeSearch,
    _serve,
    move_of,
)
from ._results import Choice

_Handicap = tuple[str, int] | None
_FORMAT = 1


class Policy:
    """A function from a batch of observations and masks to their actions, as a player.

    It can stand wherever a player's name can. A `match` plays up to `batch` games abreast, and calls
    it about once a ply. The arrays are laid out as those of a `Step`, with observations of this
    `dtype`, and never show a finished game. An illegal action forfeits a game of a match.

    With `simulations`, the function gives logits and values instead, and a `TreeSearch` chooses the
    actions. Any other keywords are that search's. The `name` is for tables and files.
    """

    def __init__(
        self,
        function: Callable[[NDArray[Any], NDArray[np.bool_]], Any],
        *,
        simulations: int | None = None,
        name: str | None = None,
        dtype: DTypeLike | None = None,
        batch: int = 1024,
        **search: Any,
    ) -> None:
        if not callable(function):
            raise TypeError(f"a Policy takes a function, not {type(function).__name__}")
        if search and simulations is None:
            raise TypeError(f"{', '.join(search)} is for a tree search, so give simulations too")
        self.function, self.batch = function, batch
        self.name: str = name or getattr(function, "__name__", type(function).__name__)
        self._simulations, self._dtype, self._options = simulations, dtype, search
        self._searches: dict[tuple[int, _Handicap], TreeSearch] = {}
        # Bad options are refused now, and not in the middle of a match.
        TreeSearch(8, simulations or 0, dtype=dtype, **search)

    def actions(
        self, games: Environment | Positions, *, handicap: _Handicap = None
    ) -> NDArray[np.int64]:
        """Its action in each game, from one call. In a finished game, that is the pass."""
        positions = Positions(games)
        going = np.flatnonzero(~positions.is_over)
        actions = np.full(len(positions), positions.size**2, np.int64)
        if isinstance(games, Environment):
            handicap = games.handicap
        if going.size:
            actions[going] = self._actions(positions[going], handicap)
        return actions

    def choose(self, game: Game | Position) -> Choice:
        """Its `Choice` in one game. Raises `PlayerError` if the game is over."""
        if game.is_over:
            raise PlayerError("the game is over, so there is no move to choose")
        handicap = game.handicap if isinstance(game, Game) else None
        action = int(self._actions(Positions(game), handicap)[0])
        move = move_of(action, game.size)
        return Choice(move, action, None, "rating", False, 0, [move], 0)

    def serve(self, protocol: Literal["gtp", "nboard"] = "gtp") -> None:
        """As `xreversi.serve`."""
        serve(self, protocol)

    def _actions(self, positions: Positions, handicap: _Handicap) -> NDArray[np.int64]:
        if self._simulations is not None:
            terms = positions.size, handicap
            if terms not in self._searches:
                self._searches[terms] = TreeSearch(
                    positions.size,
                    self._simulations,
                    handicap=handicap,
                    dtype=self._dtype,
                    **self._options,
                )
            return self._searches[terms].run(positions, self.function).action
        observation = positions.planes(self._dtype)
        answer = self.function(observation, mask_of(observation))
        if isinstance(answer, tuple):
            raise TypeError(f"{self.name} gave a tuple; for logits and values, give simulations")
        actions = np.asarray(answer)
        if actions.shape != (len(positions),) or actions.dtype.kind not in "iu":
            raise ValueError(
                f"{self.name} must give an integer for each of {len(positions)} games,"
                f" not {actions.dtype} of shape {actions.shape}"
            )
        return actions.astype(np.int64)

    def __getstate__(self) -> tuple[int, Any, dict[str, Any]]:
        """The format, and the arguments. A copy begins its searches anew."""
        keywords = {"simulations": self._simulations, "name": self.name, "dtype": self._dtype}
        return _FORMAT, self.function, {**keywords, "batch": self.batch, **self._options}

    def __setstate__(self, state: tuple[int, Any, dict[str, Any]]) -> None:
        if state[0] != _FORMAT:
            raise ValueError(f"this pickle has format {state[0]}, which needs a later xreversi")
        Policy.__init__(self, state[1], **state[2])

    def __repr__(self) -> str:
        return f"<Policy {self.name!r}>"


def mask_of(observation: NDArray[Any]) -> NDArray[np.bool_]:
    """The legal squares of each game, and the pass where it has none."""
    legal = observation[:, 2].reshape(len(observation), -1) != 0
    return np.column_stack([legal, ~legal.any(axis=1)])


def serve(player: Any, protocol: Literal["gtp", "nboard"] = "gtp") -> None:
    """Makes this process an engine on standard input and output, until the other program quits.

    The player is whatever `match` takes. Meanwhile `print` goes to standard error, where it cannot
    be taken for an answer, and Ctrl-C ends the process.
    """
    sys.stdout.flush()
    with contextlib.redirect_stdout(sys.stderr), contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
            stack.callback(signal.signal, signal.SIGINT, handler)
        _serve(player, protocol)
