"""An experiment: which line, after one small edit, makes the function right on every case?"""

import ast
import contextlib
import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from math import inf
from typing import NamedTuple

from tttlib.checker.all_cases import SECONDS, first_failure
from tttlib.checker.edit import Change, Edit, Slip, parsed
from tttlib.checker.edits_in_a_line import edits_in_a_line
from tttlib.checker.edits_of_statements import edits_of_statements
from tttlib.checker.examiner import Examiner
from tttlib.checker.sieve import EFFORT, STEPS_PER_CALL, Episode, OutOfSteps, Sieve, small_cases
from tttlib.checker.speed_ups import cuts_in, speed_ups_in_use, speed_ups_of
from tttlib.drawing.progress import Progress
from tttlib.learner_code.faults import SourceLine
from tttlib.learner_code.inspection import outer_variables, recursive_helpers, with_helpers
from tttlib.learner_code.private_copy import PrivateCopy
from tttlib.learner_code.snapshot import Snapshot
from tttlib.learner_code.source import Definition, definitions, is_safe_to_edit
from tttlib.learner_code.tracing import StepLimit

STEPS = 5_000_000  # for the whole search
STEPS_PER_EDIT = 600  # what compiling one is charged
MEASURED_STEPS = 30_000
WIDER_SAMPLE = 600  # cases
FULL_RUNS = 3


@dataclass(eq=False)
class Repair:
    definition: Definition
    edit: Edit

    @property
    def lines(self) -> list[SourceLine]:
        return [self.definition.line(number) for number in self.edit.lines]

    @contextlib.contextmanager
    def made(self) -> Iterator[bool]:
        """Gives False if Python refuses the edit. Afterwards, `definition.install` undoes it."""
        with self.edit.made():
            yield self.definition.install()


class Finding(NamedTuple):
    repair: Repair | None = None  # the place to look, if there is just one
    slip: Slip | None = None


def search_lines(
    pristine: Examiner, episodes: list[Episode], innocent: Collection[str], progress: Progress
) -> Finding:
    """`episodes` is what to sieve with. The helpers named in `innocent` are not edited."""
    if not is_safe_to_edit(pristine.function):
        return Finding()
    search = _Search(pristine, episodes, innocent)
    repair, slip = None, None
    with contextlib.suppress(OutOfSteps):
        if search.definitions:
            search.measure()
            slip = Slip.CUT if search.is_right_without_cuts() else None
            repair = search.one_repair(progress)
    return Finding(repair, slip or (repair.edit.slip if repair else None))


class _Search:
    def __init__(
        self, pristine: Examiner, episodes: list[Episode], innocent: Collection[str]
    ) -> None:
        self.function = PrivateCopy(pristine.function).function
        self.examiner = replace(pristine, function=self.function)
        self.sieve = Sieve(self.examiner, list(episodes), STEPS)
        self.reset = Snapshot(self.function).restore
        self.definitions = [
            each for each in definitions(self.function) if each.owner.__name__ not in innocent
        ]

    def measure(self) -> None:
        """Let an edited function take a few times the steps of the learner's own."""
        too_long = 0
        for episode in self.sieve.episodes:
            self.reset()
            counter = StepLimit(self.examiner.guard, MEASURED_STEPS)
            self.sieve.run(self.function, episode, counter)
            if not counter.was_reached:
                episode.steps = counter.longest_call
            elif (too_long := too_long + 1) == 3:
                break
        # Most edits mend nothing, and the cheapest failure shows that soonest.
        self.sieve.episodes.sort(
            key=lambda each: self.sieve.limit(each) if each.is_known_to_fail else inf
        )

    def is_right_without_cuts(self) -> bool:
        if not any(episode.is_known_to_fail for episode in self.sieve.episodes):
            return False
        for definition in self.definitions:
            cuts = list(cuts_in(definition.statement))
            if cuts and definition.owner in recursive_helpers(self.function):
                never = [
                    Change(cut, "test", None, parsed("False", cut.lineno).value) for cut in cuts
                ]
                uncut = Repair(definition, Edit((), never))
                if self._passes(uncut, lambda: self._is_sieved() and self._is_right_everywhere()):
                    return True
        return False

    def one_repair(self, progress: Progress) -> Repair | None:
        likely = sorted(self._sieved_repairs(progress), key=_unlikeness)
        passes_wider = cache(lambda repair: self._passes(repair, self._is_right_on_more))
        for _ in range(FULL_RUNS):
            places: list[Repair] = []
            for repair in likely:
                if not any(_share_a_line(repair, known) for known in places) and passes_wider(
                    repair
                ):
                    places.append(repair)
                    if _is_as_likely(repair, places[0]):
                        return None
            if not places:
                return None
            if self._passes(places[0], self._is_right_everywhere):
                return places[0]
            likely = [
                each
                for each in likely
                if each is not places[0] and self._passes(each, self._is_sieved)
            ]
        return None

    def _sieved_repairs(self, progress: Progress) -> Iterator[Repair]:
        in_use = partial(speed_ups_in_use, self.sieve, self.function, self.reset)
        speed_ups = in_use(speed_ups_of(self.function, self.definitions))
        edits = {definition: list(self._edits(definition)) for definition in self.definitions}
        counted, total = itertools.count(), sum(map(len, edits.values()))
        for definition in self.definitions:
            for edit in edits[definition]:
                progress.update(next(counted), total)
                self.sieve.spend(STEPS_PER_EDIT)
                repair = Repair(definition, edit)
                with repair.made() as is_python:
                    is_likely = is_python and self._is_sieved() and self._has_its_method(EFFORT)
                    # Switching off a cache or a cut hides a slip in it, from any of several lines.
                    if is_likely and in_use(speed_ups) == speed_ups:
                        yield repair
            definition.install()

    def _edits(self, definition: Definition) -> Iterator[Edit]:
        outer = outer_variables(definition.owner)
        for each in with_helpers(self.function):
            if definition.owner.__globals__.get(name := each.__name__) is each:
                outer[name] = each
        yield from edits_in_a_line(definition.statement, outer)
        if isinstance(definition.statement, ast.FunctionDef):
            yield from edits_of_statements(definition.statement)

    def _passes(self, repair: Repair, test: Callable[[], bool]) -> bool:
        with repair.made():
            self.reset()
            passes = test()
        repair.definition.install()
        return passes

    def _is_sieved(self) -> bool:
        return self.sieve.lets_through(self.function, self.reset)

    def _has_its_method(self, effort: float) -> bool:
        self.reset()
        return not self.examiner.exercise.judge_method(replace(self.examiner, effort=effort))

    def _is_right_on_more(self) -> bool:
        """A full run can take long, so rival places are weighed on a sample."""
        if not self._is_sieved():  # it may have learnt a failure since
            return False
        cases = small_cases(self.examiner.exercise, self.examiner.exercise.all_cases)
        self.sieve.spend(STEPS_PER_CALL * WIDER_SAMPLE)
        quick = replace(self.examiner, effort=EFFORT, seconds=min(SECONDS, self.examiner.seconds))
        trials = map(quick.attempt, cases[:: 1 + len(cases) // WIDER_SAMPLE])
        if failure := next((trial for trial in trials if trial.problem), None):
            self.sieve.learn(failure)
        return not failure and self._has_its_method(effort=1)

    def _is_right_everywhere(self) -> bool:
        self.reset()
        if failure := first_failure(self.examiner):
            self.sieve.learn(failure)
        return not failure


def _unlikeness(repair: Repair) -> tuple[int, bool, bool]:
    return len(repair.edit.lines), repair.edit.is_detour, repair.edit.slip is None


def _share_a_line(one: Repair, other: Repair) -> bool:
    return one.definition is other.definition and bool({*one.edit.lines} & {*other.edit.lines})


def _is_as_likely(rival: Repair, best: Repair) -> bool:
    """A rival is set aside only if it is a longer way round, and in the same function."""
    is_longer = (len(rival.edit.lines), rival.edit.is_detour) > (
        len(best.edit.lines),
        best.edit.is_detour,
    )
    return rival is not best and not (is_longer and rival.definition is best.definition)
