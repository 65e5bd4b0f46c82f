"""Writes the results: the tables, the class's report, and a feedback page for each learner."""

import hashlib
import itertools
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from tttlib.drawing.markup import paragraphs
from tttlib.exercises.catalogue import LESSONS
from tttlib.grading.gradebook import Filled, fill_in, moodle_feedback
from tttlib.grading.gradebook_formats import Gradebook
from tttlib.grading.marks import Scheme
from tttlib.grading.patterns import common_mistakes, identical_code
from tttlib.grading.results import Learner, Result
from tttlib.grading.spreadsheets import as_text, csv_bytes, number_text

GRADES, GRADEBOOK, MOODLE_FEEDBACK = "grades.csv", "gradebook.csv", "moodle_feedback.zip"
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
CREDITED = Look("(✓)", "credited")
TROUBLE = Look("!", "trouble")  # any other status is a reason why the check could not run


class Lesson(NamedTuple):
    number: int
    title: str
    exercises: list[str]


def _look(result: Result) -> Look:
    return CREDITED if result.is_credited else LOOKS.get(result.status, TROUBLE)


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tttlib.grading"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals["look"] = _look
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
) -> list[str]:
    """Returns what to tell the teacher at once. With a `doubt`, there is nothing to import."""
    folder = ResultsFolder(out, warnings=[doubt] if doubt else [])
    shown, left_out = _lessons_to_show(everyone, scheme)
    exercises = [name for lesson in shown for name in lesson.exercises]
    course = {"lessons": shown, "left_out": left_out, "exercises": exercises, "scheme": scheme}
    pages = _feedback_pages(everyone)
    feedback = {page: _render("feedback.html", course, learner=pages[page]) for page in pages}
    filled = fill_in(book, everyone, scheme) if book and not doubt else None
    archive = moodle_feedback([(pages[page], feedback[page]) for page in pages], filled)

    folder.write(GRADES, _grades_table(everyone, scheme))
    folder.write_feedback(feedback)
    news = _write_imports(folder, filled, None if doubt else archive)
    report = _render(
        "report.html",
        course,
        pages=pages,
        filled=filled,
        warnings=folder.warnings,
        troubles={page: said for page in pages if (said := _troubles(pages[page], exercises))},
        passes=Counter(name for learner in everyone for name in learner.passed),
        mistakes=common_mistakes(everyone, exercises),
        mistakes_shown=MISTAKES_SHOWN,
        identical=identical_code(everyone, exercises),
    )
    folder.write("report.html", report.encode(errors="replace"))
    return [*news, *folder.warnings]


def say(line: str) -> None:
    """A learner's name must not steer the terminal."""
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line))


def _grades_table(everyone: list[Learner], scheme: Scheme) -> bytes:
    rows = [["learner", *everyone[0].results, "total", "points", "id", "late"]]
    for each in everyone:
        statuses = [result.status for result in each.results.values()]
        sums = str(len(each.passed)), number_text(scheme.points(each))
        rows.append([*map(as_text, [each.name, *statuses, *sums, each.id, "yes" * each.late])])
    return csv_bytes(rows)


def _render(template: str, course: dict[str, Any], **values: Any) -> str:
    return TEMPLATES.get_template(template).render(course | values)


def _write_imports(
    folder: "ResultsFolder", filled: Filled | None, archive: bytes | None
) -> list[str]:
    news = []
    if filled:
        rest = "Rows with no submission" if filled.unplaced else "Handed in nothing"
        news += [f"Marks in the gradebook: {filled.count}. {rest}: {len(filled.absent)}."]
        news += [filled.scale, *(f"No mark written for {each}" for each in filled.unplaced)]
    imports = {GRADEBOOK: filled and filled.count and filled.content, MOODLE_FEEDBACK: archive}
    state = "Written, without those marks" if filled and filled.unplaced else "Ready to import"
    for name, content in imports.items():
        if content:
            news.append(f"{state}: {folder.write(name, content)}")
        elif (folder.path / name).exists():
            folder.warnings.append(f"{name} is not from this run, and was left as it was.")
    if all(imports.values()):
        news.append("Upload the worksheet first: after the feedback, Moodle would skip its marks.")
    return news


def _troubles(learner: Learner, exercises: list[str]) -> list[str]:
    """The notes on a learner's files, and the exercises whose check could not run."""
    by_status: dict[str, list[str]] = {}
    for name in exercises:
        result = learner.results[name]
        # An unreadable file has a note of its own.
        if _look(result) is TROUBLE and not result.status.startswith("unreadable file"):
            by_status.setdefault(result.status, []).append(name)
    return learner.notes + [f"{', '.join(names)}: {status}." for status, names in by_status.items()]


def _lessons_to_show(everyone: list[Learner], scheme: Scheme) -> tuple[list[Lesson], list[Lesson]]:
    """Those to show, and those that nobody handed in: they would only be empty columns."""
    lessons = []
    for name, names in LESSONS.items():
        number, _, words = name.partition("_")
        if exercises := [each for each in names if each in scheme.worth]:
            lessons.append(Lesson(int(number), words.replace("_", " "), exercises))
    handed_in = {
        exercise
        for learner in everyone
        for exercise, result in learner.results.items()
        if result.status != "missing"
    }
    shown = [lesson for lesson in lessons if handed_in.intersection(lesson.exercises)] or lessons
    return shown, [lesson for lesson in lessons if lesson not in shown]


def _feedback_pages(everyone: list[Learner]) -> dict[str, Learner]:
    """Each learner, under a file name that is safe and distinct on every system."""
    pages: dict[str, Learner] = {}
    taken: set[str] = set()
    for learner in everyone:
        name = re.sub(r"[^\w-]+", "_", learner.name).strip("_-")[:50] or "learner"
        while name.casefold() in taken or RESERVED_BY_WINDOWS.fullmatch(name):
            name += f"_{len(taken) + 1}"
        taken.add(name.casefold())
        pages[f"{name}.html"] = learner
    return pages


@dataclass
class ResultsFolder:
    """It may hold the teacher's own files, and files that are open."""

    path: Path
    warnings: list[str] = field(default_factory=list)

    def write(self, name: str, content: bytes) -> Path:
        """Windows locks a file that Excel has open. Its new content then goes beside it."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.write_bytes(content)
        except (PermissionError, IsADirectoryError):
            spares = (path.with_stem(f"{path.stem} ({count})") for count in itertools.count(2))
            spare = next(each for each in spares if not each.exists())
            spare.write_bytes(content)
            self.warnings.append(
                f"{name} is out of date: it could not be replaced, perhaps because it is open in "
                f"another program. The new one is {spare.name}."
            )
            return spare
        return path

    def write_feedback(self, pages: dict[str, str]) -> None:
        """Afterwards, no page is left from an earlier run, unless someone has changed it."""
        old = sorted((self.path / "feedback").glob("*.html"))
        kept = [path for path in old if path.name not in pages and not _remove_if_ours(path)]
        for name, html in pages.items():
            content = html.encode(errors="replace")
            self.write(f"feedback/{name}", content + _seal(name, content))
        if kept:
            names = ", ".join(path.name for path in kept)
            self.warnings.append(f"Not from this run, and left as it was in feedback/: {names}.")


def _seal(name: str, content: bytes) -> bytes:
    """A page's last line. It no longer fits once the page is edited, copied or renamed."""
    digest = hashlib.sha256(name.encode(errors="replace") + content).hexdigest()
    return f"\n<!-- tttlib {digest} -->\n".encode()


def _remove_if_ours(path: Path) -> bool:
    try:
        written = path.read_bytes()
        content = written[: -len(_seal("", b""))]
        if written != content + _seal(path.name, content):
            return False
        path.unlink()
    except OSError:
        return False
    return True
