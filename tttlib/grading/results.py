"""What grading finds for one exercise and for one learner."""

from collections.abc import Sequence
from typing import NamedTuple

from tttlib.checker.report import Report


class Result(NamedTuple):
    status: str
    sentences: Sequence[str] = ()
    report: Report | None = None  # if the check ran
    source: str = ""  # the learner's code that was graded


class Grades(NamedTuple):
    learner: str
    results: dict[str, Result]
    notes: list[str]
    id: str = ""  # on the learning platform
    late: bool = False
    platform: str = ""  # the name of a download format, such as "Canvas" or "Moodle"
    write_up: str = ""  # what they wrote in lesson 11's text cells

    @property
    def passed(self) -> list[str]:
        return [name for name, result in self.results.items() if result.status == "passed"]

    @property
    def total(self) -> int:
        return len(self.passed)
