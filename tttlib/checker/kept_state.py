"""An experiment: is a failing call right on its own, and wrong only after earlier ones?"""

import bisect
import contextlib
import time
from dataclasses import replace

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Mistake, ScriptedExercise
from tttlib.checker.trial import Case, Trial
from tttlib.learner_code.guard import seeded
from tttlib.learner_code.inspection import CACHED, assigns_outside, with_helpers
from tttlib.learner_code.private_copy import PrivateCopy

REPLAY_SECONDS = 0.3
SEARCH_SECONDS = 5
LONGEST_SEQUENCE = 10
SEEDS = 64  # a function that uses chance may go wrong only now and then


def mistake(earlier: list[Case]) -> Mistake:
    advice = (
        "On its own this call is right. It goes wrong after earlier calls, so something is kept "
        "from one call to the next: a variable outside the function, a list as a default value, or "
        "a cache whose key leaves out something that the answer depends on."
    )
    if earlier:
        advice += " Run the cell that creates it again before you try the calls below."
    return Mistake("keeps_state", advice)


def calls_that_spoil(examiner: Examiner, trials: list[Trial], failure: Trial) -> list[Case] | None:
    """Earlier calls after which a case goes wrong that is right on its own.

    None if state is not to blame. Empty if it is, but only a long run of calls shows it.
    """
    exercise, untouched = examiner.exercise, PrivateCopy(examiner.function)
    functions = with_helpers(untouched.function)
    if isinstance(
        exercise, ScriptedExercise
    ):  # its cases are not plain calls, so they make no sequence to paste
        return None
    if not untouched.containers and not any(
        assigns_outside(each) or isinstance(each, CACHED) for each in functions
    ):
        return None
    history = [trial.case for trial in trials[: trials.index(failure)]]
    deadline = time.monotonic() + SEARCH_SECONDS
    slow = exercise.searches and failure.case.position.count(" ") > 5

    def fails_after(earlier: list[Case], emptied: int | None) -> bool:
        seeds = range(1 if exercise.searches or len(earlier) > LONGEST_SEQUENCE else SEEDS)
        return any(fails_with(seed, earlier, emptied) for seed in seeds)

    def fails_with(seed: int, earlier: list[Case], emptied: int | None) -> bool:
        fresh = PrivateCopy(untouched.function)
        if emptied is not None:
            fresh.containers[emptied].clear()
        seconds = examiner.seconds if slow else REPLAY_SECONDS
        call = replace(examiner, function=fresh.function, seconds=seconds).call
        with seeded(seed):
            for case in earlier:
                call(case)
        with seeded(seed):
            return bool(call(failure.case).problem)

    # The learner's own runs may have filled a cache already, so try with each one emptied too.
    for emptied in [None, *range(len(PrivateCopy(untouched.function).containers))]:
        if any(fails_with(seed, [], emptied) for seed in range(1 if slow else SEEDS)):
            continue
        same_board = [case for case in history if case.position == failure.case.position]
        again = [[failure.case] * count for count in range(1, LONGEST_SEQUENCE)]
        for earlier in [*([case] for case in same_board), *again[: 1 if slow else None]]:
            if fails_after(earlier, emptied):
                return earlier
        needed: list[Case] = []
        rest = history or [trial.case for trial in trials[1:2000]]
        if not fails_after(rest, emptied):
            continue
        with contextlib.suppress(IndexError):
            while len(needed) < LONGEST_SEQUENCE and time.monotonic() < deadline:
                # The shortest start of the history that still spoils it ends on a needed call.
                end = bisect.bisect_left(
                    range(len(rest) + 1),
                    True,
                    key=lambda n: fails_after(rest[:n] + needed, emptied),  # noqa: B023
                )
                if end == 0:
                    return needed
                needed, rest = [rest[end - 1], *needed], rest[: end - 1]
        return []
    return None
