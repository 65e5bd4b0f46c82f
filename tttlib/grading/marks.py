"""What each exercise is worth, and the points that a learner earns."""

import difflib
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from tttlib.checker.course import current
from tttlib.grading.results import Learner
from tttlib.grading.spreadsheets import Row, as_heading, is_number, read_number, read_sheet


class Scheme(NamedTuple):
    worth: dict[str, Decimal]  # of each exercise that counts
    added: Mapping[str, Decimal] = {}  # of each task that was marked on paper

    @property
    def possible(self) -> Decimal:
        return sum([*self.worth.values(), *self.added.values()], Decimal(0))

    def points(self, learner: Learner) -> Decimal:
        earned = [name for name, result in learner.results.items() if result.earns_points]
        worths = [self.worth[name] for name in earned if name in self.worth]
        return sum([*worths, *learner.added.values()], Decimal(0))

    def doubts(self, learner: Learner) -> list[str]:
        """The statuses that keep this learner from having a mark."""
        results = [result for name, result in learner.results.items() if name in self.worth]
        empty = [
            f"nothing is entered for {task}" for task in self.added if task not in learner.added
        ]
        return sorted({result.label for result in results if result.is_in_doubt}) + empty


def read_points(path: Path | None) -> dict[str, Decimal]:
    if not path:
        return {}
    with read_sheet("--points", path) as sheet:
        return _points_in(sheet.rows)


def scheme_for(lessons: list[str], given: dict[str, Decimal]) -> Scheme:
    """Each exercise of these lessons has its usual worth, unless `given` says otherwise."""
    names = [name for lesson in lessons for name in current().lessons[lesson]]
    worth = {
        name: given.get(name, Decimal(str(current().exercises[name].points))) for name in names
    }
    if not any(worth.values()):
        raise ValueError("No exercise of these lessons is worth any points.")
    return Scheme({name: points for name, points in worth.items() if points})


def lessons_worked_on(everyone: list[Learner]) -> tuple[list[str], str]:
    """The lessons that anyone has worked on, and why they may not be those that were set."""
    working = [each for each in everyone if any(r.is_work for r in each.results.values())]
    if not working:
        doubt = "No work on any lesson could be read. Say with --lessons which you set."
        return list(current().lessons), doubt
    lessons, by_most, doubts = [], [], []
    for lesson, names in current().lessons.items():
        did_it = [each for each in working if any(each.results[name].is_work for name in names)]
        if not did_it:
            continue
        lessons.append(lesson)
        number = str(int(lesson[:2]))
        if len(did_it) > len(working) / 2:
            by_most.append(number)
        else:
            share = f"{len(did_it)} of {len(working)}"
            doubts.append(f"Only {share} learners with any work did lesson {number}.")
    if doubts:
        doubts.append(f"Say which lessons you set, as with --lessons {','.join(by_most) or '1-3'}.")
    return lessons, " ".join(doubts)


def _points_in(rows: list[Row]) -> dict[str, Decimal]:
    body, name_column, points_column, width = _layout(rows)
    if not body:
        raise ValueError("it has no rows below its header.")
    given: dict[str, Decimal] = {}
    for row in body:
        name = _exercise(row, name_column)
        if any(map(is_number, row.cells[width:])):
            raise ValueError(
                f"line {row.line} has a number too many: {','.join(row.cells)!r}. "
                "If that is a decimal comma, write a point instead."
            )
        points = read_number(row, points_column)
        if given.setdefault(name, points) != points:
            raise ValueError(
                f"line {row.line} gives {name} {points} points, and an earlier line {given[name]}."
            )
    return given


def _layout(rows: list[Row]) -> tuple[list[Row], int, int, int]:
    """The rows of data, the columns of the exercise and of its points, and the table's width."""
    for index, row in enumerate(rows):
        headings = [word.removesuffix("s") for word in row.words]
        if "exercise" in headings and "point" in headings:
            width = max(column for column, heading in enumerate(headings) if heading) + 1
            return rows[index + 1 :], headings.index("exercise"), headings.index("point"), width
    for index, row in enumerate(rows):
        if is_number(row.cell(1)) or row.words[0] in _exercises():
            return rows[index:], 0, 1, 2
    raise ValueError("it needs the columns exercise and points, with rows such as minimax,3.")


def _exercises() -> dict[str, str]:
    return {as_heading(name): name for name in current().exercises}


def _exercise(row: Row, column: int) -> str:
    exercises = _exercises()
    written = as_heading(row.cell(column))
    if written in exercises:
        return exercises[written]
    close = difflib.get_close_matches(written, exercises, n=1)
    advice = f"Did you mean {exercises[close[0]]}?" if close else "Use the names in grades.csv."
    raise ValueError(f"on line {row.line}, {row.cell(column)!r} is no exercise. {advice}")
