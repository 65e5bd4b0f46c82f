"""A learner, and what grading finds for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from tttlib.checker.verdict import Verdict
from tttlib.grading.submissions import File


class Grade(StrEnum):
    """An exercise's status, as grades.csv spells it. The first four are a check's."""

    PASSED = "passed"
    FAILED = "failed"
    NOT_ATTEMPTED = "not attempted"
    UNCHECKED = "could not be checked"
    MISSING = "missing"
    SYNTAX_ERROR = "syntax error"
    RAISED = "error in its definition"
    TIMED_OUT = "timed out"
    OUT_OF_MEMORY = "out of memory"
    CRASHED = "crashed"
    UNREADABLE = "unreadable file"
    DISAGREE = "two candidate files disagree"


NO_ATTEMPT = (Grade.MISSING, Grade.NOT_ATTEMPTED)


class Result(NamedTuple):
    status: Grade
    sentences: Sequence[str] = ()
    verdict: Verdict | None = None  # if the check ran
    source: str = ""  # the learner's code that was graded
    tasks: Any = None  # for a quiz
    problem: str = ""  # of an unreadable file

    @property
    def label(self) -> str:
        return f"{self.status}: {self.problem}" if self.problem else self.status

    @property
    def why(self) -> str:
        """Its label, and the reason in brief."""
        facts = [] if self.verdict is None else [self.verdict.fact]
        return " ".join([f"{self.label}.", *(self.sentences or facts)])

    @property
    def passed(self) -> bool:
        return self.status == Grade.PASSED

    @property
    def earns_points(self) -> bool:
        return self.passed or self.is_credited

    @property
    def is_credited(self) -> bool:
        """True if only its helper is wrong."""
        if self.verdict is None:
            return False
        return self.status == Grade.FAILED and self.verdict.earns_points

    @property
    def kind(self) -> str:
        if self.status in (Grade.PASSED, Grade.FAILED, *NO_ATTEMPT):
            return "credited" if self.is_credited else self.status
        return "trouble"

    @property
    def is_work(self) -> bool:
        return self.status not in (*NO_ATTEMPT, Grade.UNREADABLE)

    @property
    def is_in_doubt(self) -> bool:
        return self.status in (Grade.UNREADABLE, Grade.DISAGREE, Grade.UNCHECKED)


@dataclass
class Learner:
    name: str
    files: list[File] = field(default_factory=list)
    id: str = ""  # on the learning platform
    late: bool = False
    platform: str = ""  # the name of a download format, such as "Canvas" or "Moodle"
    notes: list[str] = field(default_factory=list)
    results: dict[str, Result] = field(default_factory=dict)  # by exercise
    lessons: set[str] = field(default_factory=set)  # of which they handed in a file
    write_up: str = ""  # what they wrote in lesson 11's text cells
    added: dict[str, Decimal] = field(default_factory=dict)  # marks from paper, by task
    record: bytes = b""

    @property
    def passed(self) -> list[str]:
        return [name for name, result in self.results.items() if result.passed]
