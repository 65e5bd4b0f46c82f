"""A case is a question, and a trial is the answer that it got."""

import copy
import marshal
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tttlib.checker.values import has_changed, is_identical
from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import brief
from tttlib.game.rules import Move
from tttlib.learner_code.faults import Fault

Arguments = Any  # a named tuple
FAULT = "{fault.what}."
CHANGED = "changed the `{name}` that it was given, but has to leave it as it was."


class Case(NamedTuple):
    """The arguments of one call, and what the right answer returns, prints and leaves of them."""

    args: Arguments
    value: Any = None
    printed: str = ""
    left: Arguments = None  # None if they stay as they are
    size: int = 0  # in a search, how many moves can follow
    packed: bytes = b""  # the arguments, if they are plain data

    def arguments(self) -> list[Any]:
        """A copy, for one call. `deepcopy` is too slow for a hundred thousand cases."""
        return list(marshal.loads(self.packed) if self.packed else copy.deepcopy(self.args))

    def left_in(self, given: list[Any]) -> Arguments:
        """That copy after the call, or None if it is as it was."""
        if self.packed:
            is_changed = not is_identical(tuple(given), self.args)
        else:
            is_changed = any(map(has_changed, given, self.args))
        return self.args._make(given) if is_changed else None

    def changed_in(self, left: Arguments) -> list[str]:
        """The names of the arguments that are different there."""
        pairs = zip(self.args._fields, left or self.args, self.args, strict=True)
        return [name for name, now, before in pairs if has_changed(now, before)]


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
    earlier: Sequence[Case] = ()  # the calls that have to come first for it to show


class Problem:
    """What is wrong with one answer, and the mistake if this answer alone shows it.

    The flaw follows the call in a sentence. It may name `{value}`, `{expected}`, `{args}` and the
    facts, which are filled in only for the one trial that is shown. After a mild problem, all other
    cases are still tried, because only they show how much harm it does.
    """

    def __init__(
        self,
        flaw: str,
        mistake: Mistake | None = None,
        *,
        marked: Sequence[Move] = (),
        is_mild: bool = False,
        **facts: Any,
    ) -> None:
        self.flaw, self.mistake, self.facts = flaw, mistake, facts
        self.marked, self.is_mild = marked, is_mild

    def __repr__(self) -> str:
        return f"{self.flaw} {self.facts}"


class Objection(BaseException):
    """Raised inside the learner's call by a player or the like that a judge has handed in."""

    def __init__(self, flaw: str, mistake: Mistake | None = None, **facts: Any) -> None:
        self.problem = Problem(flaw, mistake, **facts)


@dataclass(slots=True)
class Trial:
    """What the learner's function did with a case. `problem` is None if it was right."""

    case: Case
    value: Any = None
    printed: str = ""
    left: Arguments = None
    fault: Fault | None = None
    problem: Problem | None = None
    used_up_the_time: bool = False  # then the later cases were not tried

    @property
    def args(self) -> Arguments:
        return self.case.args

    @property
    def expected(self) -> Any:
        return self.case.value

    @property
    def flaw(self) -> str | None:
        return self.problem.flaw if self.problem else None

    @property
    def was_stopped(self) -> bool:
        return self.fault is not None and self.fault.was_stopped

    def complaint(self) -> str:
        assert self.problem is not None
        known = {"value": brief(self.value), "expected": self.expected, "args": self.args}
        return self.problem.flaw.format(**(known | self.problem.facts), fault=self.fault)
