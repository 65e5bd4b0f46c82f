"""Puts cases to a function, has its answers judged, and keeps the trials."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tttlib.checker.exercise import SECONDS_FOR_ALL, Advice, Exercise, FaultyCheck, observed
from tttlib.checker.trial import CHANGED, FAULT, Case, Mistake, Problem, Trial
from tttlib.checker.values import has_changed, is_identical, is_same, without_numpy
from tttlib.drawing.markup import brief
from tttlib.learner_code.clock import WorkClock
from tttlib.learner_code.guard import MOST_WRITES, Guard
from tttlib.learner_code.inspection import Function, names_used
from tttlib.learner_code.state import private_copy, with_helpers
from tttlib.learner_code.tracing import Call, recursive_calls

RETURNED = "returned {mine} here, but the right answer is {right}."
PRINTED = "printed {mine} here, but has to print {right}."
LEFT = "left `{name}` as {mine}, but has to leave it as {right}."


@dataclass(frozen=True)
class Examiner:
    guard: Guard
    clock: WorkClock
    exercise: Exercise
    function: Function
    seconds: float  # for one call
    writes: int = MOST_WRITES
    effort: float = 1  # less than 1 while edits are tried: a smaller sample of chance will do

    def case(self, *args: Any) -> Case:
        return self.exercise.case(*args)

    def attempt(self, case: Case) -> Trial:
        attempt = self.exercise.judge.attempt
        return attempt(self, case) if attempt else self.call(case)

    def call(self, case: Case) -> Trial:
        """One call, on a copy of the arguments."""
        function, given = self.function, case.arguments()
        args = given
        if observe := self.exercise.judge.observe:
            function, args = observed, [observe, function, *given]
        value, printed, fault = self.guard.call(function, args, self.seconds, self.writes)
        trial = Trial(case, without_numpy(value), printed, case.left_in(given), fault)
        trial.problem = self._problem_in(trial)
        return trial

    def timed(self, case: Case, allowed: float) -> tuple[Trial, float]:
        """A call that has so many seconds on a clock that counts lines, and how many it took."""

        def timed(*args: Any) -> Any:
            return self.clock.timed(self.function, args, allowed)

        start = self.clock.now()
        trial = replace(self, function=timed, seconds=10).call(case)
        return trial, self.clock.now() - start

    def recursive_calls(self, case: Case, after: Sequence[Case] = ()) -> list[Call]:
        """Those that a fresh copy makes for a case, after some earlier ones."""
        fresh = private_copy(self.function)
        for earlier in after:
            self.guard.call(fresh, earlier.arguments(), self.seconds)
        return recursive_calls(self.guard, fresh, case.arguments(), self.seconds)

    def names_used(self) -> set[str]:
        """The outer variables and the attributes that the function and its helpers read."""
        return names_used(with_helpers(self.function), "LOAD_GLOBAL")

    def flaw_in_the_method(self) -> Mistake | None:
        found = self.afterwards()
        return found if isinstance(found, Mistake) else None

    def afterwards(self) -> Mistake | str | None:
        afterwards = self.exercise.judge.afterwards
        return afterwards(self) if afterwards else None

    def _accepts(self, answer: Any, right: Any) -> bool:
        judge = self.exercise.judge
        if not judge.is_guarded:
            return judge.accepts(answer, right)
        accepted, _, fault = self.guard.call(judge.accepts, [answer, right], self.seconds)
        # No judge need expect a missing answer, or what an edit of ours returns.
        if fault and answer is not None and self.effort == 1:
            raise FaultyCheck(f"Its judge {fault.what}. {fault.where}")
        return bool(accepted)

    def _problem_in(self, trial: Trial) -> Problem | None:
        exercise, case = self.exercise, trial.case
        if trial.fault:
            return Problem(FAULT)
        leaves_them_rightly = is_identical(trial.left, case.left)
        if not leaves_them_rightly:
            for name in case.changed_in(trial.left):
                if name not in exercise.changes:
                    return Problem(CHANGED, name=name)
        if type(trial.value) is Problem:
            return trial.value
        mine, right = exercise.answer_in(trial), exercise.answer_in(case)
        if not self._accepts(mine, right):
            if exercise.judge.complain:
                return exercise.judge.complain(trial)
            if exercise.returns or exercise.prints:
                flaw = RETURNED if exercise.returns else PRINTED
                return Problem(flaw, mine=Quoted(mine), right=Quoted(right))
            return _wrongly_left(trial, case) or Problem("does not leave its arguments rightly.")
        if exercise.returns and not leaves_them_rightly:
            return _wrongly_left(trial, case)
        return None


def _wrongly_left(trial: Trial, case: Case) -> Problem | None:
    if trial.left or case.left:
        left = zip(case.args._fields, trial.left or case.args, case.left or case.args, strict=True)
        for name, mine, right in left:
            if has_changed(mine, right) and not is_same(mine, right):
                return Problem(LEFT, name=name, mine=Quoted(mine), right=Quoted(right))
    return None


@dataclass
class Quoted:
    """A value in a Problem. Only that of the trial that is shown is ever made into text."""

    value: Any

    def __format__(self, _: str) -> str:
        return brief(self.value)


@dataclass
class Evidence:
    """All the trials of one check, and the means to make more."""

    examiner: Examiner
    trials: list[Trial]

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.problem]

    def all_failures(self, test: Callable[[Trial], Any]) -> bool:
        return all(map(test, self.failures))

    def always(self, test: Callable[[Trial], Any]) -> bool:
        """True if no call crashed, and the test holds for every trial, right or wrong."""
        return self.all_failures(lambda t: not t.fault and test(t)) and all(map(test, self.trials))

    def is_like(self, program: Function) -> bool:
        """Does it answer every case as this program does? Not if that one crashes or hangs."""
        exercise = self.examiner.exercise

        def agrees(trial: Trial) -> bool:
            other = exercise.answer_of(program, trial.case)
            if Problem in (type(other.value), type(trial.value)):
                return type(other.value) is type(trial.value) and other.value.flaw == trial.flaw
            if exercise.returns and exercise.changes and _wrongly_left(trial, other):
                return False
            return exercise.judge.accepts(exercise.answer_in(trial), exercise.answer_in(other))

        return bool(self.examiner.guard.call(self.always, [agrees], SECONDS_FOR_ALL).value)

    def first_of(self, advice: Iterable[Advice]) -> Mistake | None:
        return next(filter(None, (each(self) for each in advice)), None)

    def where(self, test: Callable[[Trial], Any]) -> "Evidence":
        return Evidence(self.examiner, list(filter(test, self.trials)))
