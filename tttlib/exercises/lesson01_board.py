"""Lesson 1: making and printing a board."""

import re
from collections.abc import Iterator

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.drawing.boards import Drawing
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import EVERY_POSITION, board_of
from tttlib.game.rules import require_board

SWAPPED = Mistake(
    "swapped_row_col",
    "The answer would be right with row and column exchanged. The row always comes first: "
    "`board[row][col]`, and `(row, col)`.",
)


class BoardFlaw(Flaw):
    NO_BOARD = "returned {value}. {reason}"
    NOT_EMPTY = 'returned {value} here, but a new board is a list of three lists, each with three times `" "`.'
    SHARED_ROWS = "looks right, but one X placed on its board appears in several rows."
    SHARED_BOARDS = "looks right, but a mark on one of its boards appears on the next one too."
    MISPRINTED = (
        "should print {rows} here, each on its own line, with a line of dashes between them."
    )


class NewBoard(Exercise):
    """Return a new 3x3 board with three separate rows."""

    signature = "new_board()"
    scope = "every square, and each of its rows and boards is a list of its own"

    def cases(self) -> Iterator[Case]:
        yield Case("")

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        first, second = examiner.call(case), examiner.call(case)
        if first.problem or second.problem:
            return first if first.problem else second
        rows = set(map(id, first.value))
        if len(rows) < 3:
            first.problem = Problem(BoardFlaw.SHARED_ROWS)
        elif rows & set(map(id, second.value)):
            first.problem = Problem(BoardFlaw.SHARED_BOARDS)
        return first

    def judge(self, trial: Trial) -> Problem | None:
        try:
            require_board(trial.value)
        except ValueError as error:
            return Problem(BoardFlaw.NO_BOARD, reason=error)
        return None if trial.value == board_of(oracle.START) else Problem(BoardFlaw.NOT_EMPTY)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        (trial,) = seen.failures
        if trial.flaw is BoardFlaw.SHARED_BOARDS:
            return Mistake(
                "keeps_state",
                "Every call hands out the same lists. Build the board inside the function, "
                "so that each call makes new ones.",
            )
        if trial.flaw is BoardFlaw.SHARED_ROWS:
            shared = max(trial.value, key=lambda row: sum(row is each for each in trial.value))
            after_one_x = [["X" if row is shared else " ", " ", " "] for row in trial.value]
            return Mistake(
                "shared_rows",
                "The rows are one and the same list. `[row] * 3`, or appending the same `row` three "
                "times, does not copy it. Make a new list for each row.",
                drawing=Drawing([after_one_x], coordinates=True),
            )
        return None


class PrintBoard(Exercise):
    """Print each row joined by bars, with dashes between the rows."""

    signature = "print_board(board)"
    scope = EVERY_POSITION
    returns = False

    def cases(self) -> Iterator[Case]:
        return map(Case, oracle.boards())

    def judge(self, trial: Trial) -> Problem | None:
        top, middle, bottom = board = trial.case.board()
        wanted = [top, "-", middle, "-", bottom]
        if _printed_lines(trial) in (wanted, [*wanted, "-"], ["-", *wanted, "-"]):
            return None
        return Problem(BoardFlaw.MISPRINTED, rows=", ".join(f"`{'|'.join(row)}`" for row in board))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def rows(trial: Trial) -> list[list[str] | str]:
            return [line for line in _printed_lines(trial) if line != "-"]

        if seen.always(lambda t: not t.printed and isinstance(t.value, str)):
            return Mistake(
                "returns_not_prints", "It returns the text. This function has to print it."
            )
        if seen.always(lambda t: rows(t) == t.case.board()):
            return Mistake(
                "no_dividers",
                "The rows are right. The dashes belong between every two rows, even equal ones.",
            )
        if seen.always(
            lambda t: rows(t) == [list(col) for col in zip(*t.case.board(), strict=True)]
        ):
            return SWAPPED
        if seen.always(lambda t: rows(t) in (t.case.board()[:1], t.case.board()[2:])):
            return Mistake(
                "early_return",
                "Only one row comes out. Is the `print` inside the loop, and is there a `return` "
                "that ends the loop after its first round?",
            )
        return None


def _printed_lines(trial: Trial) -> list[list[str] | str]:
    """Each printed row as a list of marks, and "-" for each divider. Other lines are ignored."""
    lines: list[list[str] | str] = []
    for line in trial.printed.splitlines():
        if re.fullmatch(r"[-+| ]*-[-+| ]*", line):
            lines.append("-")
        elif "|" in line:
            lines.append([cell.strip() or cell[:1] for cell in (line + " ").split("|")])
    return lines


EXERCISES = [NewBoard(), PrintBoard()]
