"""Runs a function on all of an exercise's cases, and stops early once it has failed enough."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from tttlib.checker.boards import SMALL_SEARCH
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case, Trial
from tttlib.drawing.progress import Progress
from tttlib.learner_code.guard import DEADLINE
from tttlib.learner_code.shortcut import Shortcut

SECONDS = 3.0  # for one call; a search gets more, as its tree grows
SEARCH_SECONDS = 60  # for a single call to a search, outside this module
WRITES = 10_000
SECONDS_PER_NODE, WRITES_PER_NODE = 40e-6, 100
# About how many positions a full search visits, by the number of moves that can follow.
NODES = [1, 2, 5, 16, 65, 300, 1500, 8200, 64_000, 550_000]
UNTOUCHED = 2  # up to this size, a search runs exactly as it was written
ENOUGH_CRASHES = 300
SECONDS_TO_DIAGNOSE = 5  # after the first failure


def seconds_for(exercise: Exercise) -> float:
    return SEARCH_SECONDS if exercise.searches else SECONDS


def first_failure(examiner: Examiner) -> Trial | None:
    last = try_all_cases(examiner, enough_failures=1)[-1]
    return last if last.problem else None


def try_all_cases(
    examiner: Examiner,
    enough_failures: int | None = None,
    show: Callable[[Trial], None] = lambda _: None,
) -> list[Trial]:
    """`show` gets the first failure as soon as that is sure."""
    exercise = examiner.exercise
    with Progress(f"Checking {exercise.name}") as progress:
        enough_failures = enough_failures or exercise.judge.enough_failures
        run = _Run(progress, len(exercise.all_cases), enough_failures, show)
        if exercise.searches:
            _try_in_stages(run, examiner, exercise.all_cases)
        else:
            run.add(replace(examiner, writes=min(WRITES, examiner.writes)), exercise.all_cases)
    return run.trials


@dataclass
class _Run:
    progress: Progress
    total: int
    enough_failures: int
    show: Callable[[Trial], None]
    trials: list[Trial] = field(default_factory=list)
    failed_at: float | None = None

    def add(self, examiner: Examiner, cases: Iterable[Case], is_sure: bool = True) -> bool:
        """Try these cases too. False if there is no point in going on."""
        failures = crashes = 0
        for case in cases:
            trial = examiner.attempt(case)
            self.trials.append(trial)
            self.progress.update(len(self.trials), self.total)
            if not trial.problem:
                continue
            failures += 1
            if trial.fault:
                crashes += 1
            if failures == 1 and is_sure:
                self.show(trial)
            if self.failed_at is None and not trial.problem.is_mild:
                self.failed_at = DEADLINE.clock()
            if self.failed_at is not None:
                trial.used_up_the_time = DEADLINE.clock() - self.failed_at > SECONDS_TO_DIAGNOSE
            if (
                trial.was_stopped
                or failures == self.enough_failures
                or crashes == ENOUGH_CRASHES
                or trial.used_up_the_time
            ):
                return False
        return True


def _try_in_stages(run: _Run, examiner: Examiner, cases: list[Case]) -> None:
    """From late positions to early ones. Each stage's time limit follows the pace so far."""
    shortcut = Shortcut(examiner.function)
    paces = [SECONDS_PER_NODE]
    for size, group in itertools.groupby(cases, lambda case: case.size):
        stage, done, start = list(group), len(run.trials), DEADLINE.clock()
        plain = replace(
            examiner,
            seconds=SECONDS + NODES[size] * max(paces[-2:]),
            writes=WRITES + NODES[size] * WRITES_PER_NODE,
        )
        quick = shortcut.function if size > UNTOUCHED else None
        go_on = run.add(replace(plain, function=quick or plain.function), stage, not quick)
        if quick and not shortcut.is_sound():
            shortcut.function = run.failed_at = None
            del run.trials[done:]
            go_on = run.add(plain, stage)
        if failure := next((trial for trial in run.trials[done:] if trial.problem), None):
            run.show(failure)
        per_node = (DEADLINE.clock() - start) / len(stage) / NODES[size]
        if size >= SMALL_SEARCH:  # smaller ones are too quick to time
            paces.append(max(SECONDS_PER_NODE, 5 * per_node))
        if not go_on or (run.failed_at and size >= SMALL_SEARCH):
            return
