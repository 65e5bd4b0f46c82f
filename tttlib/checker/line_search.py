"""An experiment: which line, after one small edit, makes the function right on every case?"""

import ast
import contextlib
import heapq
import itertools
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from tttlib.checker.all_cases import SECONDS, first_failure
from tttlib.checker.edit import Change, Edit, Slip, parsed
from tttlib.checker.edits_of_expressions import edits_of_expressions
from tttlib.checker.edits_of_statements import edits_of_statements
from tttlib.checker.examiner import Examiner
from tttlib.checker.sieve import EFFORT, FAILURES, Episode, OutOfSteps, Sieve, small_cases
from tttlib.learner_code.faults import SourceLine
from tttlib.learner_code.inspection import outer_variables
from tttlib.learner_code.source import Definition, definitions, is_safe_to_edit
from tttlib.learner_code.state import Snapshot, private_copy, recursive_helpers, with_helpers
from tttlib.learner_code.tracing import Branches, Place, StepLimit

STEPS = 3_200_000  # for the whole search
STEPS_TO_FORECAST = 1_000_000  # then its pace shows whether it can finish
STEPS_PER_EDIT = 600  # what compiling one is charged
MEASURED_STEPS = 30_000
WIDER_SAMPLE, STEPS_PER_SAMPLE = 600, 100_000  # cases, and what they are charged
STEPS_PER_METHOD = 1_000_000
FULL_RUNS = 3
LONGEST = 3  # episodes, on which a search has to keep its cuts and its cache


@dataclass(eq=False)
class Repair:
    definition: Definition
    edit: Edit

    @property
    def lines(self) -> list[SourceLine]:
        return [self.definition.line(number) for number in self.edit.lines]

    @property
    def is_in_the_header(self) -> bool:
        function = self.definition.statement
        return isinstance(function, ast.FunctionDef) and any(
            line < function.body[0].lineno for line in self.edit.lines
        )

    def pointer(self, name: str) -> str:
        """The place, and never the fix."""
        function = self.lines[0].function
        look = "Look" if function in (name, "") else f"In `{function}`, look"
        lines = " and ".join(f"line {line.number}, `{line.text}`" for line in self.lines[:2])
        more = ", and the lines like them" if len(self.lines) > 2 else ""
        return f"{look} at {lines}{more}. {self.edit.way.value} makes `{name}` always right."

    @contextlib.contextmanager
    def made(self) -> Iterator[bool]:
        """Gives False if Python refuses the edit. Afterwards, `definition.install` undoes it."""
        with self.edit.made():
            yield self.definition.install()


class Finding(NamedTuple):
    repair: Repair | None = None  # the place to look, if there is just one
    slip: Slip | None = None


def search_lines(pristine: Examiner, episodes: list[Episode], innocent: Collection[str]) -> Finding:
    """`episodes` is what to sieve with. The helpers named in `innocent` are not edited."""
    if not is_safe_to_edit(pristine.function):
        return Finding()
    search = _Search(pristine, episodes, innocent)
    repair, slip = None, None
    with contextlib.suppress(OutOfSteps):
        if search.definitions:
            search.measure()
            slip = Slip.CUT if search.is_right_without_cuts() else None
            repair = search.one_repair()
    if repair and not slip:
        slip = repair.edit.slip
    return Finding(repair, slip)


class _Search:
    def __init__(
        self, pristine: Examiner, episodes: list[Episode], innocent: Collection[str]
    ) -> None:
        self.function = private_copy(pristine.function)
        self.examiner = replace(pristine, function=self.function)
        self.sieve = Sieve(self.examiner, list(episodes), STEPS)
        self.calls_to_beat: float | None = None
        self.speed_ups: set[Place] = set()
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
                continue
            too_long += 1
            if too_long == 3:
                break
        if not any(episode.is_known_to_fail for episode in self.sieve.episodes):
            self.calls_to_beat = self._calls_on_the_longest()
        # Most edits mend nothing, and the cheapest failure shows that soonest.
        self.sieve.episodes.sort(
            key=lambda each: self.sieve.limit(each) if each.is_known_to_fail else inf
        )

    def is_right_without_cuts(self) -> bool:
        if self.calls_to_beat:
            return False
        for definition in self.definitions:
            cuts = list(_cuts_in(definition.statement))
            if cuts and definition.owner in recursive_helpers(self.function):
                never = [
                    Change(cut, "test", None, parsed("False", cut.lineno).value) for cut in cuts
                ]
                uncut = Repair(definition, Edit((), never))
                if self._passes(uncut, lambda: self._is_sieved() and self._is_right_everywhere()):
                    return True
        return False

    def one_repair(self) -> Repair | None:
        """Plain edits come first. In the same function, a detour is no rival to one of those."""
        self.speed_ups = self._in_use(self._cuts_and_look_ups())
        every = [Repair(each, edit) for each in self.definitions for edit in self._edits(each)]
        if self.calls_to_beat:  # a narrower default window saves calls too, but mends nothing
            every = [each for each in every if not each.is_in_the_header]
        detours = [each for each in every if each.edit.is_detour]
        places = self._places([each for each in every if not each.edit.is_detour])
        if len(places) < 2:
            taken = [place.definition for place in places]
            places += self._places([d for d in detours if d.definition not in taken])
        return places[0] if len(places) == 1 else None

    def _places(self, repairs: list[Repair]) -> list[Repair]:
        """None, one that is right on every case, or two rivals."""
        likely = sorted(self._sieved(repairs), key=_unlikeness)
        for _ in range(FULL_RUNS):
            places = self._two_places(likely)
            if len(places) != 1 or self._passes(places[0], self._is_right_everywhere):
                return places
            likely.remove(places[0])
        return []

    def _two_places(self, likely: list[Repair]) -> list[Repair]:
        """The likeliest repair that holds on more cases, and a rival elsewhere if there is one."""
        places: list[Repair] = []
        for repair in likely:
            if len(places) < 2 and not any(_is_no_rival(repair, known) for known in places):
                if self._passes(repair, self._is_right_on_more):
                    places.append(repair)
        return places

    def _sieved(self, repairs: list[Repair]) -> Iterator[Repair]:
        steps_at_start, counted = self.sieve.steps_left, itertools.count()
        for definition, group in itertools.groupby(repairs, lambda repair: repair.definition):
            for repair in group:
                done = next(counted)
                self.sieve.spend(STEPS_PER_EDIT)
                spent, left = steps_at_start - self.sieve.steps_left, self.sieve.steps_left
                # No line is shown before its rivals have been tried, so half a search is of no use.
                if spent > STEPS_TO_FORECAST and spent * (len(repairs) - done) > 2 * left * done:
                    raise OutOfSteps
                with repair.made() as is_python:
                    if is_python and self._is_sieved():
                        yield repair
            definition.install()

    def _edits(self, definition: Definition) -> Iterator[Edit]:
        outer = outer_variables(definition.owner)
        for each in with_helpers(self.function):
            if definition.owner.__globals__.get(name := each.__name__) is each:
                outer[name] = each
        yield from edits_of_expressions(definition.statement, outer)
        if isinstance(definition.statement, ast.FunctionDef):
            yield from edits_of_statements(definition.statement)

    def _passes(self, repair: Repair, test: Callable[[], bool]) -> bool:
        with repair.made():
            self.reset()
            passes = test()
        repair.definition.install()
        return passes

    def _is_sieved(self) -> bool:
        # Where the answers were right and only the work was too much, most edits change neither.
        if self.calls_to_beat and self._calls_on_the_longest() >= self.calls_to_beat:
            return False
        # Switching off a cache or a cut hides a slip in it, from any of several lines.
        return (
            self.sieve.lets_through(self.function, self.reset, first=FAILURES)
            and self._in_use(self.speed_ups) == self.speed_ups
            and self.sieve.lets_through(self.function, self.reset)
        )

    def _cuts_and_look_ups(self) -> set[Place]:
        searches = [d for d in self.definitions if d.owner in recursive_helpers(self.function)]
        return {
            (each.filename, test.lineno)
            for each in searches
            for test in [*_cuts_in(each.statement), *_look_ups_in(each.statement)]
        }

    def _in_use(self, tests: set[Place]) -> set[Place]:
        """Those of the tests that come out both ways."""
        branches = Branches(self.examiner.guard, MEASURED_STEPS)
        for episode in heapq.nlargest(LONGEST, self.sieve.episodes, key=lambda each: each.steps):
            if branches.both_ways(tests) != tests:
                self.reset()
                self.sieve.run(self.function, episode, branches)
        return branches.both_ways(tests)

    def _calls_on_the_longest(self) -> float:
        longest = max(self.sieve.episodes, key=lambda episode: episode.steps)
        self.reset()
        counter = StepLimit(self.examiner.guard, 2 * longest.steps)
        return counter.calls if self.sieve.run(self.function, longest, counter) else inf

    def _is_right_on_more(self) -> bool:
        """A full run can take long, so rival places are weighed on a sample."""
        if not self._is_sieved():  # it may have learnt a failure since
            return False
        cases = small_cases(self.examiner.exercise.all_cases)
        self.sieve.spend(STEPS_PER_SAMPLE)
        quick = replace(self.examiner, effort=EFFORT, seconds=min(SECONDS, self.examiner.seconds))
        trials = map(quick.attempt, cases[:: 1 + len(cases) // WIDER_SAMPLE])
        if failure := next((trial for trial in trials if trial.problem), None):
            self.sieve.learn(failure)
            return False
        self.reset()
        if self.examiner.flaw_in_the_method():
            self.sieve.spend(STEPS_PER_METHOD)  # many edits only switch a speed-up off
            return False
        return True

    def _is_right_everywhere(self) -> bool:
        self.reset()
        if failure := first_failure(self.examiner):
            self.sieve.learn(failure)
        return not failure


def _unlikeness(repair: Repair) -> tuple[int, bool]:
    return len(repair.edit.lines), repair.edit.slip is None


def _is_no_rival(repair: Repair, best: Repair) -> bool:
    """It is on the same line, or needs more lines of the same function."""
    lines, best_lines = set(repair.edit.lines), set(best.edit.lines)
    return repair.definition is best.definition and bool(
        lines & best_lines or len(lines) > len(best_lines)
    )


def _cuts_in(function: ast.AST) -> Iterator[ast.If]:
    """The tests that leave a loop once one number has passed another."""
    loops = [node for node in ast.walk(function) if isinstance(node, ast.For | ast.While)]
    for node in dict.fromkeys(node for loop in loops for node in ast.walk(loop)):
        match node:
            case ast.If(
                test=ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]),
                body=[ast.Break() | ast.Return()],
            ):
                yield node


def _look_ups_in(function: ast.AST) -> Iterator[ast.If]:
    for node in ast.walk(function):
        match node:
            case ast.If(
                test=ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name()]) as test
            ):
                if not isinstance(test.left, ast.Constant):  # `" " in row` is no cache
                    yield node
