"""`status`: how far a lesson's exercises have come, and how to hand them in."""

import inspect
from dataclasses import dataclass
from enum import Enum
from typing import Any

from tttlib.checker.course import current, known_exercises
from tttlib.checker.examination import examine
from tttlib.checker.exercise import Exercise
from tttlib.checker.verdict import COLOURS, Status
from tttlib.drawing.markup import panel, paragraphs, to_html
from tttlib.drawing.progress import Progress
from tttlib.learner_code.inspection import is_from_a_library, is_stub

RUN_ABOVE = "Choose Run > Run All Above Selected Cell, and then run this cell again."
HANDING_IN = (
    "To save, press Ctrl+S (on a Mac, Cmd+S). To hand in, save, choose File > Download, and give "
    "your teacher that `.ipynb` file."
)


class Standing(Enum):
    PASSES = "passes"
    FAILS = "does not pass yet. Its check says why"
    UNWRITTEN = "is not written yet, or its cell has not run since you wrote it"
    UNKNOWN = "is not known to Python: its cell has not run, or stopped with an error"
    BORROWED = "takes its answer from `tttlib`, and is not your own"
    UNCHECKED = "could not be checked: its check has a fault of its own"
    OUTDATED = "is the earlier code, because the last run of its cell failed"


def status() -> "LessonStatus":
    """Check this lesson's exercises as they are now, and say what is left."""
    names = inspect.stack(0)[1].frame.f_globals
    lessons, known = current().lessons, known_exercises()
    lesson = _lesson_of(names, lessons)
    exercises = [known[name] for name in lessons.get(lesson, [])]
    standings = {}
    with Progress("Checking this lesson") as progress:
        for done, exercise in enumerate(exercises):
            progress.update(done, len(exercises))
            standing = _standing(exercise, names.get(exercise.name))
            is_left_out = standing in (Standing.UNWRITTEN, Standing.UNKNOWN)
            if exercise.points or not is_left_out:  # practice counts once it is begun
                standings[exercise.name] = standing
    return LessonStatus(int(lesson[:2]) if lesson else None, standings)


def _lesson_of(names: dict[str, Any], lessons: dict[str, list[str]]) -> str:
    """A notebook may also hold pasted functions of other lessons, so the fullest one counts."""

    def share_defined(lesson: str) -> float:
        functions = [names.get(name) for name in lessons[lesson]]
        own = [each for each in functions if callable(each) and not is_from_a_library(each)]
        return len(own) / len(functions) if own else 0

    lesson = max(reversed(lessons), key=share_defined)
    return lesson if share_defined(lesson) else ""


def _standing(exercise: Exercise, function: Any) -> Standing:
    if not callable(function):
        return Standing.UNKNOWN if function is None else Standing.FAILS
    if is_stub(function):
        return Standing.UNWRITTEN
    verdict = examine(function, exercise, explains=False)
    if verdict.status is Status.UNCHECKED:
        return Standing.UNCHECKED
    special = {"borrowed": Standing.BORROWED, "cell_failed": Standing.OUTDATED}
    return Standing.PASSES if verdict else special.get(verdict.mistake or "", Standing.FAILS)


@dataclass(frozen=True, repr=False)
class LessonStatus:
    _lesson: int | None
    _standings: dict[str, Standing]

    def _left(self) -> int:
        return sum(each is not Standing.PASSES for each in self._standings.values())

    def _headline(self) -> str:
        if self._lesson is None:
            return "Python knows none of this lesson's functions yet."
        count = len(self._standings)
        passed = "exercise passes" if count == 1 else "exercises pass"
        return f"Lesson {self._lesson}: {count - self._left()} of {count} {passed}."

    def _rows(self) -> list[str]:
        return [f"`{name}` {standing.value}." for name, standing in self._standings.items()]

    def _advice(self) -> list[str]:
        needs_running = self._lesson is None or Standing.UNKNOWN in self._standings.values()
        return [RUN_ABOVE, HANDING_IN] if needs_running else [HANDING_IN]

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *self._rows(), *self._advice()])

    def _repr_html_(self) -> str:
        items = ""
        for row, standing in zip(self._rows(), self._standings.values(), strict=True):
            marker = "✓" if standing is Standing.PASSES else "○"
            items += f"<li style=\"list-style-type:'{marker}  '\">{to_html(row)}</li>"
        is_done = self._lesson is not None and not self._left()
        return panel(
            f'<b>{to_html(self._headline())}</b><ul style="margin:.4em 0 .6em">{items}</ul>'
            + paragraphs(*self._advice()),
            COLOURS[Status.PASSED if is_done else Status.FAILED],
        )
