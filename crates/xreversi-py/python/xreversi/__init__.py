"""Fast Reversi on every board size: rules, an engine, environments and tree search.

>>> import xreversi as xr
>>> game, bot = xr.Game(size=6), xr.Player("level:7", seed=1)
>>> while not game.is_over:
...     game.play(bot.choose(game).move)

A move is a name, such as "f5" or "pass", or an action number. A colour is "black" or "white".
"""

from ._native import (
    Environment,
    Game,
    Games,
    IllegalMoveError,
    Player,
    PlayerError,
    Position,
    Positions,
    Reader,
    Record,
    RecordError,
    TreeSearch,
    action_of,
    evaluate,
    match,
    move_of,
    parse,
    perft,
    playouts,
    random_games,
    read,
    review,
    solve,
    write,
)
from ._native import __version__ as __version__
from ._results import (
    Choice,
    Labels,
    MatchGame,
    MoveReview,
    Review,
    Solution,
    Standing,
    Step,
    Targets,
    Totals,
    Trace,
    Verdict,
)
from ._symmetry import Symmetry

__all__ = [
    "Choice",
    "Environment",
    "Game",
    "Games",
    "IllegalMoveError",
    "Labels",
    "MatchGame",
    "MoveReview",
    "Player",
    "PlayerError",
    "Position",
    "Positions",
    "Reader",
    "Record",
    "RecordError",
    "Review",
    "Solution",
    "Standing",
    "Step",
    "Symmetry",
    "Targets",
    "Totals",
    "Trace",
    "TreeSearch",
    "Verdict",
    "action_of",
    "evaluate",
    "match",
    "move_of",
    "parse",
    "perft",
    "playouts",
    "random_games",
    "read",
    "review",
    "solve",
    "write",
]
