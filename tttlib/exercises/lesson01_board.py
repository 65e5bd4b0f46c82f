"""Lesson 1: making and printing a board."""

import re
from collections.abc import Iterator
from typing import Any

from tttlib.checker.convention import Convention
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.drawing.boards import Drawing
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import EVERY_POSITION, SWAPPED, board_of, observed
from tttlib.game.rules import require_board

DASHES = r"\-=\u2500-\u257f"  # with the characters for drawing boxes


class BoardFlaw(Flaw):
    NO_BOARD = "returned {value}. {reason}"
    NOT_EMPTY = 'returned {value}, but a new board is three lists, each with three times `" "`.'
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
        first = examiner.call(case)
        if first.problem:
            return first
        second = examiner.call(case)
        if second.problem:
            return second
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

    def translate(self, value: Any, convention: Convention) -> Any:
        if value == board_of(oracle.START):
            return value  # it is ours already, and a copy would hide that lists are shared
        is_as_described = repr(convention.layout.build(convention.layout.read(value))) == repr(
            value
        )
        has_own_rows = len(value) != 3 or len(set(map(id, value))) == 3
        return convention.board(value) if is_as_described and has_own_rows else None

    def diagnose(self, seen: Evidence) -> Mistake | None:
        (trial,) = seen.failures
        if trial.flaw is BoardFlaw.SHARED_BOARDS:
            advice = "Two calls hand out the very same lists. Each call has to make new ones."
            return Mistake("keeps_state", advice)
        if trial.flaw is BoardFlaw.SHARED_ROWS:
            shared = max(trial.value, key=lambda row: sum(row is each for each in trial.value))
            after_one_x = [["X" if row is shared else " ", " ", " "] for row in trial.value]
            advice = (
                "Those rows are one and the same list. Repeating a list, with `*` or by using "
                "its name again, does not copy it. Each row needs a new list."
            )
            return Mistake("shared_rows", advice, drawing=Drawing([after_one_x], coordinates=True))
        return None


class PrintBoard(Exercise):
    """Print each row joined by bars, with dashes between the rows."""

    signature = "print_board(board)"
    scope = EVERY_POSITION
    returns = False

    def cases(self) -> Iterator[Case]:
        return map(Case, oracle.boards_telling_first())

    def judge(self, trial: Trial) -> Problem | None:
        top, middle, bottom = board = trial.case.board()
        lines = _printed_lines(trial)
        # A frame adds dashes above and below.
        for end in (0, -1):
            while lines and lines[end] == "-":
                del lines[end]
        if lines == [top, "-", middle, "-", bottom]:
            return None
        return Problem(BoardFlaw.MISPRINTED, rows=", ".join(f"`{'|'.join(row)}`" for row in board))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def rows(trial: Trial) -> list[list[str] | str]:
            return [line for line in _printed_lines(trial) if line != "-"]

        if seen.always(lambda t: not t.printed and isinstance(t.value, str)):
            return Mistake("returns_not_prints", "It returns a text. This function has to print.")
        if seen.always(lambda t: rows(t) == t.case.board()):
            advice = "The rows are right. One line of dashes belongs between every two of them."
            return Mistake("no_dividers", advice)
        if seen.always(lambda t: rows(t) == board_of(oracle.transposed(t.position))):
            return SWAPPED._replace(advice="It prints the columns where the rows should be.")
        if seen.always(lambda t: len(rows(t)) == 1):
            return observed("Only one row comes out.")
        return None


def _printed_lines(trial: Trial) -> list[list[str] | str]:
    """Each printed row as a list of marks, and "-" for each divider. Other lines are ignored."""
    lines: list[list[str] | str] = []
    for line in re.sub("[│┃║]", "|", trial.printed).splitlines():
        if re.fullmatch(f"[{DASHES}+| ]*[{DASHES}][{DASHES}+| ]*", line):
            lines.append("-")
        elif "|" in line:
            cells = [cell.strip() or cell[:1] for cell in (line + " ").split("|")]
            if len(cells) == 5 and not {"X", "O"} & {cells[0], cells[-1]}:
                cells = cells[1:-1]  # a frame, perhaps with the row's number before it
            lines.append(cells)
    return lines


EXERCISES = [NewBoard(), PrintBoard()]
