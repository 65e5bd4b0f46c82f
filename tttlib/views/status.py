"""`status`: how far a lesson's exercises have come, and how to hand them in."""

import inspect
from enum import Enum
from pathlib import Path

from tttlib.checker.course import current, known_exercises
from tttlib.checker.examination import examine
from tttlib.checker.exercise import Exercise
from tttlib.checker.learner_record import add_a_verdict
from tttlib.checker.verdict import COLOURS, Status
from tttlib.drawing.markup import Message, panel, paragraphs, to_html
from tttlib.drawing.progress import Progress
from tttlib.learner_code.inspection import is_from_a_library, is_stub

RUN_ABOVE = "Choose Run > Run All Above Selected Cell, and then run this cell again."
KNOWS_NONE = "Python knows none of this lesson's functions yet."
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


def status() -> Message:
    """Check this lesson's exercises as they are now, and say what is left."""
    names = inspect.stack(0)[1].frame.f_globals
    lessons, known = current().lessons, known_exercises()
    notebook = Path(str(names.get("__session__", ""))).stem  # not every kernel is told its file
    if lessons.get(notebook) == []:
        return _message(f"Lesson {int(notebook[:2])} has no exercises.", {}, Status.PASSED)
    lesson = _lesson_of(names, lessons)
    if not lesson:
        might_have_none = notebook not in lessons and [] in lessons.values()
        advice = f"If this lesson has exercises: {RUN_ABOVE}" if might_have_none else RUN_ABOVE
        return _message(KNOWS_NONE, {}, Status.FAILED, advice)
    exercises = [known[name] for name in lessons[lesson]]
    standings = {}
    with Progress("Checking this lesson") as progress:
        for done, exercise in enumerate(exercises):
            progress.update(done, len(exercises))
            standing = _standing(exercise, names.get(exercise.name))
            is_left_out = standing in (Standing.UNWRITTEN, Standing.UNKNOWN)
            if exercise.points or not is_left_out:  # practice counts once it is begun
                standings[exercise.name] = standing
    passing, count = list(standings.values()).count(Standing.PASSES), len(standings)
    verb = "exercise passes" if count == 1 else "exercises pass"
    headline = f"Lesson {int(lesson[:2])}: {passing} of {count} {verb}."
    advice = RUN_ABOVE if Standing.UNKNOWN in standings.values() else ""
    return _message(
        headline, standings, Status.PASSED if passing == count else Status.FAILED, advice
    )


def _lesson_of(names: dict[str, object], lessons: dict[str, list[str]]) -> str:
    """A notebook may also hold pasted functions of other lessons, so the fullest one counts."""

    def share_defined(lesson: str) -> float:
        functions = [names.get(name) for name in lessons[lesson]]
        own = [each for each in functions if callable(each) and not is_from_a_library(each)]
        return len(own) / len(functions) if own else 0

    lesson = max(reversed(lessons), key=share_defined)
    return lesson if share_defined(lesson) else ""


def _standing(exercise: Exercise, function: object) -> Standing:
    if not callable(function):
        return Standing.UNKNOWN if function is None else Standing.FAILS
    verdict = examine(function, exercise, explains=False)
    add_a_verdict(exercise.name, function, verdict)
    if is_stub(function):
        return Standing.UNWRITTEN
    if verdict.status is Status.UNCHECKED:
        return Standing.UNCHECKED
    special = {"borrowed": Standing.BORROWED, "cell_failed": Standing.OUTDATED}
    return Standing.PASSES if verdict else special.get(verdict.mistake or "", Standing.FAILS)


def _message(
    headline: str, standings: dict[str, Standing], look: Status, advice: str = ""
) -> Message:
    rows, items = [], ""
    for name, standing in standings.items():
        rows.append(f"`{name}` {standing.value}.")
        marker = "✓" if standing is Standing.PASSES else "○"
        items += f"<li style=\"list-style-type:'{marker}  '\">{to_html(rows[-1])}</li>"
    html = f'<b>{to_html(headline)}</b><ul style="margin:.4em 0 .6em">{items}</ul>'
    text = "\n".join(filter(None, [headline, *rows, advice, HANDING_IN]))
    return Message(panel(html + paragraphs(advice, HANDING_IN), COLOURS[look]), text)
