from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, Protocol, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Self

from ._results import (
    Choice,
    Color,
    Labels,
    MatchGame,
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
    "Environment",
    "Game",
    "Games",
    "IllegalMoveError",
    "Player",
    "PlayerError",
    "Position",
    "Positions",
    "Reader",
    "Record",
    "RecordError",
    "TreeSearch",
    "__version__",
    "_image_actions",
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

_Move: TypeAlias = str | SupportsIndex
_Handicap: TypeAlias = tuple[str, int] | None
_Start: TypeAlias = Game | Position
_Path: TypeAlias = str | PathLike[str]
_Many: TypeAlias = Positions | Environment | _Start | Iterable[_Start]
_Rows: TypeAlias = slice | Sequence[int] | NDArray[Any]
_Progress: TypeAlias = Callable[[float], object] | None
_Leaves: TypeAlias = tuple[NDArray[Any], NDArray[np.bool_]]

class _Chooser(Protocol):
    def choose(self, game: Game, /) -> _Move | Choice: ...

_Entrant: TypeAlias = str | _Chooser | Callable[[Game], _Move | Choice]

__version__: str

class IllegalMoveError(ValueError): ...
class RecordError(ValueError): ...
class PlayerError(RuntimeError): ...

@final
class Position:
    def __new__(cls, text: str | None = None, *, size: int | None = None) -> Self: ...
    @staticmethod
    def from_bytes(data: bytes) -> Position: ...
    @property
    def size(self) -> int: ...
    @property
    def to_move(self) -> Color: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def legal_moves(self) -> list[str]: ...
    @property
    def legal_actions(self) -> list[int]: ...
    def after(self, move: _Move) -> Position: ...
    def flips(self, square: _Move) -> list[str]: ...
    def disc_at(self, square: _Move) -> Color | None: ...
    def count(self, color: str) -> int: ...
    def frontier(self, color: str) -> list[str]: ...
    def stable_discs(self, color: str) -> list[str]: ...
    def score(self) -> int: ...
    def planes(self, dtype: DTypeLike | None = None) -> NDArray[Any]: ...
    def transformed(self, symmetry: int) -> Position: ...
    def canonical(self) -> tuple[Position, Symmetry]: ...
    def stable_hash(self) -> int: ...
    def to_bytes(self) -> bytes: ...
    def diagram(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Game:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        size: int = 8,
        *,
        opening: str = "modern",
        seed: int | None = None,
        handicap: _Handicap = None,
    ) -> Self: ...
    @staticmethod
    def from_position(position: Position, *, handicap: _Handicap = None) -> Game: ...
    @staticmethod
    def from_transcript(text: str, size: int = 8, *, handicap: _Handicap = None) -> Game: ...
    @property
    def size(self) -> int: ...
    @property
    def handicap(self) -> tuple[Color, int] | None: ...
    @property
    def start(self) -> Position: ...
    @property
    def position(self) -> Position: ...
    @property
    def moves(self) -> list[str]: ...
    @property
    def dealt(self) -> int: ...
    @dealt.setter
    def dealt(self, dealt: int) -> None: ...
    @property
    def legal_moves(self) -> list[str]: ...
    @property
    def to_move(self) -> Color | None: ...
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> Color | None: ...
    def play(self, move: _Move) -> None: ...
    def undo(self) -> str | None: ...
    def redo(self) -> str | None: ...
    def history(self) -> list[tuple[Position, str]]: ...
    def transcript(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...

def action_of(move: _Move, size: int = 8) -> int: ...
def move_of(action: SupportsIndex, size: int = 8) -> str: ...
def _image_actions(number: int, size: int) -> list[int]: ...
def perft(position: _Start, depth: int, *, threads: int | None = None) -> int: ...
def playouts(
    position: _Start, games: int, *, seed: int | None = None, threads: int | None = None
) -> Totals: ...

@final
class Record:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    game: Game
    black: str | None
    white: str | None
    event: str | None
    place: str | None
    date: str | None
    def __new__(
        cls,
        game: Game,
        *,
        black: str | None = None,
        white: str | None = None,
        event: str | None = None,
        place: str | None = None,
        date: str | None = None,
    ) -> Self: ...
    @property
    def result(self) -> Verdict | None: ...
    def to_sgf(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Reader:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Record: ...

def read(path: _Path, *, size: int = 8) -> Reader: ...
def parse(text: str, *, size: int = 8) -> list[Record]: ...
def write(
    path: _Path,
    records: Record | _Start | Iterable[Record | _Start],
    *,
    format: str | None = None,
    force: bool = False,
) -> int: ...

@final
class Player:
    def __new__(cls, name: str, seed: int | None = None, *, threads: int = 1) -> Self: ...
    @property
    def name(self) -> str: ...
    @property
    def seed(self) -> int: ...
    def choose(
        self,
        game: _Start,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> Choice: ...
    def rank(
        self,
        game: _Start,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> list[Choice]: ...
    def actions(self, environment: Environment) -> NDArray[np.int64]: ...

@final
class Positions:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, positions: _Many, size: int | None = None) -> Self: ...
    @staticmethod
    def from_bitboards(
        mover: ArrayLike,
        opponent: ArrayLike,
        size: int = 8,
        *,
        black_to_move: ArrayLike | None = None,
    ) -> Positions: ...
    @staticmethod
    def from_planes(planes: ArrayLike, *, black_to_move: ArrayLike | None = None) -> Positions: ...
    @property
    def size(self) -> int: ...
    @property
    def black_to_move(self) -> NDArray[np.bool_]: ...
    def bitboards(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]: ...
    def planes(self, dtype: DTypeLike | None = None) -> NDArray[Any]: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Position]: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any], /) -> Position: ...
    @overload
    def __getitem__(self, key: _Rows, /) -> Positions: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Games:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        actions: ArrayLike | list[Game],
        size: int | None = None,
        *,
        starts: _Many | None = None,
    ) -> Self: ...
    @staticmethod
    def read(*paths: _Path | Iterable[_Path], size: int = 8) -> Games: ...
    @property
    def size(self) -> int: ...
    @property
    def actions(self) -> NDArray[np.int16]: ...
    @property
    def lengths(self) -> NDArray[np.int32]: ...
    @property
    def scores(self) -> NDArray[np.int32]: ...
    @property
    def first_illegal(self) -> NDArray[np.int32]: ...
    @property
    def is_over(self) -> NDArray[np.bool_]: ...
    @property
    def starts(self) -> Positions: ...
    def positions(self, ply: int | None = None) -> Positions: ...
    def unique(self) -> Games: ...
    def replay(self, *names: str, progress: _Progress = None) -> Trace: ...
    def columns(self) -> dict[str, Any]: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Game]: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any], /) -> Game: ...
    @overload
    def __getitem__(self, key: _Rows, /) -> Games: ...
    def __eq__(self, other: object, /) -> bool: ...

def random_games(
    games: int,
    size: int | None = None,
    *,
    opening: str = "modern",
    starts: _Many | None = None,
    seed: int | None = None,
    threads: int = 1,
    progress: _Progress = None,
) -> Games: ...
def evaluate(
    positions: _Many,
    depth: int = 4,
    *,
    all_moves: bool = False,
    nodes: int | None = None,
    handicap: _Handicap = None,
    threads: int = 1,
    progress: _Progress = None,
) -> Labels: ...
@overload
def solve(
    position: _Start,
    *,
    wld: bool = False,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    table_megabytes: int = 64,
) -> Solution: ...
@overload
def solve(
    position: Positions | Environment | Sequence[_Start],
    *,
    nodes: int | None = None,
    threads: int | None = None,
    table_megabytes: int = 64,
    all_moves: bool = False,
    handicap: _Handicap = None,
    progress: _Progress = None,
) -> Labels: ...
def review(
    game: Game,
    *,
    player: str = "search",
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int | None = None,
) -> Review: ...
def match(
    first: _Entrant,
    second: _Entrant,
    games: int = 100,
    *,
    size: int | None = None,
    start: _Start | Iterable[_Start] | None = None,
    random_moves: int | None = None,
    balanced: bool = False,
    sprt: tuple[float, float] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    on_game: Callable[[MatchGame], object] | None = None,
) -> Standing: ...

@final
class Environment:
    def __new__(
        cls,
        size: int = 8,
        games: int | None = None,
        *,
        opening: str = "modern",
        seed: int | None = None,
        starts: _Start | Iterable[_Start] | None = None,
        handicap: _Handicap = None,
        restarts: bool = True,
        threads: int = 1,
        dtype: DTypeLike | None = None,
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def handicap(self) -> tuple[Color, int] | None: ...
    @property
    def black_to_move(self) -> NDArray[np.bool_]: ...
    def reset(self, *, out: Step | None = None) -> Step: ...
    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step: ...
    def observe(self, *, out: Step | None = None) -> Step: ...
    def position(self, index: SupportsIndex) -> Position: ...
    def last_position(self, index: SupportsIndex) -> Position | None: ...
    def _place(self, index: SupportsIndex, position: Position) -> None: ...
    def __len__(self) -> int: ...

@final
class TreeSearch:
    def __new__(
        cls,
        size: int = 8,
        simulations: int = 64,
        *,
        algorithm: Literal["puct", "gumbel"] = "puct",
        exploration: float = 1.25,
        considered: int = 16,
        root_noise: tuple[float, float] | None = None,
        temperature: float = 0.0,
        temperature_until: int | None = None,
        reuse: bool = False,
        megabytes: int = 1024,
        handicap: _Handicap = None,
        seed: int | None = None,
        dtype: DTypeLike | None = None,
    ) -> Self: ...
    def run(
        self,
        roots: Environment | _Start | Iterable[_Start],
        evaluate: Callable[[NDArray[Any], NDArray[np.bool_]], Sequence[ArrayLike]],
    ) -> Targets: ...
    def start(self, roots: Environment | _Start | Iterable[_Start]) -> None: ...
    @property
    def is_done(self) -> bool: ...
    def observe(self, *, out: _Leaves | None = None) -> _Leaves: ...
    def leaves(self) -> list[Position]: ...
    def back_up(self, logits: ArrayLike, values: ArrayLike) -> None: ...
    def targets(self) -> Targets: ...
