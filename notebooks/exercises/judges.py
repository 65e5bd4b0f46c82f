"""The judges that the lessons share: of yes or no, of a number, of squares, and of a move."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tttlib import Board, Move
from tttlib.judging import (
    AnyOf,
    Case,
    Evidence,
    Examiner,
    Judge,
    Mistake,
    Problem,
    Trial,
    as_move,
    as_number,
)

from .oracle import SQUARES, free, position_in

Function = Callable[..., Any]
Words = Callable[[Trial], str]
SWAPPED = "Every answer would be right with row and column exchanged. The row always comes first."
ANSWER_BECAUSE = "returned {value} here, but {truth}, so the answer is `{right}`."
WRONG_NUMBER = "returned {value} here, but the right answer is `{right}`."
POOR_MOVE = "returned {value} here, but {reason} {squares}."
NEVER_PICKED = "was asked {draws:,} times here, and never picked {squares}."
# A square with one chance in a hundred is missed in this many draws once in 10**13 checks.
DRAWS = 3000
ENOUGH_MOVES = 8  # to see a pattern in


def yes_or_no(truth: Words) -> Judge:
    """Anything that stands for True or False will do. `truth` says in words what is so."""
    return Judge(
        accepts=lambda answer, right: answer is right or as_truth(answer) is bool(right),
        complain=lambda trial: Problem(ANSWER_BECAUSE, truth=truth(trial), right=trial.expected),
        advice=[_one_sided],
    )


def _one_sided(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: as_truth(t.value) is True):
        return Mistake("always_true", "It says `True` every time.", is_vague=True)
    if seen.always(lambda t: as_truth(t.value) is False):
        return Mistake("never_true", "It never says `True`.", is_vague=True)
    if seen.always(lambda t: as_truth(t.value) is (not t.expected)):
        return Mistake("inverted", "Every answer is the opposite of the right one.")
    if odd := next((t for t in seen.failures if as_truth(t.value) is None), None):
        return Mistake("wrong_type", "It has to return `True` or `False`, without quotes.", odd)
    return None


def as_truth(value: Any) -> bool | None:
    """True or False for anything that stands for one. None passes for False."""
    return bool(value) if isinstance(value, bool | None) or as_number(value) in (0, 1) else None


def is_close(value: Any, right: float) -> bool:
    number = as_number(value)
    return number is not None and (number == right or abs(number - right) < 1e-9)


def _wrong_number(trial: Trial) -> Problem:
    if (right := trial.expected) == math.inf:
        return Problem(WRONG_NUMBER, right="math.inf")
    fraction = Fraction(right).limit_denominator(10**4)
    is_a_decimal = isinstance(right, float) and is_close(round(right, 4), right)
    if is_a_decimal or not math.isclose(fraction, right, rel_tol=1e-13):
        return Problem(WRONG_NUMBER, right=f"{right:.10g}")
    return Problem(WRONG_NUMBER, right=fraction)


NUMBER = Judge(is_close, _wrong_number)


def as_squares(value: Any) -> list[Move] | None:
    if not isinstance(value, list | tuple):
        return None
    squares = [move for item in value if (move := as_move(item))]
    return sorted(squares) if len(squares) == len(value) else None


def right_squares(trial: Trial) -> list[Move]:
    """Those to mark. Marks on all the empty ones would say nothing."""
    return trial.expected if len(trial.expected) < position_in(trial).count(" ") else []


SQUARES_IN_ANY_ORDER = Judge(
    lambda answer, right: as_squares(answer) == sorted(right),
    lambda trial: Problem(
        "returned {value} here, but the right list is `{expected}`.", marked=right_squares(trial)
    ),
)


def one_move(reason: Words) -> Judge:
    """Our programs list all the moves that they allow. The right squares follow the `reason`."""
    return replace(
        AnyOf,
        accepts=lambda answer, right: as_move(answer) in right if right else answer is None,
        complain=lambda trial: illegal_move(trial) or poor_move(trial, reason),
        advice=[_no_moves],
    )


def illegal_move(trial: Trial) -> Problem | None:
    board: Board = trial.args.board
    if not (move := as_move(trial.value)):
        reason = "a move is a pair of whole numbers, (row, col)"
    elif move[0] not in range(len(board)) or move[1] not in range(len(board[0])):
        reason = "that square is off the board"
    elif board[move[0]][move[1]] != " ":
        reason = "that square is taken"
    else:
        return None
    return Problem(f"returned {{value}} here, but {reason}.", marked=right_squares(trial))


def poor_move(trial: Trial, reason: Words) -> Problem:
    """It is mild, because it takes all positions to tell whether the player can be beaten."""
    squares, marked = listing(trial.expected), right_squares(trial)
    return Problem(POOR_MOVE, marked=marked, is_mild=True, reason=reason(trial), squares=squares)


def _no_moves(seen: Evidence) -> Mistake | None:
    answered = [t for t in seen.failures if not isinstance(t.value, Problem | None)]
    if odd := next((trial for trial in answered if not as_move(trial.value)), None):
        advice = "A move is one row and one column, as in `return row, col`."
        if not odd.expected:
            advice = "When there is no such square, the answer is `None`."
        elif callable(odd.value):
            advice = "That is a function, and not its answer. To call it, add `(board)`."
        return Mistake("wrong_type", advice, odd)
    moves = [(move, trial.expected) for trial in seen.trials if (move := as_move(trial.value))]
    if answered and len(moves) > ENOUGH_MOVES:
        if all((col, row) in right for (row, col), right in moves):
            return Mistake("swapped_row_col", SWAPPED)
        if all((row - 1, col - 1) in right for (row, col), right in moves):
            return Mistake("off_by_one", "Each row and column is 1 too high. They start at 0.")
    for trial in answered:
        position = position_in(trial)
        if len(position) == 9 and as_move(trial.value) in set(SQUARES) - set(free(position)):
            return Mistake("taken_square", "Only an empty square is a move.", trial, is_vague=True)
    return None


def scripted(observe: Function, code: Callable[..., str]) -> Judge:
    """`observe` hands the function players or buttons, and returns any Problem that it sees."""
    return Judge(lambda *_: True, observe=observe, ask=lambda *_: None, code=code)


def draw_until_all_come_up(examiner: Examiner, case: Case) -> Trial:
    """Ask a random player again and again."""
    picked = set()
    for _ in range(int(DRAWS * examiner.effort)):
        trial = examiner.call(case)
        picked.add(as_move(trial.value))
        if trial.problem or len(picked) == len(case.value):
            return trial
    never = [square for square in case.value if square not in picked]
    mistake = Mistake("unreachable_square", "Each empty square needs a chance.", marked=never)
    if len(picked) == 1:
        mistake = Mistake("not_random", f"It gave the same square every time. {mistake.advice}")
    problem = Problem(NEVER_PICKED, mistake, draws=DRAWS, squares=listing(never))
    return Trial(case, problem, problem=problem)


def listing(items: Iterable[object], joiner: str = "or") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
