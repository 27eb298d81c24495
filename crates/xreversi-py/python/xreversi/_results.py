"""What the native calls return. The native module gives the fields in this order."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._native import Game

Color = Literal["black", "white"]


class Step(NamedTuple):
    """The games of an `Environment`, a row for each."""

    observation: NDArray[Any]
    """(games, 3, size, size): the mover's discs, the opponent's, and the legal squares."""
    mask: NDArray[np.bool_]
    """(games, actions): the legal actions."""
    reward: NDArray[np.float32]
    """(games,): 1 or -1 if the side that just moved has won or lost, or else 0."""
    done: NDArray[np.bool_]
    """(games,): whether the game ended. After a restart, the row shows the next game."""


@dataclass(frozen=True, eq=False)
class Targets:
    """What a `TreeSearch` has found, a row for each root."""

    action: NDArray[np.int64]
    """(games,): the action to play."""
    policy: NDArray[np.float32]
    """(games, actions): the improved policy, to train on."""
    value: NDArray[np.float32]
    """(games,): the root's value for the side to move."""
    visits: NDArray[np.uint32]
    """(games, actions): the simulations through each action."""


@dataclass(frozen=True, eq=False)
class Trace:
    """Each game of a `replay` after each placement. An array that was not asked for is None.

    A trace is zero from a game's end, or from its first illegal action.
    """

    boards: NDArray[np.int8]
    """(games, plies, size, size): 1 for a black disc, and -1 for a white one."""
    legal: NDArray[np.bool_]
    """(games, plies, size, size): the squares of whoever places next, after any forced pass."""
    flips: NDArray[np.bool_]
    """(games, plies, size, size): the discs that the placement flipped."""
    black_to_move: NDArray[np.bool_]
    """(games, plies): whether black places next. Once the game is over, nobody does."""
    first_illegal: NDArray[np.int32]
    """(games,): the ply of the first illegal action, from 0, or -1. It is always there."""


@dataclass(frozen=True, eq=False)
class Labels:
    """What `evaluate` or `solve` has found, a row for each position."""

    score: NDArray[np.float32]
    """(positions,): the expected final lead of the side to move, in discs."""
    action: NDArray[np.int64]
    """(positions,): the best action, which may be the pass. A finished game has -1."""
    exact: NDArray[np.bool_]
    """(positions,): whether the score is proven."""
    scores: NDArray[np.float32] | None
    """(positions, actions), with `all_moves`: the score of each action. An illegal one has NaN."""


@dataclass(frozen=True)
class Totals:
    """The outcomes of `playouts`, and the discs placed in them."""

    games: int
    black_wins: int
    white_wins: int
    draws: int
    placements: int


@dataclass(frozen=True)
class Verdict:
    """The result that a record states."""

    winner: Color | None
    margin: float | None
    ending: str


@dataclass(frozen=True)
class Choice:
    """A player's move, and whatever it knows about it."""

    move: str
    action: int
    score: float | None
    """For the side to move."""
    measure: Literal["discs", "flips", "rating", "win-chance"]
    """What the score counts."""
    exact: bool
    """Whether the score is proven."""
    depth: int
    line: list[str]
    """The expected moves, this one first."""
    nodes: int


@dataclass(frozen=True)
class Solution:
    """What `solve` has proven, for the side to move, with the empty squares to the winner."""

    score: int | None
    """None unless the bounds have met."""
    result: Literal["win", "draw", "loss"] | None
    at_least: int
    at_most: int
    estimate: float | None
    """The score, or else the best guess."""
    move: str | None
    line: list[str]
    nodes: int


@dataclass(frozen=True)
class MoveReview:
    """One move of a `Review`. The scores are for the side that played it."""

    ply: int
    """The discs that had been placed, with this one."""
    color: Color
    played: str
    best: str
    score: float | None
    """That of the best move."""
    played_score: float
    loss: float
    exact: bool
    mistake: bool
    """Whether it lost a sixteenth of the board."""
    turning_point: bool
    """Whether it gave away a win or a draw."""
    reason: str | None
    """Why a mistake is one, such as "gives_corner" or "mobility", if the engine's lines show that."""
    explanation: str | None
    """The same in plain English."""
    refutation: list[str]
    """The best play after a mistake."""


@dataclass(frozen=True)
class Review:
    """A judgement of every move of a game. A notebook draws it as a graph of the score."""

    moves: list[MoveReview] = field(repr=False)
    worst_move: MoveReview | None
    total_loss: dict[Color, float]
    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Standing:
    """The result of a `match`, for its first player."""

    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    """Its share of the points, from 0 to 1."""
    elo: float
    elo_interval: tuple[float, float]
    """At 95%."""
    distinct_games: int
    repeated_pairs: int
    """The Elo and SPRT take a repeated pair of games once."""
    llr: float | None
    verdict: Literal["H0", "H1"] | None
    """What SPRT has accepted."""
    seed: int
    """It plays the same match again."""


@dataclass(frozen=True)
class MatchGame:
    """One game of a `match`."""

    game: Game
    first_color: Color
    winner: Color | None
    forfeit: str | None
    """Why the loser forfeited."""


@dataclass(frozen=True)
class Rating:
    """How strong a player seems, in Elo."""

    elo: float
    elo_interval: tuple[float, float]
    """At 95%."""
    games: int
    score: float
    """Its share of the points, from 0 to 1."""


@dataclass(frozen=True)
class Crosstable:
    """The result of a `tournament`."""

    ratings: dict[Any, Rating]
    """By name, the strongest first. They average 0."""
    standings: dict[tuple[Any, Any], Standing] = field(repr=False)
    """For each two names, in the order of the players, how the first did."""
    seed: int
    """It plays the same tournament again."""


@dataclass(frozen=True)
class MoveStats:
    """How often a move was played, and how those games ended."""

    move: str
    games: int
    black_wins: int
    white_wins: int
    draws: int
    score: float | None
    """The mover's share of the points, if any game has a result."""


class Svg(str):
    """An SVG document, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)
