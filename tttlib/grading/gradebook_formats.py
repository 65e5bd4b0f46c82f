"""Reads a teacher's gradebook: Canvas's export, Moodle's grading worksheet, or a list of names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from tttlib.grading.spreadsheets import (
    NOT_UTF_8,
    Row,
    Sheet,
    as_heading,
    is_number,
    read_number,
    read_sheet,
)

# Canvas's import wants these spelt exactly so.
CANVAS_HEADINGS = {
    heading.casefold(): heading
    for heading in (
        *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
        *("Integration ID", "Root Account", "Section"),
    )
}
CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.+?) ?\((?P<id>\d+)\)", re.DOTALL)
# Canvas's import passes over a column whose heading has this in it.
CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)")
# "Participant 123", in the teacher's language.
MOODLE_PARTICIPANT = re.compile(r"(?P<word>[^\W\d]\D+)(?P<id>\d+)")
MOODLE_COLUMNS = 7  # the fewest that a whole worksheet has
LIST_NAME = re.compile(r"((full|student|learner|pupil) ?)?names?|(student|learner|pupil)s?")
LIST_NAME_PART = re.compile(r"(first|given|fore|last|family|sur|vor|nach) ?name")
LIST_ID = re.compile(r"(.* )?(id|number|no\.?|e-?mail( address)?|user ?name|login)")
LIST_GROUP = re.compile(r"(group|team)( name)?")
LIST_MARK = re.compile(r"(point|mark|grade|score)s?")
# As a plain list, such a file would get marks that ignore its maximum.
OF_A_PLATFORM = re.compile(
    r"points possible|max(imum)? ?(grade|points)|points grade|end-of-line|[<\[].*: ?\d|\|\d+$"
)


class Entry(NamedTuple):
    """One learner in the gradebook."""

    row: Row
    name: str
    id: str  # on the platform
    aliases: list[str]  # such as a login or the school's own number
    groups: Sequence[str] = ()  # the cells that could name its group


@dataclass
class Gradebook:
    platform: str  # empty for a plain list
    rows: list[Row]  # all that goes back
    entries: list[Entry]
    column: int  # for the marks
    maximum: Decimal | None
    delimiter: str
    decimal_mark: str


def read_gradebook(path: Path, column: str | None = None) -> Gradebook:
    with read_sheet("--gradebook", path) as sheet:
        book = _canvas(sheet, column) or _moodle(sheet, column) or _plain_list(sheet, column)
        if not book.entries:
            raise ValueError("it lists no learners.")
        for entry in book.entries:
            if NOT_UTF_8.search(entry.name):
                raise ValueError(f'on line {entry.row.line}, "{entry.name}" can match nobody.')
    return book


def _canvas(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    start = next((index for index, row in enumerate(sheet.rows) if _is_canvas_header(row)), None)
    if start is None:
        return None
    header, *body = sheet.rows[start:]
    if "section" not in header.words:
        raise ValueError("Canvas imports no file without its Section column. Export it again.")
    _check_widths(header, body)
    header.cells[:] = [CANVAS_HEADINGS.get(as_heading(cell), cell) for cell in header.cells]
    id_column, section = header.words.index("id"), header.words.index("section")
    maxima = next((row for row in body if _is_points_possible(row, id_column, section)), None)
    assignments = [
        column
        for column in range(section + 1, len(header.cells))
        if CANVAS_ASSIGNMENT.fullmatch(header.cell(column))
        and not (maxima and "read only" in maxima.cell(column).casefold())
    ]
    column = _choose(header, assignments, wanted)
    if total := CANVAS_TOTAL.search(header.cell(column)):
        raise ValueError(
            f'Canvas imports no column with "{total[0]}" in its heading. Rename the assignment '
            "in Canvas, and export again."
        )
    entries = []
    for row in body:
        name = ", ".join(row.cell(part) for part in range(id_column))
        if row is not maxima and (name.strip(", ") or row.cell(id_column)):
            aliases = [row.cell(other) for other in range(id_column + 1, section)]
            entries.append(Entry(row, name, row.cell(id_column), aliases))
    return Gradebook(
        "Canvas",
        [header, *body],
        entries,
        column,
        maximum=_maximum(maxima, column) if maxima else None,
        delimiter=";" if sheet.delimiter == ";" else ",",  # it imports only these two
        decimal_mark=_decimal_mark(maxima.cell(column) if maxima else ""),
    )


def _is_canvas_header(row: Row) -> bool:
    """A teacher's own list may begin with Student and ID too, but it has no assignments."""
    begins = row.words[:2] == ["student", "id"] or row.words[:3] == ["lastname", "firstname", "id"]
    has_assignment = any(CANVAS_ASSIGNMENT.fullmatch(word) for word in row.words)
    return begins and (has_assignment or "sis login id" in row.words)


def _is_points_possible(row: Row, id_column: int, section: int) -> bool:
    """Whatever its label, it is the row that has numbers but belongs to nobody."""
    has_owner = any(row.cell(column) for column in range(id_column, section + 1))
    has_numbers = any(map(is_number, row.cells[section + 1 :]))
    return row.words[0] == "points possible" or (has_numbers and not has_owner)


def _choose(header: Row, assignments: list[int], wanted: str | None) -> int:
    if not assignments:
        raise ValueError("it has no assignment. Publish one in Canvas, and export again.")
    chosen = assignments
    if wanted is not None:
        chosen = [each for each in assignments if as_heading(wanted) in _names(header.words[each])]
    if len(chosen) == 1:
        return chosen[0]
    problem = "it has several assignments" if chosen else f"it has no assignment {wanted!r}"
    choices = "".join(f'\n  --column "{header.cell(each)}"' for each in chosen or assignments)
    raise ValueError(f"{problem}. Choose with one of:{choices}")


def _names(heading: str) -> list[str]:
    """An assignment goes by its whole heading, its title or its number."""
    match = CANVAS_ASSIGNMENT.fullmatch(heading)
    return [heading, *(match.groups() if match else ())]


def _moodle(sheet: Sheet, wanted: str | None) -> Gradebook | None:
    """The headings are in the teacher's language, so the columns are known by what they hold."""
    ids = _participant_ids(sheet)
    body = [row for row in sheet.rows if row.line in ids]
    if not body:
        return None
    header = sheet.rows[sheet.rows.index(body[0]) - 1]
    maxima = [column for column in range(2, len(header.cells)) if _is_maximum(body, column)]
    is_english = body[0].words[0].startswith("participant") and header.words[0] == "identifier"
    has_timestamps = any("-" in row.words for row in body)
    if not is_english and not (len(header.cells) >= MOODLE_COLUMNS and (maxima or has_timestamps)):
        return None
    _check_widths(header, body)
    if wanted is not None:
        maxima = [each for each in maxima if header.words[each - 1] == as_heading(wanted)]
    if not maxima:
        raise ValueError(
            f"it looks like Moodle's worksheet, but has no column {wanted or 'of grades'} with "
            "one maximum beside it. The assignment must be graded in points, not on a scale."
        )
    if len(maxima) > 1:
        choices = "".join(f'\n  --column "{header.cell(each - 1)}"' for each in maxima)
        raise ValueError(f"several columns could be the grade. Choose with one of:{choices}")
    column = maxima[0] - 1
    # With hidden identities there are no names: the status comes second.
    is_named = column > 2 and header.words[1] != "status"
    entries = []
    for row in body:
        others = row.cells[2 : column - 1]
        name = row.cell(1 if is_named else 0)
        entries.append(Entry(row, name, ids[row.line], others, groups=row.cells[2:column]))
    maximum = _maximum(body[0], column + 1)
    decimal_mark = _decimal_mark(body[0].cell(column + 1))
    return Gradebook("Moodle", [header, *body], entries, column, maximum, ",", decimal_mark)


def _participant_ids(sheet: Sheet) -> dict[int, str]:
    """By line. A title such as "Assignment 3" looks like one, but starts with another word."""
    by_word: dict[str, dict[int, str]] = {}
    for row in reversed(sheet.rows[1:]):
        if (match := MOODLE_PARTICIPANT.fullmatch(row.cell(0))) and "".join(row.cells[1:]):
            by_word.setdefault(as_heading(match["word"]), {})[row.line] = match["id"]
    return max(by_word.values(), key=len, default={})


def _is_maximum(body: list[Row], column: int) -> bool:
    """The same number in every row, after a column that holds only marks."""
    values = {row.cell(column) for row in body}
    marks = [row.cell(column - 1) for row in body]
    if len(values) != 1 or not is_number(values.pop()):
        return False
    return all(is_number(mark) or mark in ("", "-") for mark in marks)


def _check_widths(header: Row, body: list[Row]) -> None:
    """A comma outside quotes shifts a row's cells, and its mark would land in another column."""
    for row in body:
        if "".join(row.cells[len(header.cells) :]).strip():
            raise ValueError(f"line {row.line} has more cells than the header. Export it again.")


def _maximum(row: Row, column: int) -> Decimal:
    maximum = read_number(row, column) if row.cell(column) else Decimal(0)
    if not maximum:
        raise ValueError("the assignment is worth no points. Give it some, and export again.")
    return maximum


def _decimal_mark(number: str) -> str:
    return "," if re.search(r",\d*$", number) else "."


def _plain_list(sheet: Sheet, wanted: str | None) -> Gradebook:
    for row in sheet.rows:
        if any(map(OF_A_PLATFORM.search, row.words)) or row.words[:2] == ["points", ""]:
            raise ValueError(
                f"line {row.line} looks like a platform's, but only Canvas's export and Moodle's "
                "worksheet are understood, with all their columns in order. Give one of those, or "
                "a plain list of names, and copy the points from it into your gradebook."
            )
    start = next((index for index, row in enumerate(sheet.rows) if _name_columns(row)), None)
    column = max(len(row.cells) for row in sheet.rows)
    if start is None:
        if wanted is not None:
            raise ValueError("--column needs a row of headings. Head the learners' column Name.")
        entries = [_entry_without_header(row) for row in sheet.rows]
    else:
        header, *body = sheet.rows[start:]
        if not any(header.cells[1:]) and sheet.delimiter == ",":
            # Under a lone heading, "Lopez, Ana" is one name.
            for row in body:
                row.cells[:] = [",".join(row.cells).rstrip(",")]
            column = 1
        entries = [_entry_under(header, row) for row in body]
        column = _list_column(header, body, wanted, column)
    decimal_mark = "," if sheet.delimiter == ";" else "."
    return Gradebook("", sheet.rows, entries, column, None, sheet.delimiter, decimal_mark)


def _name_columns(row: Row) -> list[int]:
    whole = [column for column, word in enumerate(row.words) if LIST_NAME.fullmatch(word)]
    parts = [column for column, word in enumerate(row.words) if LIST_NAME_PART.fullmatch(word)]
    # Beside a lone "Surname", "Name" is the other half.
    return sorted(whole[:1] + parts) if len(parts) == 1 else whole[:1] or parts


def _entry_under(header: Row, row: Row) -> Entry:
    name = " ".join(row.cell(column) for column in _name_columns(header)).strip()
    ids = [row.cell(column) for column, word in enumerate(header.words) if LIST_ID.fullmatch(word)]
    groups = [row.cell(at) for at, word in enumerate(header.words) if LIST_GROUP.fullmatch(word)]
    return Entry(row, name or " ".join(ids), "", ids, groups)


def _entry_without_header(row: Row) -> Entry:
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    ids = [cell for cell in cells if re.search(r"[\d@]", cell)]
    words = [cell for cell in cells if cell not in ids]
    return Entry(row, " ".join(words or ids), "", ids)


def _list_column(header: Row, body: list[Row], wanted: str | None, new_column: int) -> int:
    """The column that was asked for, or one that waits for marks, or else a new one."""
    if wanted is not None and as_heading(wanted) in header.words:
        return header.words.index(as_heading(wanted))
    waiting = [
        column
        for column, word in enumerate(header.words)
        if LIST_MARK.fullmatch(word) and not any(row.cell(column) for row in body)
    ]
    if wanted is None and len(waiting) == 1:
        return waiting[0]
    header.cells.extend([""] * (new_column - len(header.cells)))
    header.cells.append(wanted or "points")
    return new_column
