"""From a function and an exercise to a report: run the trials, and look for the cause."""

import contextlib
import gc
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tttlib.checker import broken_helpers, general_mistakes, kept_state
from tttlib.checker.all_cases import examiner_for, try_all_cases
from tttlib.checker.broken_helpers import Helper
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.findings import failure, not_attempted, success, wrong_parameters
from tttlib.checker.report import Report, Status
from tttlib.checker.trial import Trial
from tttlib.learner_code.faults import NOT_WRITTEN
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts, is_stub, name_of
from tttlib.learner_code.private_copy import PrivateCopy

RETRIES, RETRY_SECONDS = 200, 1  # enough for a one-in-nine guess to come up


def examine(function: Function, exercise: Exercise, helpers: Sequence[Helper]) -> Report:
    name = name_of(function)
    name = exercise.name if name == "your_function" else name
    if is_stub(function):
        return not_attempted(name)
    if not accepts(function, len(exercise.parameters)):
        return wrong_parameters(name, exercise)
    with _no_garbage_collection(), Guard(seed=0) as guard:
        untouched = examiner_for(guard, exercise, PrivateCopy(function).function)
        examiner = examiner_for(guard, exercise, function)
        seen = Evidence(examiner, try_all_cases(examiner))
        if seen.failures:
            return _explain(name, seen, untouched, helpers)
        if mistake := exercise.judge_method(untouched):
            return failure(name, exercise, mistake)
        return success(name, seen)


def _explain(name: str, seen: Evidence, untouched: Examiner, helpers: Sequence[Helper]) -> Report:
    exercise, first = seen.examiner.exercise, seen.failures[0]
    own = broken_helpers.own_helpers(seen.examiner.function, helpers)
    if first.fault == NOT_WRITTEN and not own:
        return not_attempted(name)

    earlier = kept_state.calls_that_spoil(untouched, seen.trials, first)
    if earlier is not None:
        mistake = exercise.diagnose_state(earlier, first.case) or kept_state.mistake(earlier)
        return failure(name, exercise, mistake._replace(trial=first), earlier)

    reports = {helper: examine(theirs, helper.exercise, helpers) for helper, theirs in own.items()}
    broken = {helper: own[helper] for helper in own if reports[helper].status is not Status.PASSED}
    if culprit := broken_helpers.culprit(seen.examiner, broken, first.case):
        advice = (
            f"The cause is your `{culprit.exercise.name}`: with a correct one, this call comes out "
            "right. Fix that first. Its own check is below."
        )
        report = failure(name, exercise, Mistake("broken_helper", advice, first))
        return replace(report, cause=reports[culprit], printed="")
    if first.fault == NOT_WRITTEN:
        return not_attempted(name)

    mistake = general_mistakes.diagnose(seen)
    if not mistake.trial:
        mistake = exercise.illustrate(seen, mistake)
    shown = mistake.trial or first
    if _is_right_by_luck(seen.examiner, shown):
        mistake = mistake._replace(advice=f"{mistake.advice} It is sometimes right here, by luck.")
    return failure(name, exercise, mistake._replace(trial=shown))


def _is_right_by_luck(examiner: Examiner, trial: Trial) -> bool:
    was_stopped = trial.fault and trial.fault.was_stopped
    if was_stopped or examiner.exercise.searches or examiner.exercise.samples_chance:
        return False
    deadline = time.monotonic() + RETRY_SECONDS
    retries = (examiner.attempt(trial.case) for _ in range(RETRIES) if time.monotonic() < deadline)
    return any(not retry.problem for retry in retries)


@contextlib.contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Trials pile up and form no cycles, so collecting would only cost time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
