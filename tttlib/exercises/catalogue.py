"""Every exercise of the course by name, in the order of the lessons, and `check`."""

import difflib

from tttlib.checker.broken_helpers import Helper
from tttlib.checker.examination import examine
from tttlib.checker.exercise import Exercise
from tttlib.checker.report import Report, Status
from tttlib.checker.verdict import Verdict, verdict_of
from tttlib.drawing.markup import brief
from tttlib.exercises import (
    lesson01_board,
    lesson02_moves,
    lesson03_winner,
    lesson04_random,
    lesson05_blocking,
    lesson06_best_move,
    lesson06_minimax,
    lesson06_recursion,
    lesson07_buttons,
    lesson07_levels,
    lesson08_strategy,
    lesson09_faster_search,
    lesson10_bigger_boards,
    lesson11_project,
)
from tttlib.exercises.stand_ins import STAND_INS
from tttlib.learner_code.inspection import Function, name_of

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for lesson in (
        lesson01_board,
        lesson02_moves,
        lesson03_winner,
        lesson04_random,
        lesson05_blocking,
        lesson06_recursion,
        lesson06_minimax,
        lesson06_best_move,
        lesson07_buttons,
        lesson07_levels,
        lesson08_strategy,
        lesson09_faster_search,
        lesson10_bigger_boards,
        lesson11_project,
    )
    for exercise in lesson.EXERCISES
}
HELPERS = [Helper(EXERCISES[name], stand_in) for name, stand_in in STAND_INS.items()]


def check(function: Function, exercise: str | None = None) -> Verdict:
    """Try a function on the cases of an exercise. By default its name says which."""
    return verdict_of(report_on(function, exercise))


def report_on(function: Function, exercise: str | None = None) -> Report:
    if not callable(function):
        return Report(
            Status.FAILED,
            f"`check` needs the function itself, but was given {brief(function)}. Write its name "
            "without brackets: `ttt.check(best_move)`, not `ttt.check(best_move(board))`.",
            mistake="not_a_function",
        )
    return examine(function, _find(name_of(function) if exercise is None else exercise), HELPERS)


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        close = difflib.get_close_matches(str(name), EXERCISES, 1) or ["best_move"]
        raise ValueError(
            f"There is no exercise called {name!r}. Say which one to check, as in "
            f'ttt.check(my_function, "{close[0]}"). The exercises are: {", ".join(EXERCISES)}.'
        )
    return EXERCISES[name]
