"""What goes back to the platform: the gradebook with its marks, and Moodle's zip of feedback."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from tttlib.grading.gradebook_formats import Gradebook
from tttlib.grading.marks import Scheme
from tttlib.grading.matching import Match, match_learners, name_without_id
from tttlib.grading.results import Learner
from tttlib.grading.spreadsheets import as_text, csv_bytes, number_text

HUNDREDTH = Decimal("0.01")
# Narrower than `as_text`: the platform must get "-", "-1" and a comment "- Good" back unchanged.
FORMULA = re.compile(r"\s*(=|[+\-@]\S*[(|!+*])")


@dataclass
class Filled:
    """A gradebook with its marks, and what the teacher should know before importing it."""

    scale: str
    content: bytes = b""
    count: int = 0  # of the rows that got a mark
    marks: dict[str, str] = field(default_factory=dict)  # by learner
    absent: list[str] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)  # a sentence for each submission
    replaced: list[str] = field(default_factory=list)
    moodle_ids: dict[str, str] = field(default_factory=dict)  # by learner


def fill_in(book: Gradebook, everyone: list[Learner], scheme: Scheme) -> Filled:
    filled = Filled(_scale_in_words(book, scheme))
    matches = match_learners(everyone, book)
    marks_by_line = {}
    for match in matches:
        name = match.learner.name
        mark = _mark(scheme.points(match.learner), scheme.possible, book)
        if book.platform == "Moodle" and not match.problem:
            filled.moodle_ids[name] = match.entries[0].id
        if problem := match.problem or _nothing_to_mark(match):
            filled.unplaced.append(f"{name}: {problem}. The mark would be {mark}.")
            continue
        for entry in match.entries:
            old = entry.row.cell(book.column)
            if old.upper() == "EX":
                filled.unplaced.append(f"{entry.name}: excused. The mark would be {mark}.")
                continue
            marks_by_line[entry.row.line] = filled.marks[name] = mark
            if _differs(old, mark):
                filled.replaced.append(f"{name} ({old} becomes {mark})")
    filled.count = len(marks_by_line)
    claimed = {entry.row.line for match in matches for entry in match.entries}
    filled.absent = [entry.name for entry in book.entries if entry.row.line not in claimed]
    filled.content = _with_marks(book, marks_by_line)
    return filled


def _nothing_to_mark(match: Match) -> str:
    statuses = [result.status for result in match.learner.results.values()]
    if all(status.startswith(("missing", "unreadable file")) for status in statuses):
        return "nothing that they handed in could be graded"
    return ""


def _differs(old: str, new: str) -> bool:
    without_zeros = re.sub(r"([.,]\d*?)0+$", r"\1", old).rstrip(".,")
    return without_zeros not in ("", "-", new)


def _mark(points: Decimal, possible: Decimal, book: Gradebook) -> str:
    if book.maximum is not None:
        scaled = (points * book.maximum / possible).quantize(HUNDREDTH, ROUND_HALF_UP)
        points = min(scaled, book.maximum.quantize(HUNDREDTH, ROUND_DOWN))
    return number_text(points).replace(".", book.decimal_mark)


def _scale_in_words(book: Gradebook, scheme: Scheme) -> str:
    possible = number_text(scheme.possible)
    if book.maximum is None:
        return f"The gradebook gives no maximum, so a mark is the points, out of {possible}."
    heading, maximum = book.rows[0].cell(book.column), number_text(book.maximum)
    return f'"{heading}" is out of {maximum}, so a mark is points / {possible} * {maximum}.'


def _with_marks(book: Gradebook, marks_by_line: dict[int, str]) -> bytes:
    width = max(book.column + 1, len(book.rows[0].cells))
    names = {entry.name for entry in book.entries}
    rows = []
    for row in book.rows:
        cells = [
            as_text(cell) if cell in names or FORMULA.match(cell) else cell for cell in row.cells
        ]
        cells += [""] * (width - len(cells))
        cells[book.column] = marks_by_line.get(row.line, cells[book.column])
        rows.append(cells)
    return csv_bytes(rows, book.delimiter)


def moodle_feedback(pages: list[tuple[Learner, str]], filled: Filled | None) -> bytes | None:
    """The zip for "Upload multiple feedback files", if anyone is known to Moodle."""
    files = {}
    for learner, html in pages:
        own_id = learner.id if learner.platform == "Moodle" else ""
        if number := own_id or (filled and filled.moodle_ids.get(learner.name)):
            # Moodle splits the folder's name at each underscore.
            words = re.findall(r"[^\W_]+", name_without_id(learner))
            name = " ".join(words)[:100] or "Participant"
            files[f"{name}_{number}_assignsubmission_file_/feedback.html"] = html
    if not files:
        return None
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, html in files.items():
            archive.writestr(path, html.encode(errors="replace"))
    return content.getvalue()
