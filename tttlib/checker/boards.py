"""Lessons 1 and 2: making, printing and marking a board."""

import re
from collections.abc import Iterator
from typing import Any

from tttlib.checker import truth
from tttlib.checker.exercise import (
    EVERY_POSITION,
    Call,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_truth,
)
from tttlib.faults import brief
from tttlib.picture import show
from tttlib.rules import require_board

EMPTY_BOARD = Case(truth.START).board()
SWAPPED = Mistake(
    "swapped_row_col",
    "The answer would be right with row and column exchanged. The row always comes first: "
    "`board[row][col]`, and `(row, col)`.",
)


def _examine_new_board(call: Call, case: Case) -> Trial:
    first, second = call(case), call(case)
    if first.problem or second.problem:
        return first if first.problem else second
    if len(set(map(id, first.value))) < 3:
        first.problem = "looks right, but one X placed on its board appears in several rows."
    elif set(map(id, first.value)) & set(map(id, second.value)):
        first.problem = "looks right, but a mark on one of its boards appears on the next one too."
    return first


def _judge_new_board(trial: Trial) -> str | None:
    try:
        require_board(trial.value)
    except ValueError as error:
        return f"returned {brief(trial.value)}. {error}"
    if trial.value != EMPTY_BOARD:
        return trial.but('a new board is a list of three lists, each with three times `" "`')
    return None


def _diagnose_new_board(seen: Evidence) -> Mistake | None:
    board = seen.failures[0].value
    if not seen.failures[0].problem.startswith("looks right"):
        return None
    if len(set(map(id, board))) == 3:
        return Mistake(
            "keeps_state",
            "Every call hands out the same lists. Build the board inside the function, "
            "so that each call makes new ones.",
        )
    shared = [[" "] * 3 for _ in board]
    for row, original in zip(shared, board, strict=True):
        row[0] = "X" if original is board[1] or original is board[0] is board[2] else " "
    return Mistake(
        "shared_rows",
        "The rows are one and the same list. `[row] * 3`, or appending the same `row` three "
        "times, does not copy it. Make a new list for each row.",
        picture=show(shared),
    )


def _printed_lines(trial: Trial) -> list[list[str] | str]:
    """Each printed row as a list of marks, and "-" for each divider. Other lines are ignored."""
    lines: list[list[str] | str] = []
    for line in trial.printed.splitlines():
        if re.fullmatch(r"[-+| ]*-[-+| ]*", line):
            lines.append("-")
        elif "|" in line:
            lines.append([cell.strip() or cell[:1] for cell in (line + " ").split("|")])
    return lines


def _judge_print_board(trial: Trial) -> str | None:
    top, middle, bottom = trial.case.board()
    lines, wanted = _printed_lines(trial), [top, "-", middle, "-", bottom]
    if lines in (wanted, [*wanted, "-"], ["-", *wanted, "-"]):
        return None
    rows = ", ".join(f"`{'|'.join(row)}`" for row in (top, middle, bottom))
    return f"should print {rows} here, each on its own line, with a line of dashes between them."


def _diagnose_print_board(seen: Evidence) -> Mistake | None:
    def rows(trial: Trial) -> list[list[str] | str]:
        return [line for line in _printed_lines(trial) if line != "-"]

    if seen.always(lambda t: not t.printed and isinstance(t.value, str)):
        return Mistake("returns_not_prints", "It returns the text. This function has to print it.")
    if seen.always(lambda t: rows(t) == t.case.board()):
        return Mistake(
            "no_dividers",
            "The rows are right. The dashes belong between every two rows, even equal ones.",
        )
    if seen.always(lambda t: rows(t) == [list(col) for col in zip(*t.case.board(), strict=True)]):
        return SWAPPED
    if seen.always(lambda t: rows(t) in (t.case.board()[:1], t.case.board()[2:])):
        return Mistake(
            "early_return",
            "Only one row comes out. Is the `print` inside the loop, and is there a `return` "
            "that ends the loop after its first round?",
        )
    return None


def _square_cases(with_player: bool) -> Iterator[Case]:
    turns = truth.turns() if with_player else [(position, "") for position in truth.boards()]
    calls = {mark: [(*square, mark) for square in truth.SQUARES] for mark in "XO"}
    for position, mark in turns:
        for args, held in zip(calls.get(mark, truth.SQUARES), position, strict=True):
            yield Case(position, args, held == " ")


def _held(case: Case, transposed: bool = False) -> str:
    row, col = case.args[1::-1] if transposed else case.args[:2]
    return case.position[int(3 * row + col)]


def _judge_validity(trial: Trial) -> str | None:
    if trial.value is trial.case.expected or as_truth(trial.value) is trial.case.expected:
        return None
    state = "empty" if trial.case.expected else "taken"
    return trial.but(f"that square is {state}, so the answer is `{trial.case.expected}`")


def _diagnose_validity(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: as_truth(t.value) is False):
        return Mistake(
            "never_true",
            'It rejects every square. An empty square holds `" "`, with one space between '
            "the quotes. Check that, and any test of the range.",
        )
    if seen.always(lambda t: as_truth(t.value)):
        return Mistake(
            "always_true",
            'It accepts every square, taken or not. A test such as `a != "X" or a != "O"` is '
            "always true, and a test of the range alone never looks at the square.",
        )
    if seen.always(lambda t: as_truth(t.value) is (not t.case.expected)):
        return Mistake("inverted", "Every answer is the opposite of the right one.")
    if seen.always(lambda t: as_truth(t.value) is (_held(t.case, transposed=True) == " ")):
        return SWAPPED
    for mark in "XO":
        if all(as_truth(t.value) is (_held(t.case) != mark) for t in seen.trials):
            return Mistake(
                "one_mark_only",
                f"It rejects squares that hold {mark}, but not those of the other player.",
            )
    return _diagnose_range(seen)


def _diagnose_range(seen: Evidence) -> Mistake | None:
    for edge in (0, 2):
        if all(t.case.expected and not t.value and edge in t.case.args[:2] for t in seen.failures):
            return Mistake(
                "off_by_one",
                f"Every square that it wrongly rejects has a row or column of {edge}. Rows and "
                "columns run from 0 to 2, both included. Compare `<` with `<=`, and remember "
                "that `if row:` is false for 0.",
            )
    return None


def _judge_make_move(trial: Trial) -> str | None:
    case = trial.case
    if not case.expected:
        if trial.changed_board is None:
            return _judge_validity(trial)
        return "changed the board here, but that square is taken, so nothing may change."
    row, col, mark = case.args
    wanted = case.board()
    wanted[row][col] = mark
    if trial.changed_board is None:
        return f"left the board as it was here, but should put {mark} on ({row}, {col})."
    if trial.changed_board != wanted:
        return f"should put {mark} on ({row}, {col}) here, and change nothing else."
    return _judge_validity(trial)


def _diagnose_make_move(seen: Evidence) -> Mistake | None:
    def lands(trial: Trial, *move: Any) -> bool:
        row, col, mark = move
        board = trial.case.board()
        board[row][col] = mark
        return bool(trial.changed_board == board)

    changes = [trial for trial in seen.failures if trial.changed_board is not None]
    if seen.always(lambda t: t.changed_board is None):
        if not any(trial.value for trial in seen.trials):
            return _diagnose_validity(seen)
        return Mistake(
            "mark_not_placed",
            "The board that it is given never changes. `==` compares and `=` assigns; and a mark "
            "put in a copy of the board, or in a variable, is not on the board.",
        )
    if seen.all_failures(lambda t: not t.case.expected) and changes:
        return Mistake(
            "overwrites_square",
            "It writes over marks that are already there. Test the square before you place the "
            "mark, and make sure that the test is really called, with brackets and arguments.",
        )
    if changes and all(lands(t, t.case.args[1], t.case.args[0], t.case.args[2]) for t in changes):
        return SWAPPED
    if changes and all(lands(t, *t.case.args[:2], truth.RIVAL[t.case.args[2]]) for t in changes):
        return Mistake("ignores_player", "It places the wrong mark. Use the `player` it is given.")
    if seen.all_failures(lambda t: t.case.expected and t.value is None and lands(t, *t.case.args)):
        return Mistake("no_return", "The mark is placed, but then it has to `return True`.")
    if seen.all_failures(lambda t: not t.case.expected and t.value is True):
        return Mistake("always_true", "It reports `True` even when it has made no move.")
    return _diagnose_range(seen)


def _off_board_remarks(call: Call, *player: str) -> list[str]:
    for square in [(-1, 0), (0, -1), (3, 0), (0, 3)]:
        trial = call(Case(truth.START, (*square, *player), False))
        if trial.problem:
            does = trial.fault.what if trial.fault else "does not reject it"
            return [
                f"Given {square}, which is off the board, it {does}. That passes, but returning "
                "`False` is safer. Remember that Python reads index -1 as the last one."
            ]
    return []


EXERCISES = [
    Exercise(
        "new_board",
        "",
        "every square, and each of its rows and boards is a list of its own",
        lambda: [Case("")],
        _judge_new_board,
        _diagnose_new_board,
        examine=_examine_new_board,
    ),
    Exercise(
        "print_board",
        "board",
        EVERY_POSITION,
        lambda: map(Case, truth.boards()),
        _judge_print_board,
        _diagnose_print_board,
        returns=False,
    ),
    Exercise(
        "is_valid_move",
        "board, row, col",
        f"every square of {EVERY_POSITION}",
        lambda: _square_cases(with_player=False),
        _judge_validity,
        _diagnose_validity,
        remarks=_off_board_remarks,
        enough_failures=2000,
    ),
    Exercise(
        "make_move",
        "board, row, col, player",
        f"every square of {EVERY_POSITION}",
        lambda: _square_cases(with_player=True),
        _judge_make_move,
        _diagnose_make_move,
        remarks=lambda call: _off_board_remarks(call, "X"),
        may_change_board=True,
        enough_failures=2000,
    ),
]
