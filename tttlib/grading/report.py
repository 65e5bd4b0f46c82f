"""Writes grades.csv, the class's report, and a feedback page for each learner."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from tttlib.checker.verdict import as_html
from tttlib.course.lessons import lesson_exercises
from tttlib.drawing.markup import paragraphs
from tttlib.grading.results import Grades, Result

MISTAKES_SHOWN = 12
RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class Look(NamedTuple):
    symbol: str  # in the class's table
    style: str  # a class in style.css


LOOKS = {
    "passed": Look("✓", "passed"),
    "failed": Look("✗", "failed"),
    "not attempted": Look("–", ""),
    "missing": Look("", ""),
}
TROUBLE = Look("!", "trouble")  # any other status is a reason why the check could not run


class Lesson(NamedTuple):
    number: int
    title: str
    exercises: list[str]


@dataclass
class CommonMistake:
    exercise: str
    name: str
    example: Result
    learners: list[str] = field(default_factory=list)


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tttlib.grading"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["look"] = lambda status: LOOKS.get(status, TROUBLE)
# Only these two may put HTML on a page. Both escape the text that they are given.
TEMPLATES.filters["verdict"] = lambda report: Markup(as_html(report))
TEMPLATES.filters["paragraphs"] = lambda texts: Markup(paragraphs(*texts))


def write_reports(everyone: list[Grades], lessons: list[str], out: Path) -> None:
    _write_csv(out / "grades.csv", everyone)
    shown = _lessons_to_show(everyone, lessons)
    exercises = [name for lesson in shown for name in lesson.exercises]
    pages = _feedback_pages(everyone)
    for page, grades in pages.items():
        path = out / "feedback" / page
        _write_page(path, "feedback.html", grades=grades, lessons=shown, exercises=exercises)
    _write_page(
        out / "report.html",
        "report.html",
        pages=pages,
        lessons=shown,
        exercises=exercises,
        passes=Counter(name for grades in everyone for name in grades.passed),
        mistakes=_common_mistakes(everyone)[:MISTAKES_SHOWN],
    )


def _write_csv(path: Path, everyone: list[Grades]) -> None:
    # The byte-order mark is what makes Excel read the file as UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(["learner", *everyone[0].results, "total"])
        for grades in everyone:
            statuses = [_as_text(result.status) for result in grades.results.values()]
            table.writerow([_as_text(grades.learner), *statuses, grades.total])


def _as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def _write_page(path: Path, template: str, **values: Any) -> None:
    html = TEMPLATES.get_template(template).render(values)
    path.write_text(html, encoding="utf-8", errors="replace")


def _lessons_to_show(everyone: list[Grades], names: list[str]) -> list[Lesson]:
    """A lesson that nobody has handed in would only be a block of empty columns."""
    lessons = []
    for name in names:
        number, _, words = name.partition("_")
        lessons.append(Lesson(int(number), words.replace("_", " "), lesson_exercises()[name]))
    handed_in = {
        exercise
        for grades in everyone
        for exercise, result in grades.results.items()
        if result.status != "missing"
    }
    return [lesson for lesson in lessons if handed_in.intersection(lesson.exercises)] or lessons


def _feedback_pages(everyone: list[Grades]) -> dict[str, Grades]:
    """Each learner's grades, under a file name that is safe and distinct on every system."""
    pages: dict[str, Grades] = {}
    taken: set[str] = set()
    for grades in everyone:
        name = re.sub(r"[^\w-]+", "_", grades.learner).strip("_-")[:50] or "learner"
        while name.casefold() in taken or RESERVED_BY_WINDOWS.fullmatch(name):
            name += f"_{len(taken) + 1}"
        taken.add(name.casefold())
        pages[f"{name}.html"] = grades
    return pages


def _common_mistakes(everyone: list[Grades]) -> list[CommonMistake]:
    """The most common first. A broken helper is counted under the helper's own exercise."""
    mistakes: dict[tuple[str, str, str], CommonMistake] = {}
    for grades in everyone:
        for exercise, result in grades.results.items():
            report = result.report
            if not report or result.status != "failed" or report.mistake == "broken_helper":
                continue
            name = report.mistake or "no common cause found"
            which_line = report.advice if name == "missing_line" else ""
            key = (exercise, name, which_line)
            mistake = mistakes.setdefault(key, CommonMistake(exercise, name, example=result))
            mistake.learners.append(grades.learner)
    return sorted(mistakes.values(), key=lambda mistake: len(mistake.learners), reverse=True)
