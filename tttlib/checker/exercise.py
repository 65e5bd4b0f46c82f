"""What an exercise is made of: cases, a judge of each answer, and a diagnosis."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from numbers import Real
from typing import Any, NamedTuple, Protocol

from tttlib.faults import Fault, brief
from tttlib.notation import board_code
from tttlib.picture import Picture
from tttlib.rules import Board, Move, as_move

EVERY_POSITION = "all 5,478 positions, and on each again with X and O exchanged"
OPEN_POSITIONS = "all 4,520 unfinished positions, for X and for O"
PLAYER_POSITIONS = "all 4,520 positions in which it can be asked to move"


class Case(NamedTuple):
    """One call: the board as a flat string (or "" for none), and the arguments after it."""

    position: str
    args: tuple[Any, ...] = ()
    expected: Any = None
    cols: int = 3
    k: int | None = None

    def board(self) -> Board:
        return [*map(list.copy, rows_of(self.position, self.cols))]


@cache
def rows_of(position: str, cols: int) -> Board:
    """The position as a board that is shared, and must not be changed."""
    return [list(position[start : start + cols]) for start in range(0, len(position), cols)]


@dataclass(slots=True)
class Trial:
    """A case, and what the learner's function did with it. `problem` is empty if it was right."""

    case: Case
    value: Any
    printed: str = ""
    fault: Fault | None = None
    changed_board: Any = None
    problem: str = ""

    @property
    def move(self) -> Move | None:
        return as_move(self.value)

    def but(self, clause: str) -> str:
        return f"returned {brief(self.value)} here, but {clause}."


class Call(Protocol):
    def __call__(self, case: Case, args: Sequence[Any] | None = None) -> Trial:
        """Run the learner's function on the case, or with these arguments, and judge it."""


class Mistake(NamedTuple):
    """A diagnosis. It may pick the trial to show, squares to mark and a further picture."""

    name: str | None
    advice: str = ""
    trial: Trial | None = None
    marked: Sequence[Move] = ()
    picture: Picture | None = None


@dataclass
class Evidence:
    function: Callable[..., Any]
    call: Call
    trials: list[Trial]

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.problem]

    def all_failures(self, test: Callable[[Trial], Any]) -> bool:
        return all(map(test, self.failures))

    def always(self, test: Callable[[Trial], Any]) -> bool:
        """True if the test holds for every trial, right or wrong."""
        return self.all_failures(test) and all(map(test, self.trials))


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: str
    scope: str
    cases: Callable[[], Iterable[Case]]
    # Says what is wrong with one answer, to follow the call in a sentence. Empty if nothing is.
    judge: Callable[[Trial], str | None]
    diagnose: Callable[[Evidence], Mistake | None] = lambda _: None
    # For a case that takes more than one plain call.
    examine: Callable[[Call, Case], Trial] | None = None
    # Runs under the guard in place of the plain call, as drive(function, case).
    drive: Callable[[Callable[..., Any], Case], Any] | None = None
    # For a faster search: a call, and how many calls plain minimax makes for it.
    must_beat: Case | None = None
    # Names the mistake when a case goes wrong only after these earlier ones.
    diagnose_state: Callable[[list[Case], Case], Mistake | None] = lambda *_: None
    remarks: Callable[[Call], list[str]] = lambda _: []
    code: Callable[[str, Case], str] | None = None
    # Adds the scores of the moves, or the like, to a failure.
    explain: Callable[[Evidence, Mistake], Mistake] = lambda _, mistake: mistake
    searches: bool = False
    returns: bool = True
    may_change_board: bool = False
    enough_failures: int = 100_000

    def call_code(self, name: str, case: Case, board: str = "") -> str:
        """The call as a learner would type it."""
        if self.code:
            return self.code(name, case)
        args = [repr(arg).replace("'", '"') for arg in case.args]
        first = [board or board_code(case.board())] if case.position else []
        return f"{name}({', '.join(first + args)})"


def as_number(value: Any) -> float | None:
    if type(value) is int:
        return value
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None


def as_truth(value: Any) -> bool | None:
    """True or False for anything that stands for one. None passes for False."""
    if value is True or value is False or value is None:
        return bool(value)
    if as_number(value) in (0, 1):
        return bool(value)
    return None


def as_squares(value: Any) -> list[Move] | None:
    if not isinstance(value, list | tuple | set):
        return None
    squares = [move for item in value if (move := as_move(item))]
    return sorted(squares) if len(squares) == len(value) else None


def judge_number(trial: Trial) -> str | None:
    if type(trial.value) is int and trial.value == trial.case.expected:
        return None
    number = as_number(trial.value)
    if number is not None and abs(number - trial.case.expected) < 1e-9:
        return None
    return trial.but(f"the right answer is `{Fraction(trial.case.expected).limit_denominator()}`")


def listing(items: Iterable[object], joiner: str = "or") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
