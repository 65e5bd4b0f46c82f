"""An experiment: is the function right once our answer stands in for one of its helpers?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from tttlib.checker.all_cases import first_failure
from tttlib.checker.course import known_exercises
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case, Mistake, Trial
from tttlib.checker.verdict import Verdict
from tttlib.drawing.markup import brief
from tttlib.learner_code.inspection import Function, is_own, outer_variables
from tttlib.learner_code.state import helpers, private_copy, with_helpers

TRIES = 25  # so that a lucky random move does not clear a function


class Blame(NamedTuple):
    names: list[str]
    verdict: Verdict  # on the first of them
    clears_the_function: bool  # otherwise only the failing call comes right

    def mistake(self, name: str) -> Mistake:
        helper = " and ".join(f"`{each}`" for each in self.names)
        mend = f"Mend `{self.names[0]}`: its own check is below."
        if self.clears_the_function:
            cause = f"The cause is your {helper}: with a correct one, `{name}` is always right."
            return Mistake("broken_helper", f"{cause} {mend}")
        partly = f"With a correct {helper} this call comes out right, but others still do not."
        return Mistake(None, f"{partly} {mend}")


def blame(
    pristine: Examiner, failing: Sequence[Case], examine: Callable[[Function, Exercise], Verdict]
) -> Blame | None:
    """A helper is blamed if it fails its own check, and ours in its place mends the failure."""
    own = _own_helpers(pristine)
    verdict_on = cache(lambda name: examine(own[name], known_exercises()[name]))

    def mends_the_failure(replaced: list[str]) -> bool:
        examiner, tries = _with_ours(pristine, replaced), 1 if pristine.exercise.searches else TRIES
        return not any(examiner.attempt(case).problem for _ in range(tries) for case in failing)

    partly = None
    groups = [[name] for name in own]
    if len(own) > 1:
        groups.append(list(own))
    for group in groups:
        if mends_the_failure(group):
            broken = [name for name in group if not verdict_on(name).passed]
            if broken and mends_the_failure(broken):
                is_cleared = not first_failure(_with_ours(pristine, broken))
                found = Blame(broken, verdict_on(broken[0]), is_cleared)
                if is_cleared:
                    return found
                partly = partly or found
    return partly


def innocent_helpers(pristine: Examiner, failures: list[Trial]) -> set[str]:
    """Those without which the function goes wrong in just the same way."""

    def outcome(trial: Trial) -> tuple[Any, ...]:
        return trial.flaw, trial.fault, brief(trial.value)

    return {
        helper.__name__
        for name, helper in _own_helpers(pristine).items()
        for failure in failures
        if outcome(_with_ours(pristine, [name]).attempt(failure.case)) == outcome(failure)
    }


def _own_helpers(pristine: Examiner) -> dict[str, Function]:
    """Their answers to other exercises that it uses. The earliest is the first to be blamed."""
    function = pristine.function
    used = {
        name: value
        for each in with_helpers(function)
        for name, value in outer_variables(each).items()
        if is_own(value) and value is not function and function not in helpers(value)
    }
    return {name: used[name] for name in known_exercises() if name in used}


def _with_ours(pristine: Examiner, names: list[str]) -> Examiner:
    own = _own_helpers(pristine)
    ours = {own[name]: _stand_in(known_exercises()[name]) for name in names}
    copied = private_copy(pristine.function, lambda old, new: ours.get(old, new))
    return replace(pristine, function=copied)


def _stand_in(exercise: Exercise) -> Function:
    """Their version may have further parameters, such as a window."""
    answer, names = exercise.as_answer(exercise.right), exercise.parameters

    def stand_in(*args: Any, **options: Any) -> Any:
        return answer(*args[: len(names)], *(options[name] for name in names if name in options))

    return stand_in
