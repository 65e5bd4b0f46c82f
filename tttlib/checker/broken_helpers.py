"""An experiment: is the function right once our version stands in for one of its helpers?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case
from tttlib.learner_code.inspection import Function, is_own, outer_variables, with_helpers
from tttlib.learner_code.private_copy import PrivateCopy


class Helper(NamedTuple):
    """An earlier exercise, and our version of it."""

    exercise: Exercise
    stand_in: Function


def own_helpers(function: Function, known: Sequence[Helper]) -> dict[Helper, Function]:
    """The learner's versions of earlier exercises that this function relies on."""
    used = {
        name: value
        for each in with_helpers(function)
        for name, value in outer_variables(each).items()
        if is_own(value) and value is not function
    }
    return {helper: used[helper.exercise.name] for helper in known if helper.exercise.name in used}


def culprit(examiner: Examiner, broken: dict[Helper, Function], case: Case) -> Helper | None:
    """The first of the broken helpers that really makes this case go wrong."""
    for helper in broken:
        if _right_with_stand_ins(examiner, {helper: broken[helper]}, case):
            return helper
    together = len(broken) > 1 and _right_with_stand_ins(examiner, broken, case)
    return next(iter(broken)) if together else None


def _right_with_stand_ins(examiner: Examiner, broken: dict[Helper, Function], case: Case) -> bool:
    ours = {theirs: helper.stand_in for helper, theirs in broken.items()}
    mended = PrivateCopy(examiner.function, lambda old, new: ours.get(old, new)).function
    examiner = replace(examiner, function=mended)
    # Several times, so that a lucky random move does not clear the function.
    repeats = 1 if examiner.exercise.searches else 25
    return not any(examiner.attempt(case).problem for _ in range(repeats))
