"""Lesson 1: making and printing a board."""

import operator
import re
from functools import lru_cache

from tttlib import Board, is_full
from tttlib.judging import Case, Drawing, Examiner, Judge, Mistake, Only, Problem, Trial, exercise

from .oracle import board_of, position_in, telling_first, transposed

DASHES = r"\-=\u2500-\u257f"  # with the characters for drawing boxes
MISPRINTED = "should print {rows} here, each on its own line, with a line of dashes between them."


def _two_boards(examiner: Examiner, case: Case) -> Trial:
    if (first := examiner.call(case)).problem:
        return first
    if (second := examiner.call(case)).problem:
        return second
    rows = list(map(id, first.value))
    if len(set(rows)) < 3:
        one_x = [["X" if rows.count(row) > 1 else " ", " ", " "] for row in rows]
        advice = "Those rows are one and the same list. Each row has to be a list of its own."
        first.problem = Problem(
            "looks right, but one X placed on its board appears in several rows.",
            Mistake("shared_rows", advice, drawing=Drawing([one_x], coordinates=True)),
        )
    elif set(rows) & set(map(id, second.value)):
        first.problem = Problem(
            "looks right, but a mark on one of its boards appears on the next one too.",
            Mistake("keeps_state", "Each call has to make new lists."),
        )
    return first


def _no_new_board(trial: Trial) -> Problem:
    try:
        is_full(trial.value)
    except ValueError as error:  # it says why this is no board
        return Problem("returned {value}. {reason}", reason=error)
    return Problem('returned {value}, but a new board is three lists of three times `" "`.')


@exercise(
    Judge(operator.eq, _no_new_board, attempt=_two_boards),
    cases=[()],
    scope="every square, and each of its rows and boards is a list of its own",
)
def new_board() -> Board:
    return [[" "] * 3 for _ in range(3)]


def _misprinted(trial: Trial) -> Problem:
    return Problem(MISPRINTED, rows=", ".join(f"`{'|'.join(row)}`" for row in trial.args.board))


@lru_cache(maxsize=1000)
def _reading(line: str) -> list[str] | str:
    """A row as a list of marks, "-" for a divider, and "" for anything else."""
    line = re.sub("[│┃║]", "|", line)
    if re.fullmatch(f"[{DASHES}+| ]*[{DASHES}][{DASHES}+| ]*", line):
        return "-"
    if "|" not in line:
        return ""
    cells = [cell.strip() or cell[:1] for cell in (line + " ").split("|")]
    is_framed = len(cells) == 5 and not {"X", "O"} & {cells[0], cells[-1]}
    return cells[1:-1] if is_framed else cells


def _lines(printed: str) -> list[list[str] | str]:
    """The rows, and the dividers between them. A frame is allowed."""
    lines = list(filter(None, map(_reading, printed.splitlines())))
    rows = [place for place, line in enumerate(lines) if line != "-"]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def _rows(trial: Trial) -> list[list[str] | str]:
    return [line for line in _lines(trial.printed) if line != "-"]


@exercise(
    Judge(lambda printed, right: _lines(printed) == _lines(right), _misprinted),
    cases=telling_first,
    wrong=[
        Only(
            "returns_not_prints",
            "It returns a text. This function has to print.",
            lambda t: not t.printed and isinstance(t.value, str),
        ),
        Only(
            "no_dividers",
            "The rows are right. One line of dashes belongs between every two of them.",
            lambda t: _rows(t) == t.args.board,
        ),
        Only(
            "swapped_row_col",
            "It prints the columns where the rows should be.",
            lambda t: _rows(t) == board_of(transposed(position_in(t))),
        ),
        Only(None, "Only one row comes out.", lambda t: len(_rows(t)) == 1),
    ],
)
def print_board(board: Board) -> None:
    print("\n-----\n".join(map("|".join, board)))
