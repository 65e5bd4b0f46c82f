"""What grading finds for one exercise and for one learner."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

from tttlib.checker.report import Report

NO_ATTEMPT = ("missing", "not attempted")


class Result(NamedTuple):
    status: str
    sentences: Sequence[str] = ()
    report: Report | None = None  # if the check ran
    source: str = ""  # the learner's code that was graded

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"report": dataclasses.asdict(self.report) if self.report else None}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Result":
        report = Report.from_json(fields["report"]) if fields["report"] else None
        return cls(**fields)._replace(report=report)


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
