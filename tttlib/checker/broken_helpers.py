"""An experiment: is the function right once our version stands in for one of its helpers?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from tttlib.checker.all_cases import first_failure
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise, Mistake
from tttlib.checker.report import Report, Status
from tttlib.checker.trial import Case, Trial
from tttlib.drawing.markup import brief
from tttlib.learner_code.inspection import Function, helpers, is_own, outer_variables, with_helpers
from tttlib.learner_code.private_copy import PrivateCopy

TRIES = 25  # so that a lucky random move does not clear a function


class Helper(NamedTuple):
    """An earlier exercise, and our version of it."""

    exercise: Exercise
    stand_in: Function


class Blame(NamedTuple):
    names: list[str]
    report: Report  # on the first of them
    clears_the_function: bool  # otherwise only the failing call comes right


def own_helpers(function: Function, known: Sequence[Helper]) -> dict[Helper, Function]:
    """The learner's versions of earlier exercises that this function relies on."""
    used = {
        name: value
        for each in with_helpers(function)
        for name, value in outer_variables(each).items()
        if is_own(value) and value is not function and function not in helpers(value)
    }
    return {helper: used[helper.exercise.name] for helper in known if helper.exercise.name in used}


def blame(
    pristine: Examiner,
    failing: Sequence[Case],
    known: Sequence[Helper],
    examine: Callable[[Function, Exercise], Report],
) -> Blame | None:
    """A helper is blamed if it fails its own check, and ours in its place mends the failure."""
    own = own_helpers(pristine.function, known)
    report_on = cache(lambda helper: examine(own[helper], helper.exercise))

    def with_ours(replaced: Sequence[Helper]) -> Examiner:
        return _with_stand_ins(pristine, {own[helper]: helper.stand_in for helper in replaced})

    def mends_the_failure(replaced: Sequence[Helper]) -> bool:
        examiner, tries = with_ours(replaced), 1 if pristine.exercise.searches else TRIES
        return not any(examiner.attempt(case).problem for _ in range(tries) for case in failing)

    partly = None
    groups = [[helper] for helper in own]
    for group in [*groups, list(own)] if len(own) > 1 else groups:
        if mends_the_failure(group):
            broken = [helper for helper in group if report_on(helper).status is not Status.PASSED]
            if broken and mends_the_failure(broken):
                names = [helper.exercise.name for helper in broken]
                if not first_failure(with_ours(broken)):
                    return Blame(names, report_on(broken[0]), True)
                partly = partly or Blame(names, report_on(broken[0]), False)
    return partly


def innocent_helpers(pristine: Examiner, failure: Trial, known: Sequence[Helper]) -> set[str]:
    """Those without which the function goes wrong in just the same way."""
    innocent = set()
    for helper, theirs in own_helpers(pristine.function, known).items():
        again = _with_stand_ins(pristine, {theirs: helper.stand_in}).attempt(failure.case)
        if (again.flaw, again.fault, brief(again.value)) == (
            failure.flaw,
            failure.fault,
            brief(failure.value),
        ):
            innocent.add(theirs.__name__)
    return innocent


def _with_stand_ins(pristine: Examiner, ours: dict[Function, Function]) -> Examiner:
    copied = PrivateCopy(pristine.function, lambda old, new: ours.get(old, new))
    return replace(pristine, function=copied.function)


def mistake(blamed: Blame, name: str) -> Mistake:
    helper = " and ".join(f"`{each}`" for each in blamed.names)
    if blamed.clears_the_function:
        return Mistake(
            "broken_helper",
            f"The cause is your {helper}: with a correct one, `{name}` is right in every case. "
            f"Leave `{name}` as it is, and mend `{blamed.names[0]}`. Its own check is below.",
        )
    return Mistake(
        None,
        f"With a correct {helper} this call comes out right, but others still do not. "
        f"Mend `{blamed.names[0]}` first, and then check `{name}` again. Its own check is below.",
    )
