"""A quick test of many candidate functions: a few cases, each with a limit on its steps."""

import itertools
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tttlib.checker.all_cases import NODES
from tttlib.checker.boards import SMALL_SEARCH
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case, Trial
from tttlib.learner_code.faults import FaultKind
from tttlib.learner_code.inspection import Function
from tttlib.learner_code.tracing import StepLimit

FAILURES, SAMPLES = 10, 50
STEPS_PER_NODE = 300
STEPS_PER_CALL = 50  # what the checker's own work on one is charged
STEPS_PER_HANG = 1_000_000  # for a call that only the clock could stop
EFFORT = 0.1


class OutOfSteps(Exception):
    """The search has done all the work that it may."""


@dataclass
class Episode:
    """Calls to make in this order."""

    cases: Sequence[Case]
    is_known_to_fail: bool = False
    steps: int = 0  # the most that the learner's own function took for one of them


@dataclass
class Sieve:
    examiner: Examiner
    episodes: list[Episode]  # the one that last caught a candidate comes first
    steps_left: int

    def lets_through(
        self, function: Function, reset: Callable[[], None], first: int | None = None
    ) -> bool:
        """False as soon as a case goes wrong. Where none was known to, taking long is no proof."""
        too_long = 0
        for place, episode in enumerate(self.episodes[:first]):
            reset()
            counter = StepLimit(self.examiner.guard, self.limit(episode))
            is_right = self.run(function, episode, counter)
            if counter.was_reached and not episode.is_known_to_fail:
                too_long += 1
                if too_long == 3:
                    break
            elif not is_right:
                self.episodes.insert(0, self.episodes.pop(place))
                return False
        return True

    def run(self, function: Function, episode: Episode, counter: StepLimit) -> bool:
        examiner = replace(self.examiner, function=function, effort=EFFORT)
        random.seed(0)
        steps_before, calls_before = counter.steps, examiner.guard.calls_made
        with counter:
            trials = map(examiner.attempt, episode.cases)
            failure = next((trial for trial in trials if trial.problem), None)
        if failure:
            self.pay_for(failure)
        self.spend(
            counter.steps
            - steps_before
            + STEPS_PER_CALL * (examiner.guard.calls_made - calls_before)
        )
        return not failure

    def learn(self, failure: Trial) -> None:
        self.episodes.insert(0, Episode([failure.case], is_known_to_fail=True))
        self.pay_for(failure)

    def pay_for(self, failure: Trial) -> None:
        if failure.fault and failure.fault.kind is FaultKind.ENDLESS_LOOP:
            self.spend(STEPS_PER_HANG)

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def limit(self, episode: Episode) -> int:
        least = self.examiner.exercise.judge.steps
        if self.examiner.exercise.searches:
            least = STEPS_PER_NODE * (1 + NODES[max(case.size for case in episode.cases)])
        return max(least, 5 * episode.steps)


def episodes_for(exercise: Exercise, failures: Sequence[Trial]) -> list[Episode]:
    """Known failures, and then a spread of all cases. In a search, those near the end."""
    failing = [trial.case for trial in failures]
    failing = small_cases(failing) or failing[:2]
    cases, chance = small_cases(exercise.all_cases), random.Random(0)
    failing = failing[:1] + chance.sample(failing, min(FAILURES, len(failing)))
    spread = chance.sample(cases, min(SAMPLES, len(cases)))
    return [*(Episode([case], True) for case in failing), *(Episode([case]) for case in spread)]


def small_cases(cases: list[Case]) -> list[Case]:
    return list(itertools.takewhile(lambda case: case.size <= SMALL_SEARCH, cases))
