"""What the supervisor asks of a worker.

A *step* is one top-level statement, or one check. The worker names each step before it starts it.
If the step ends the worker, the next worker is told so, runs the notebook again and leaves it out.
"""

from typing import Any, NamedTuple

from tttlib.grading.results import Result


class Job(NamedTuple):
    """One notebook or script to run."""

    folder: str  # where it lies, in the scratch copy of the learner's files
    cells: list[str]
    exercises: list[str]
    known: dict[str, Result]  # by step: the checks made so far, and the steps that ended a worker

    def to_json(self) -> dict[str, Any]:
        known = {step: result.to_json() for step, result in self.known.items()}
        return self._asdict() | {"known": known}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Job":
        known = {step: Result.from_json(result) for step, result in fields["known"].items()}
        return cls(**fields)._replace(known=known)


def statement_step(cell: int, number: int) -> str:
    return f"{cell}.{number}"


def check_step(exercise: str, cell: int, number: int) -> str:
    return f"{exercise}@{cell}.{number}"


def exercise_of(step: str) -> str:
    """Empty for a statement."""
    return step.rpartition("@")[0]


def cell_of(step: str) -> int:
    return int(step.rpartition("@")[2].partition(".")[0])
