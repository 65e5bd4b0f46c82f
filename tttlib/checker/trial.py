"""The checker's vocabulary: a case is a question, and a trial is the answer that it got."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Any, NamedTuple

from tttlib.drawing.markup import brief
from tttlib.game.rules import Board, Move, as_move
from tttlib.learner_code.faults import Fault


class Case(NamedTuple):
    """One call, and the right answer to it."""

    position: str  # the board in reading order, or "" for none
    args: Any = ()  # a named tuple of the arguments after the board
    expected: Any = None
    cols: int = 3
    k: int | None = None

    def board(self) -> Board:
        return [*map(list.copy, shared_board(self.position, self.cols))]


@cache
def shared_board(position: str, cols: int) -> Board:
    """The position as a board that must not be changed."""
    return [list(position[start : start + cols]) for start in range(0, len(position), cols)]


class Flaw(Enum):
    """A kind of wrong answer. Code compares the members, and never their wording.

    The value follows the call in a sentence. It may name `{value}`, `{expected}`, `{args}`, and
    the facts of its Problem.
    """


class Wrong(Flaw):
    """The flaws that any exercise can have."""

    FAULT = "{fault.what}."
    CHANGED_BOARD = "changed the board that it was given, but has to leave it as it was."
    ANSWER = "returned {value} here, but the right answer is `{right}`."


class Problem:
    def __init__(self, flaw: Flaw, **facts: Any) -> None:
        self.flaw, self.facts = flaw, facts


@dataclass(slots=True)
class Trial:
    """What the learner's function did with a case. `problem` is None if it was right."""

    case: Case
    value: Any = None
    printed: str = ""
    fault: Fault | None = None
    changed_board: Any = None
    problem: Problem | None = None

    @property
    def position(self) -> str:
        return self.case.position

    @property
    def args(self) -> Any:
        return self.case.args

    @property
    def expected(self) -> Any:
        return self.case.expected

    @property
    def move(self) -> Move | None:
        return as_move(self.value)

    @property
    def flaw(self) -> Flaw | None:
        return self.problem.flaw if self.problem else None

    def complaint(self) -> str:
        assert self.problem is not None
        known = {"value": brief(self.value), "expected": self.expected, "args": self.args}
        return str(self.problem.flaw.value.format(**known, fault=self.fault, **self.problem.facts))
