"""Writes the results: the tables, the class's report, and a feedback page for each learner."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tttlib.checker.course import current
from tttlib.drawing.markup import paragraphs
from tttlib.grading.gradebook import Filled, fill_in, moodle_feedback
from tttlib.grading.gradebook_formats import Gradebook
from tttlib.grading.marks import Scheme
from tttlib.grading.patterns import common_mistakes, identical_code
from tttlib.grading.results import Grade, Learner
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.spreadsheets import as_text, csv_bytes, number_text
from tttlib.grading.struggles import struggles, surprises
from tttlib.grading.submissions import scratch_path

GRADES, GRADEBOOK, MOODLE_FEEDBACK = "grades.csv", "gradebook.csv", "moodle_feedback.zip"


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tttlib.grading"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["number"] = number_text
# Only these two may put HTML on a page. Both escape the text that they are given.
TEMPLATES.filters["verdict"] = lambda verdict: Markup(verdict._repr_html_())
TEMPLATES.filters["paragraphs"] = lambda texts: Markup(paragraphs(*texts))


def write_reports(
    everyone: list[Learner],
    scheme: Scheme,
    out: Path,
    book: Gradebook | None = None,
    doubt: str = "",
    strays: Sequence[str] = (),
) -> list[str]:
    """Returns what to tell the teacher at once. With a `doubt`, there is nothing to import."""
    folder = ResultsFolder(out)
    if doubt:
        folder.warnings.append(doubt)
    if strays:
        folder.warnings.append(f"Not graded, and taken as nobody's: {', '.join(strays)}.")
    exercises = list(scheme.worth)
    counted = {
        lesson: [name for name in names if name in exercises]
        for lesson, names in current().lessons.items()
    }
    lessons = {name: names for name, names in counted.items() if names}
    course = {"lessons": lessons, "exercises": exercises, "scheme": scheme}
    feedback = {each.name: render("feedback.html", course, learner=each) for each in everyone}
    pages = {
        folder.add(f"feedback/{name}.html", feedback[learner.name]): learner
        for name, learner in _by_file_name(everyone).items()
    }
    folder.add(GRADES, _grades_table(everyone, scheme))
    filled = fill_in(book, everyone, scheme) if book and not doubt else None
    if filled:
        news = _add_imports(folder, filled, feedback)
    else:
        doubts = {each.name: "; ".join(scheme.doubts(each)) for each in everyone}
        news = [f"No mark for {name}: {why}." for name, why in doubts.items() if why]
    patterns = GRADEBOOK, MOODLE_FEEDBACK, "feedback/*.html", "* (*).*"
    if old := [name for pattern in patterns for name in folder.left_over(pattern)]:
        folder.warnings.append(f"Not from this run, and left as it was: {', '.join(old)}.")
    report = render(
        "report.html",
        course,
        pages=pages,
        filled=filled,
        warnings=folder.warnings,
        troubles={page: said for page in pages if (said := _troubles(pages[page], exercises))},
        passes=Counter(name for learner in everyone for name in learner.passed),
        mistakes=common_mistakes(everyone, exercises),
        identical=identical_code(everyone, exercises),
        struggles=struggles(everyone, exercises),
        surprises=surprises(everyone),
    )
    page = out / folder.add("report.html", report)
    folder.save()
    return [*news, *folder.warnings, f"Graded {len(everyone)} learners. Open {page}"]


def say(line: str) -> None:
    """A learner's name must not steer the terminal."""
    print(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "?", line))


def _grades_table(everyone: list[Learner], scheme: Scheme) -> bytes:
    rows = [["learner", *everyone[0].results, "total", "points", "id", "late"]]
    rows[0] += map(as_text, scheme.added)
    for each in everyone:
        statuses = [result.label for result in each.results.values()]
        points = "" if scheme.doubts(each) else number_text(scheme.points(each))
        cells = [each.name, *statuses, str(len(each.passed)), points, each.id]
        rows.append([*map(as_text, cells), "yes" if each.late else ""])
        rows[-1] += [str(each.added.get(task, "")) for task in scheme.added]
    return csv_bytes(rows)


def render(template: str, shared: dict[str, Any], **values: Any) -> bytes:
    return TEMPLATES.get_template(template).render(shared | values).encode(errors="replace")


def _add_imports(folder: ResultsFolder, filled: Filled, feedback: dict[str, bytes]) -> list[str]:
    folder.warnings += filled.warnings
    news = [f"Marks in the gradebook: {filled.count}. Rows with no work: {len(filled.absent)}."]
    news += [filled.scale, *(f"No mark written for {each}" for each in filled.unplaced)]
    state = "Written, without those marks" if filled.unplaced else "Ready to import"
    if filled.count:
        news.append(f"{state}: {folder.path / folder.add(GRADEBOOK, filled.content)}")
    if filled.moodle_folders:
        archive = folder.add(MOODLE_FEEDBACK, moodle_feedback(feedback, filled))
        news.append(f"Upload that first, or Moodle skips its marks. Then: {folder.path / archive}")
    return news


def _troubles(learner: Learner, exercises: list[str]) -> list[str]:
    """The notes on a learner's files, and the exercises whose check could not run."""
    by_status: dict[str, list[str]] = {}
    for name in exercises:
        result = learner.results[name]
        # An unreadable file has a note of its own.
        if result.kind == "trouble" and result.status != Grade.UNREADABLE:
            by_status.setdefault(result.status, []).append(name)
    return learner.notes + [f"{', '.join(names)}: {status}." for status, names in by_status.items()]


def _by_file_name(everyone: list[Learner]) -> dict[str, Learner]:
    """Each learner, under a file name that is safe and distinct on every system."""
    pages: dict[str, Learner] = {}
    taken: set[str] = set()
    for learner in everyone:
        name = re.sub(r"[^\w-]+", "_", learner.name).strip("_-")[:50] or "learner"
        name = scratch_path((name,))
        while name.casefold() in taken:
            name += f"_{len(taken) + 1}"
        taken.add(name.casefold())
        pages[name] = learner
    return pages
