"""`check`: from a function to the exercise that is meant, and its verdict."""

import difflib
import sys

from tttlib.checker.comparison import compare
from tttlib.checker.course import known_exercises
from tttlib.checker.examination import examine
from tttlib.checker.learner_record import add_a_verdict
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.markup import brief
from tttlib.learner_code.inspection import Function, is_from_a_library, name_of
from tttlib.learner_code.source import name_as_written


def check(
    function: Function, exercise: str | None = None, *, against: Function | None = None
) -> Verdict:
    """Try a function on the cases of an exercise. By default its name says which.

    `against` compares it with another function of `(board)` or `(board, player)` instead.
    """
    if not callable(function):
        fact = (
            f"`check` needs the function itself, but was given {brief(function)}. Write its name "
            "without brackets: `ttt.check(best_move)`, not `ttt.check(best_move(board))`."
        )
        return Verdict(Status.FAILED, fact, mistake="not_a_function")
    if against is not None:
        if exercise is not None:
            raise ValueError("Give `check` an exercise's name or `against=`, but not both.")
        return compare(function, against)
    written, exercises = name_as_written(sys._getframe(1)), known_exercises()
    name = exercise_meant(function, written) if exercise is None else exercise
    if not isinstance(name, str) or name not in exercises:
        close = difflib.get_close_matches(str(name), exercises, 1) or ["best_move"]
        raise ValueError(
            f"There is no exercise called {name!r}. Say which one to check, as in "
            f'ttt.check(my_function, "{close[0]}"), or compare two functions with '
            f"ttt.check(mine, against=theirs). The exercises are: {', '.join(exercises)}."
        )
    is_shown_as_ours = is_from_a_library(function) and written not in exercises
    verdict = examine(function, exercises[name], may_be_ours=is_shown_as_ours)
    is_an_example = is_shown_as_ours or name != exercise_meant(function, written)  # or a challenge
    if not is_an_example:
        add_a_verdict(name, function, verdict)
    return verdict


def exercise_meant(function: Function, written: str) -> str:
    """After `mended_b = best_move`, only the call itself says which of the two is checked."""
    return written if written in known_exercises() else name_of(function)
