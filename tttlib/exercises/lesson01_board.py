"""Lesson 1: making and printing a board."""

import re

from tttlib.checker.exercise import Examiner, Exercise, Only, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.drawing.boards import Drawing
from tttlib.exercises.oracle import board_of, telling_first, transposed
from tttlib.game.rules import Board, require_board
from tttlib.learner_code.inspection import Function

DASHES = r"\-=\u2500-\u257f"  # with the characters for drawing boxes
MISPRINTED = "should print {rows} here, each on its own line, with a line of dashes between them."


class NewBoard(Exercise):
    scope = "every square, and each of its rows and boards is a list of its own"

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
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

    def problem(self, trial: Trial) -> Problem:
        try:
            require_board(trial.value)
        except ValueError as error:
            return Problem("returned {value}. {reason}", reason=error)
        return Problem('returned {value}, but a new board is three lists of three times `" "`.')


@exercise(NewBoard, cases=lambda: [()])
def new_board() -> Board:
    return [[" "] * 3 for _ in range(3)]


class PrintBoard(Exercise):
    """Our program returns the text that the learner's has to print. A frame is allowed."""

    returns = False

    def as_answer(self, program: Function) -> Function:
        return lambda board: print(program(board))

    def is_right(self, trial: Trial, expected: str) -> bool:
        return _lines(trial.printed) == _lines(expected)

    def problem(self, trial: Trial) -> Problem:
        return Problem(MISPRINTED, rows=", ".join(f"`{'|'.join(r)}`" for r in trial.case.board()))


def _lines(printed: str) -> list[list[str] | str]:
    """Each row as a list of marks, and "-" for each divider between them."""
    lines: list[list[str] | str] = []
    for line in re.sub("[│┃║]", "|", printed).splitlines():
        if re.fullmatch(f"[{DASHES}+| ]*[{DASHES}][{DASHES}+| ]*", line):
            lines.append("-")
        elif "|" in line:
            cells = [cell.strip() or cell[:1] for cell in (line + " ").split("|")]
            is_framed = len(cells) == 5 and not {"X", "O"} & {cells[0], cells[-1]}
            lines.append(cells[1:-1] if is_framed else cells)
    rows = [place for place, line in enumerate(lines) if line != "-"]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def _rows(trial: Trial) -> list[list[str] | str]:
    return [line for line in _lines(trial.printed) if line != "-"]


@exercise(
    PrintBoard,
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
            lambda t: _rows(t) == t.case.board(),
        ),
        Only(
            "swapped_row_col",
            "It prints the columns where the rows should be.",
            lambda t: _rows(t) == board_of(transposed(t.position)),
        ),
        Only(None, "Only one row comes out.", lambda t: len(_rows(t)) == 1),
    ],
)
def print_board(board: Board) -> str:
    return "\n-----\n".join(map("|".join, board))
