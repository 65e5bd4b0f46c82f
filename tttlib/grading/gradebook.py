"""What goes back to the platform: the gradebook with its marks, and Moodle's zip of feedback."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from tttlib.grading.gradebook_formats import Gradebook
from tttlib.grading.marks import Scheme
from tttlib.grading.matching import Match, match_learners, name_without_id
from tttlib.grading.results import Grade, Learner
from tttlib.grading.spreadsheets import as_text, csv_bytes, number_text

HUNDREDTH = Decimal("0.01")
# Narrower than `as_text`: the platform must get the name "-, Ida" and "- Good (9)" back unchanged.
FORMULA = re.compile(r"\s*(=|[+\-@](\S*[!+*]|.*(\w\(|\|)))")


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
    moodle_folders: dict[str, str] = field(default_factory=dict)  # whose feedback each gets
    warnings: list[str] = field(default_factory=list)


def fill_in(book: Gradebook, everyone: list[Learner], scheme: Scheme) -> Filled:
    filled = Filled(_scale_in_words(book, scheme))
    matches = match_learners(everyone, book)
    claimed = {entry.row.line for match in matches for entry in match.entries}
    filled.absent = [entry.name for entry in book.entries if entry.row.line not in claimed]
    marks_by_line = {}
    for match in matches:
        name = match.learner.name
        mark = _mark(scheme.points(match.learner), scheme.possible, book)
        if problem := "; ".join(filter(None, [match.problem, _doubt(match.learner, scheme)])):
            filled.unplaced.append(f"{name}: {problem}. The mark would be {mark}.")
            continue
        if book.platform == "Moodle":
            _address_feedback(match, matches, book, filled)
        for entry in match.entries:
            old = entry.row.cell(book.column)
            if old.upper() == "EX":
                filled.unplaced.append(f"{entry.name}: excused. The mark would be {mark}.")
                continue
            marks_by_line[entry.row.line] = filled.marks[name] = mark
            if _differs(old, mark):
                filled.replaced.append(f"{name} ({old} becomes {mark})")
    filled.count = len(marks_by_line)
    filled.content = _with_marks(book, marks_by_line)
    return filled


def _doubt(learner: Learner, scheme: Scheme) -> str:
    if all(result.status == Grade.MISSING for result in learner.results.values()):
        return "nothing of theirs could be graded"
    return "; ".join(scheme.doubts(learner))


def _address_feedback(match: Match, matches: list[Match], book: Gradebook, filled: Filled) -> None:
    """For group work, some versions of Moodle read a group's number, and others a participant's."""
    learner, numbers = match.learner, {entry.id for entry in match.entries}
    if match.is_group:
        foreign = {entry.id for entry in book.entries} - numbers
        foreign |= {other.learner.id for other in matches if other is not match}
        if filled.absent:  # their group's number is unknown, and could be any of these
            foreign |= numbers - {learner.id}
        numbers |= {learner.id} - {""}
        if numbers & foreign:
            filled.warnings.append(f"Check that {learner.name} gets its feedback, or attach it.")
        numbers -= foreign
    # Moodle splits the folder's name at each underscore.
    name = " ".join(re.findall(r"[^\W_]+", name_without_id(learner)))[:100] or "Participant"
    for number in sorted(numbers):
        filled.moodle_folders[f"{name}_{number}_assignsubmission_file_"] = learner.name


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
        return f"A mark is the points, out of {possible}."
    heading, maximum = book.rows[0].cell(book.column), number_text(book.maximum)
    return f'"{heading}" is out of {maximum}, so a mark is points / {possible} * {maximum}.'


def _with_marks(book: Gradebook, marks_by_line: dict[int, str]) -> bytes:
    width = max(book.column + 1, len(book.rows[0].cells))
    rows = []
    for row in book.rows:
        cells = [as_text(cell) if FORMULA.match(cell) else cell for cell in row.cells]
        cells += [""] * (width - len(cells))
        cells[book.column] = marks_by_line.get(row.line, cells[book.column])
        rows.append(cells)
    return csv_bytes(rows, book.delimiter)


def moodle_feedback(pages: dict[str, bytes], filled: Filled) -> bytes:
    """The zip for "Upload multiple feedback files". `pages` are by learner."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, name in filled.moodle_folders.items():
            archive.writestr(f"{folder}/feedback.html", pages[name])
    return content.getvalue()
