"""An experiment: is a failing call right on its own, and wrong only after earlier ones?"""

import bisect
import itertools
from collections.abc import Sequence
from dataclasses import replace

from tttlib.checker.examiner import Examiner
from tttlib.checker.trial import Case, Mistake, Trial
from tttlib.checker.values import is_same
from tttlib.learner_code.guard import seeded
from tttlib.learner_code.state import Snapshot, private_copy

REPLAYED_CALLS = 60_000  # for finding the few earlier calls that matter
LONGEST_SEQUENCE, MOST_ALIKE = 10, 100
SEEDS = 32  # a function that uses chance may go wrong only now and then


def mistake(failure: Trial, earlier: Sequence[Case], variables: str) -> Mistake:
    advice = "On its own this call is right, but earlier calls leave something behind."
    if variables:
        advice += f" The calls change {variables}."
    if earlier:
        advice += " To see it, run your function's cell again and then the calls below."
    return Mistake("keeps_state", advice, failure, earlier=earlier)


def calls_that_spoil(pristine: Examiner, trials: list[Trial], failure: Trial) -> list[Case] | None:
    """Earlier calls after which a case goes wrong that is right on its own.

    None if state is not to blame. Empty if it is, but no short run of calls shows it.
    """
    if pristine.exercise.judge.code:  # its cases make no sequence to paste
        return None
    examiner = replace(pristine, function=private_copy(pristine.function))
    reset, case, replayed = Snapshot(examiner.function).restore, failure.case, 0
    seeds = range(1 if examiner.exercise.searches else SEEDS)

    def fails_after(earlier: list[Case]) -> bool:
        tried = seeds if len(earlier) <= LONGEST_SEQUENCE else seeds[:1]
        return any(fails_with(seed, earlier) for seed in tried)

    def fails_with(seed: int, earlier: list[Case]) -> bool:
        nonlocal replayed
        replayed += len(earlier)
        reset()
        with seeded(seed):
            if any(trial.was_stopped for trial in map(examiner.call, earlier)):
                return True
        with seeded(seed):
            return bool(examiner.attempt(case).problem)

    if fails_after([]):
        return None
    history = [trial.case for trial in itertools.takewhile(lambda t: t is not failure, trials)]
    alike = [[each] for each in history if is_same(each.args[:1], case.args[:1])]
    is_large = case.size > 5
    again = [[case] * count for count in range(1, 2 if is_large else LONGEST_SEQUENCE)]
    if short := next(filter(fails_after, alike[:MOST_ALIKE] + again), None):
        return short
    rest = history or [trial.case for trial in trials[1:2000]]
    if not fails_after(rest):
        return None
    needed: list[Case] = []
    while len(needed) < LONGEST_SEQUENCE and replayed < REPLAYED_CALLS:
        # The shortest start of the history that still spoils it ends on a needed call.
        ends = range(len(rest) + 1)
        end = bisect.bisect_left(ends, True, key=lambda n: fails_after(rest[:n] + needed))  # noqa: B023
        if end == 0:
            return needed
        if end > len(rest):
            break
        needed, rest = [rest[end - 1], *needed], rest[: end - 1]
    return []
