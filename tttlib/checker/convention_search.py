"""An experiment: is the function right everywhere if it is called by another convention?"""

import builtins
import contextlib
import importlib.util
import inspect
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tttlib.checker.all_cases import first_failure
from tttlib.checker.convention import ARRAY, LAYOUTS, Convention, Habit, Layout, marks_to_try
from tttlib.checker.exercise import Examiner, Exercise
from tttlib.checker.sieve import Episode, OutOfSteps, Sieve
from tttlib.checker.trial import Mistake
from tttlib.learner_code.inspection import Function, accepts, is_own, names_in, outer_variables
from tttlib.learner_code.shortcut import remembering
from tttlib.learner_code.state import Snapshot, private_copy, recursive_helpers, with_helpers
from tttlib.learner_code.tracing import StepLimit

STEPS = 1_000_000
FULL_RUNS = 3
ADAPTABLE = {"board", "row", "col", "player", "depth", "is_maximizing"}


def other_convention(pristine: Examiner, episodes: list[Episode]) -> Mistake | None:
    exercise = pristine.exercise
    if not ADAPTABLE.issuperset(exercise.parameters) or not is_own(pristine.function):
        return None
    function = private_copy(pristine.function)
    sieve, reset = Sieve(pristine, list(episodes), STEPS), Snapshot(function).restore
    every = _conventions(function, exercise, _layouts(pristine, episodes))
    likely = (
        each for each in every if sieve.lets_through(_adapted(function, each, exercise), reset)
    )
    with contextlib.suppress(OutOfSteps):
        for convention in itertools.islice(likely, FULL_RUNS):
            quick = replace(pristine, function=_quickened(pristine, convention))
            if not (failure := first_failure(quick)):
                ours, theirs = zip(*convention.differences(), strict=True)
                advice = f"Here {'; '.join(ours)}. Yours is right only if {', and '.join(theirs)}."
                return Mistake("other_convention", advice)
            sieve.learn(failure)
    return None


def _conventions(function: Function, exercise: Exercise, layouts: list[Layout]) -> list[Convention]:
    """Those that the function's parameters allow, the nearest to ours first."""
    mentioned = _mentioned(function)
    habits, outer_boards = [(), *exercise.habits_of(function)], [None, *_outer_boards(function)]
    found = [
        Convention(exercise.parameters, parameters, layout, marks, habit, outer)
        for layout, habit, outer in itertools.product(layouts, habits, outer_boards)
        for parameters in _parameter_lists(function, exercise, layout, habit, outer)
        for marks in marks_to_try(mentioned, layout)
    ]
    found.sort(key=lambda each: len(list(each.differences())))
    return [each for each in found if any(each.differences())]


def _layouts(pristine: Examiner, episodes: list[Episode]) -> list[Layout]:
    """An array also hides a shallow copy. So it is tried only on code that looks made for one."""
    examiner = replace(pristine, function=private_copy(pristine.function))
    with StepLimit(examiner.guard, examiner.exercise.steps):
        fault = examiner.attempt(episodes[0].cases[-1]).fault
    crashes = fault and fault.error_type in (TypeError, AttributeError)
    may_fit = crashes or {"np", "numpy"} & _mentioned(pristine.function)
    return [*LAYOUTS, ARRAY] if may_fit and importlib.util.find_spec("numpy") else LAYOUTS


def _parameter_lists(
    function: Function,
    exercise: Exercise,
    layout: Layout,
    habits: Sequence[Habit],
    outer: tuple[str, str] | None,
) -> Iterator[tuple[str, ...]]:
    ours = exercise.parameters
    lists = [ours]
    if Habit.SAYS_WHO in habits:
        lists.insert(0, [name for name in ours if name != "player"])
    if layout.squares and "row" in ours:
        lists.append(["square" if name == "row" else name for name in ours if name != "col"])
    if outer:
        without = [[name for name in names if name != "board"] for names in lists]
        is_defined = any(outer[0] in outer_variables(each) for each in with_helpers(function))
        lists = without + lists if is_defined else without  # else it is a misspelt name
    theirs = list(inspect.signature(function).parameters)
    for names in lists:
        if accepts(function, len(names)):
            # A parameter that is named like ours, such as `r` for `row`, means what ours does.
            meant = [next((name for name in names if name.startswith(own)), None) for own in theirs]
            for order in itertools.permutations(names):
                if all(name in (None, given) for name, given in zip(meant, order, strict=False)):
                    yield order


def _outer_boards(function: Function) -> list[tuple[str, str]]:
    """The outer variables that could be a board, or that do not exist, each with its reader."""
    found: dict[str, str] = {}
    for each in with_helpers(function):
        for name in names_in(each, "LOAD_GLOBAL"):
            value = each.__globals__.get(name, getattr(builtins, name, [0] * 9))
            is_table = isinstance(value, list | dict) or type(value).__name__ == "ndarray"
            if is_table and len(value) in (3, 9, 10):
                found.setdefault(name, each.__name__)
    return list(found.items())


def _mentioned(function: Function) -> set[Any]:
    """The constants and the names in its code."""
    values: list[Any] = []
    for each in with_helpers(function):
        for value in [*outer_variables(each).values(), *names_in(each, "LOAD")]:
            values += value if isinstance(value, tuple | list | frozenset) else [value]
    return {value for value in values if isinstance(value, str | int | None)}


def _adapted(function: Function, convention: Convention, exercise: Exercise) -> Function:
    return convention.adapter(function, exercise.translate, inspect.unwrap(function).__globals__)


def _quickened(pristine: Examiner, convention: Convention) -> Function:
    """Adapted, and remembering its recursive calls."""
    searches = recursive_helpers(pristine.function) if pristine.exercise.searches else []
    outer = convention.outer_board[0] if convention.outer_board else ""

    def quick(old: Function, new: Function) -> Function:
        variables = inspect.unwrap(new).__globals__
        return remembering(new, lambda: variables.get(outer)) if old in searches else new

    return _adapted(private_copy(pristine.function, quick), convention, pristine.exercise)
