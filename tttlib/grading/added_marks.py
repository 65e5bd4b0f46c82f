"""`grade --add`: marks from paper or a rubric."""

import re
import unicodedata
from decimal import Decimal
from pathlib import Path

from tttlib.grading.results import Learner
from tttlib.grading.spreadsheets import Row, as_heading, is_number, read_number, read_sheet

OUT_OF = re.compile(r"(.*?)\s*\((\d+(?:[.,]\d+)?)\)")
NAMES = ("learner", "name")


def add_marks(paths: list[Path], learners: list[Learner]) -> dict[str, Decimal]:
    """Give the learners their marks, and return what each column is out of."""
    possible: dict[str, Decimal] = {}
    for path in paths:
        with read_sheet("--add", path) as sheet:
            start = [at for at, row in enumerate(sheet.rows) if set(NAMES) & set(row.words)]
            if not start:
                raise ValueError('it needs headings such as "learner" and "trace (2)".')
            header, *rows = sheet.rows[start[0] :]
            name_column = next(at for at, word in enumerate(header.words) if word in NAMES)
            owners = [_learner(row, name_column, learners) for row in rows]
            for row, owner in zip(rows, owners, strict=True):
                if owners.count(owner) > 1:
                    raise ValueError(f"{owner.name} is on line {row.line}, and on another.")
            for column, (task, most) in _tasks(header, rows, name_column).items():
                if task in possible:
                    raise ValueError(f"there is a column {task!r} already. Rename one.")
                possible[task] = most
                for row, owner in zip(rows, owners, strict=True):
                    if row.cell(column):
                        owner.added[task] = read_number(row, column)
                        if owner.added[task] > most:
                            raise ValueError(f"line {row.line} has more than {most} for {task}.")
    return possible


def _tasks(header: Row, rows: list[Row], name_column: int) -> dict[int, tuple[str, Decimal]]:
    """A column that is empty for everybody was not set, and one without numbers has comments."""
    tasks = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        heading, cells = header.cell(column), [row.cell(column) for row in rows]
        lines = [row.line for row in rows if is_number(row.cell(column))]
        if any(cells) and (found := OUT_OF.fullmatch(heading)):
            tasks[column] = found[1], Decimal(found[2].replace(",", "."))
        elif lines and not heading:
            raise ValueError(f"line {lines[0]} has a number without a heading. For 1,5 write 1.5.")
        elif lines and column != name_column and heading.lower() != "id":
            raise ValueError(f'say what column {column + 1} is out of, as in "{heading} (2)".')
    if not tasks:
        raise ValueError("it has no marks.")
    return tasks


def _learner(row: Row, column: int, learners: list[Learner]) -> Learner:
    name = unicodedata.normalize("NFC", row.cell(column))
    exact = [each for each in learners if name in (each.name, f"'{each.name}")]
    found = exact or [each for each in learners if as_heading(each.name) == as_heading(name)]
    if len(found) != 1:
        raise ValueError(f"on line {row.line}, {name!r} is not the name of one submission.")
    return found[0]
