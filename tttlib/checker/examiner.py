"""Puts one case to a function, and has the answer judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case, Problem, Trial, Wrong, shared_board
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function

PLAIN = {bool, int, str, tuple, type(None)}


@dataclass(frozen=True)
class Examiner:
    guard: Guard
    exercise: Exercise
    function: Function
    seconds: float  # for one call
    writes: float = inf
    effort: float = 1  # less than 1 while sieving, when a smaller sample of chance will do

    def attempt(self, case: Case) -> Trial:
        return self.exercise.attempt(self, case)

    def call(self, case: Case) -> Trial:
        """Call the function with the case's board and arguments."""
        if not case.position:
            return self.run(case, self.function, case.args)
        board = case.board()
        return self.run(case, self.function, (board, *case.args), board)

    def run(self, case: Case, script: Function, args: Sequence[Any], board: Any = None) -> Trial:
        """Call the function, or a script that uses it, and watch `board` for changes."""
        value, printed, fault = self.guard.call(script, args, self.seconds, self.writes)
        trial = Trial(
            case, value if type(value) in PLAIN else _without_numpy(value), printed, fault
        )
        if board is not None and _differs(board, case):
            trial.changed_board = board
        if fault:
            trial.problem = Problem(Wrong.FAULT)
        elif trial.changed_board is not None:
            trial.problem = self.exercise.judge_changed_board(trial)
        else:
            trial.problem = self.exercise.judge(trial)
        return trial


def _without_numpy(value: Any) -> Any:
    """NumPy's arrays refuse `==` and `if`, which the judges use freely."""
    if type(value) is list:
        return [item if type(item) in PLAIN else _from_numpy(item) for item in value]
    return _from_numpy(value)


def _from_numpy(value: Any) -> Any:
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def _differs(board: Any, case: Case) -> bool:
    try:
        return bool(board != shared_board(case.position, case.cols))
    except ValueError:  # a row was replaced by a NumPy array
        return True
