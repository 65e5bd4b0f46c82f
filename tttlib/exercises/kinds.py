"""The kinds of answer that exercises share: yes or no, a number, squares, a move, and a script."""

import math
import random
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tttlib.arena.referee import move_problem
from tttlib.checker.edit import Slip
from tttlib.checker.exercise import WRONG_ANSWER, Evidence, Examiner, Exercise, Like
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.exercises.oracle import SQUARES, free
from tttlib.game.rules import Move, as_move, as_number
from tttlib.learner_code.inspection import Function

SWAPPED = "Every answer would be right with row and column exchanged. The row always comes first."
ANSWER_BECAUSE = "returned {value} here, but {truth}, so the answer is `{right}`."
POOR_MOVE = "returned {value} here, but {reason} {squares}."
NEVER_PICKED = "was asked {draws:,} times here, and never picked {squares}."
SEARCH_CAUSES = {
    Slip.STARTS_NEAR_ZERO: Mistake("starts_at_zero", "A start value shuts out real scores."),
    Slip.STARTS_AT_WRONG_END: Mistake("start_never_beaten", "A start value shuts out real scores."),
    Slip.CUT: Mistake("unsound_pruning", "With its cuts switched off, it is always right."),
}
# A square with one chance in a hundred is missed in this many draws once in 10**13 checks.
DRAWS = 3000
ENOUGH_MOVES = 8  # to see a pattern in


class Truth(Exercise):
    """Anything that stands for True or False will do."""

    truth: Any = None  # `truth(trial)` says in words what is so

    def is_right(self, trial: Trial, expected: object) -> bool:
        return trial.value is expected or as_truth(trial.value) is bool(expected)

    def problem(self, trial: Trial) -> Problem:
        return Problem(ANSWER_BECAUSE, truth=self.truth(trial), right=trial.expected)

    def remarks(self, seen: Evidence) -> list[str]:
        if any(trial.value is None for trial in seen.trials):
            return ["It returns `None` where `False` is meant. That passes; `False` is clearer."]
        return []

    def diagnose(self, seen: Evidence) -> Mistake | None:
        one_sided = [
            Like("always_true", "It says `True` every time.", lambda *_: True, is_vague=True),
            Like("never_true", "It never says `True`.", lambda *_: False, is_vague=True),
            Like("inverted", "Every answer is the opposite of the right one.", self._opposite),
        ]
        if found := seen.first_of(one_sided):
            return found
        if odd := next((t for t in seen.failures if as_truth(t.value) is None), None):
            return Mistake("wrong_type", "It has to return `True` or `False`, without quotes.", odd)
        return super().diagnose(seen)

    def _opposite(self, *args: Any) -> bool:
        return not self.right(*args)


class Number(Exercise):
    """A number of any type will do, and rounding errors do not count."""

    def is_right(self, trial: Trial, expected: float) -> bool:
        return is_close(trial.value, expected)

    def problem(self, trial: Trial) -> Problem:
        if (right := trial.expected) == math.inf:
            return Problem(WRONG_ANSWER, right="math.inf")
        fraction = Fraction(right).limit_denominator(10**4)
        is_exact = math.isclose(fraction, right, rel_tol=1e-13)
        return Problem(WRONG_ANSWER, right=fraction if is_exact else f"{right:.10g}")


class Squares(Exercise):
    """A list of squares, in any order."""

    def is_right(self, trial: Trial, expected: list[Move]) -> bool:
        return as_squares(trial.value) == sorted(expected)

    def problem(self, trial: Trial) -> Problem:
        return Problem("returned {value} here, but the right list is `{expected}`.")

    def squares_to_mark(self, case: Case) -> list[Move]:
        return case.expected if len(case.expected) < case.position.count(" ") else []


class OneMove(Squares):
    """Our programs list all the moves that they allow, and the answer is any one of those."""

    # Says why a legal move is wrong. The right squares follow it in the sentence.
    reason: Any = None

    def is_right(self, trial: Trial, expected: list[Move]) -> bool:
        return trial.move in expected if expected else trial.value is None

    def as_answer(self, program: Function) -> Function:
        return lambda *args: random.choice([*program(*args)] or [None])

    def problem(self, trial: Trial) -> Problem:
        if reason := move_problem(trial.case.board(), trial.value):
            return Problem("returned {value} here, but {reason}.", reason=reason)
        reason = self.reason(trial) if self.reason else "the move to make is"
        return Problem(POOR_MOVE, reason=reason, squares=listing(trial.expected))

    def is_decisive(self, trial: Trial) -> bool:
        # It takes all positions to tell whether a poor move lets the player be beaten.
        return trial.flaw is not POOR_MOVE

    def diagnose(self, seen: Evidence) -> Mistake | None:
        answered = [t for t in seen.failures if not isinstance(t.value, Problem | None)]
        if odd := next((trial for trial in answered if not trial.move), None):
            advice = "A move is one row and one column, as in `return row, col`."
            if not odd.expected:
                advice = "When there is no such square, the answer is `None`."
            elif callable(odd.value):
                advice = "That is a function, and not its answer. To call it, add `(board)`."
            return Mistake("wrong_type", advice, odd)
        moves = [(trial.move, trial.expected) for trial in seen.trials if trial.move]
        if answered and len(moves) > ENOUGH_MOVES:
            if all((col, row) in right for (row, col), right in moves):
                return Mistake("swapped_row_col", SWAPPED)
            if all((row - 1, col - 1) in right for (row, col), right in moves):
                return Mistake("off_by_one", "Each row and column is 1 too high. They start at 0.")
        for trial in answered:
            if len(trial.position) == 9 and trial.move in set(SQUARES) - set(free(trial.position)):
                advice = "Only an empty square is a move."
                return Mistake("taken_square", advice, trial, is_vague=True)
        return super().diagnose(seen)


class Scripted(Exercise):
    """`observe` hands the function players, buttons or a tree, and returns any Problem it sees."""

    is_scripted = True
    returns = False

    def answer_of(self, program: Function, case: Case) -> Any:
        return None


def draw_until_all_come_up(examiner: Examiner, case: Case) -> Trial:
    """Ask a random player again and again."""
    picked = set()
    for _ in range(int(DRAWS * examiner.effort)):
        trial = examiner.call(case)
        picked.add(trial.move)
        if trial.problem or len(picked) == len(case.expected):
            return trial
    never = [square for square in case.expected if square not in picked]
    mistake = Mistake("unreachable_square", "Each empty square needs a chance.", marked=never)
    if len(picked) == 1:
        mistake = Mistake("not_random", f"It gave the same square every time. {mistake.advice}")
    problem = Problem(NEVER_PICKED, mistake, draws=DRAWS, squares=listing(never))
    return Trial(case, problem, problem=problem)


def is_close(value: Any, right: float) -> bool:
    number = as_number(value)
    return number is not None and (number == right or abs(number - right) < 1e-9)


def as_truth(value: Any) -> bool | None:
    """True or False for anything that stands for one. None passes for False."""
    return bool(value) if isinstance(value, bool | None) or as_number(value) in (0, 1) else None


def as_squares(value: Any) -> list[Move] | None:
    if not isinstance(value, list | tuple):
        return None
    squares = [move for item in value if (move := as_move(item))]
    return sorted(squares) if len(squares) == len(value) else None


def listing(items: Iterable[object], joiner: str = "or") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
