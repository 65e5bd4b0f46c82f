"""What grading finds, and the jobs that a worker is given to find it.

A *step* of a job is one top-level statement, or one check. The worker names each step before it
starts it. If the step ends the worker, the next worker runs the notebook again and leaves it out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tttlib.checker.verdict import Verdict

NO_ATTEMPT = ("missing", "not attempted")


class Result(NamedTuple):
    status: str
    sentences: Sequence[str] = ()
    verdict: Verdict | None = None  # if the check ran
    source: str = ""  # the learner's code that was graded

    @property
    def earns_points(self) -> bool:
        return self.status == "passed" or self.is_credited

    @property
    def is_credited(self) -> bool:
        """True if only its helper is wrong."""
        return self.status == "failed" and self.verdict is not None and self.verdict.earns_points

    @property
    def is_work(self) -> bool:
        return not self.status.startswith((*NO_ATTEMPT, "unreadable file"))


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


class Step(NamedTuple):
    cell: int
    number: int
    exercise: str = ""  # empty for a statement


class Job(NamedTuple):
    """One notebook or script to run."""

    folder: str  # where it lies, in the scratch copy of the learner's files
    cells: list[str]
    exercises: list[str]
    known: dict[Step, Result]  # the checks made so far, and the steps that ended a worker
