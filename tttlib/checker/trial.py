"""The checker's vocabulary: a case is a question, and a trial is the answer that it got."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import brief
from tttlib.game.rules import Board, Move, as_move
from tttlib.learner_code.faults import Fault

FAULT = "{fault.what}."
CHANGED_BOARD = "changed the board that it was given, but has to leave it as it was."


class Case(NamedTuple):
    """One call, and the right answer to it."""

    position: str  # the board in reading order, or "" for none
    args: Any = ()  # a named tuple of the arguments after the board
    expected: Any = None
    cols: int = 3

    def board(self) -> Board:
        return [*map(list.copy, shared_board(self.position, self.cols))]

    def arguments(self) -> Sequence[Any]:
        return (self.board(), *self.args) if self.position else self.args


@cache
def shared_board(position: str, cols: int) -> Board:
    """The position as a board that must not be changed."""
    return [list(position[start : start + cols]) for start in range(0, len(position), cols)]


class Mistake(NamedTuple):
    """A diagnosis. It may pick the trial to show, squares to mark and a further picture.

    The advice says what the trials show, and what the rules are. It never guesses at the code.
    """

    name: str | None
    advice: str = ""
    trial: "Trial | None" = None
    marked: Sequence[Move] = ()
    drawing: Drawing | None = None
    is_vague: bool = False  # then a cause that an edit confirms gives it a better name


class Problem:
    """What is wrong with one answer, and the mistake if this answer alone shows it.

    The flaw follows the call in a sentence. It may name `{value}`, `{expected}`, `{args}` and the
    facts, which are filled in only for the one trial that is shown.
    """

    def __init__(self, flaw: str, mistake: Mistake | None = None, **facts: Any) -> None:
        self.flaw, self.mistake, self.facts = flaw, mistake, facts

    def __repr__(self) -> str:
        return f"{self.flaw} {self.facts}"


@dataclass(slots=True)
class Trial:
    """What the learner's function did with a case. `problem` is None if it was right."""

    case: Case
    value: Any = None
    printed: str = ""
    fault: Fault | None = None
    changed_board: Any = None
    problem: Problem | None = None
    used_up_the_time: bool = False  # then the later cases were not tried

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
    def flaw(self) -> str | None:
        return self.problem.flaw if self.problem else None

    @property
    def was_stopped(self) -> bool:
        return self.fault is not None and self.fault.was_stopped

    def complaint(self) -> str:
        assert self.problem is not None
        known = {"value": brief(self.value), "expected": self.expected, "args": self.args}
        return self.problem.flaw.format(**known | self.problem.facts, fault=self.fault)
