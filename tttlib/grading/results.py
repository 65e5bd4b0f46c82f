"""A learner, and what grading finds for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from tttlib.checker.verdict import Status, Verdict
from tttlib.grading.submissions import File

NO_ATTEMPT = ("missing", "not attempted")
UNREADABLE, DISAGREE = "unreadable file", "two candidate files disagree"
UNCHECKED = Status.UNCHECKED.value


class Result(NamedTuple):
    status: str
    sentences: Sequence[str] = ()
    verdict: Verdict | None = None  # if the check ran
    source: str = ""  # the learner's code that was graded
    tasks: Any = None  # for a quiz

    @property
    def earns_points(self) -> bool:
        return self.status == "passed" or self.is_credited

    @property
    def is_credited(self) -> bool:
        """True if only its helper is wrong."""
        return self.status == "failed" and self.verdict is not None and self.verdict.earns_points

    @property
    def kind(self) -> str:
        if self.status in ("passed", "failed", *NO_ATTEMPT):
            return "credited" if self.is_credited else self.status
        return "trouble"

    @property
    def is_work(self) -> bool:
        return not self.status.startswith((*NO_ATTEMPT, UNREADABLE))

    @property
    def is_in_doubt(self) -> bool:
        return self.status.startswith((UNREADABLE, DISAGREE, UNCHECKED))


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
        return [name for name, result in self.results.items() if result.status == "passed"]
