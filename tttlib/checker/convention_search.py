"""An experiment: is the function right everywhere if it is called by another convention?"""

import builtins
import contextlib
import functools
import importlib.util
import inspect
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import FunctionType, ModuleType
from typing import Any

from tttlib.checker.all_cases import first_failure
from tttlib.checker.board_forms import ARRAY, LAYOUTS, Layout, marks_to_try
from tttlib.checker.convention import Convention, Habit
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise, Mistake
from tttlib.checker.sieve import Episode, OutOfSteps, Sieve
from tttlib.learner_code.inspection import (
    Function,
    accepts,
    global_names,
    instructions,
    is_own,
    outer_variables,
    recursive_helpers,
    with_helpers,
)
from tttlib.learner_code.private_copy import PrivateCopy
from tttlib.learner_code.snapshot import Snapshot
from tttlib.learner_code.tracing import StepLimit

STEPS = 1_000_000
FULL_RUNS = 3


def other_convention(pristine: Examiner, episodes: list[Episode]) -> Mistake | None:
    exercise = pristine.exercise
    if not exercise.has_conventions or not is_own(pristine.function):
        return None
    function = PrivateCopy(pristine.function).function
    sieve, reset, runs = Sieve(pristine, list(episodes), STEPS), Snapshot(function).restore, 0
    with contextlib.suppress(OutOfSteps):
        for convention in _conventions(function, exercise, _layouts(pristine, episodes)):
            if sieve.lets_through(_adapted(function, convention, exercise), reset):
                failure = first_failure(
                    replace(pristine, function=_quickened(pristine, convention))
                )
                if not failure:
                    return _mistake(convention, exercise)
                sieve.learn(failure)
                runs += 1
                if runs == FULL_RUNS:
                    break
    return None


def _mistake(convention: Convention, exercise: Exercise) -> Mistake:
    theirs, ours = zip(*convention.differences(exercise), strict=True)
    advice = (
        f"Its logic is right in every case, but by another convention: {', and '.join(theirs)}. "
        f"In this course, {'; '.join(ours)}."
    )
    return Mistake("other_convention", advice)


def _conventions(function: Function, exercise: Exercise, layouts: list[Layout]) -> list[Convention]:
    """Those that the function's parameters allow, the nearest to ours first."""
    found, mentioned = [], _mentioned(function)
    habits, outer_boards = [(), *exercise.habits_of(function)], [None, *_outer_boards(function)]
    for layout, habit, outer in itertools.product(layouts, habits, outer_boards):
        for parameters in _parameter_lists(function, exercise, layout, habit, outer):
            for marks in marks_to_try(mentioned, layout):
                found.append(Convention(parameters, layout, marks, habit, outer))
    found.sort(key=lambda each: len(each.differences(exercise)))
    return [each for each in found if each.differences(exercise)]


def _layouts(pristine: Examiner, episodes: list[Episode]) -> list[Layout]:
    """An array also hides a shallow copy. So it is tried only on code that looks made for one."""
    if not importlib.util.find_spec("numpy"):
        return LAYOUTS
    examiner = replace(pristine, function=PrivateCopy(pristine.function).function)
    with StepLimit(examiner.guard, examiner.exercise.steps):
        fault = examiner.attempt(episodes[0].cases[-1]).fault
    crashes = fault and fault.error_type in (TypeError, AttributeError)
    return (
        [*LAYOUTS, ARRAY] if crashes or {"np", "numpy"} & _mentioned(pristine.function) else LAYOUTS
    )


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
    found: dict[str, str] = {}
    for each in with_helpers(function):
        for name in global_names(each):
            if name in each.__globals__:
                value = each.__globals__[name]
                may_be_board = isinstance(value, list | dict) or hasattr(value, "reshape")
                may_be_board = (
                    may_be_board
                    and not callable(value)
                    and not isinstance(value, ModuleType)
                    and len(value) in (3, 9, 10)
                )
            else:
                may_be_board = not hasattr(builtins, name)
            if may_be_board:
                found.setdefault(name, each.__name__)
    return list(found.items())


def _mentioned(function: Function) -> set[Any]:
    """The constants and the names in its code."""
    values: list[Any] = []
    for each in with_helpers(function):
        values += outer_variables(each).values()
        if isinstance(each, FunctionType):
            values += [
                step.argval
                for step in instructions(each.__code__)
                if step.opname.startswith("LOAD")
            ]
    for value in list(values):
        values += value if isinstance(value, tuple | list | frozenset) else []
    return {value for value in values if isinstance(value, str | int | None)}


def _adapted(function: Function, convention: Convention, exercise: Exercise) -> Function:
    namespace = inspect.unwrap(function).__globals__

    def set_outer(board: Any) -> None:
        if convention.outer_board:
            namespace[convention.outer_board[0]] = board

    return convention.adapter(function, exercise, set_outer)


def _quickened(pristine: Examiner, convention: Convention) -> Function:
    """Adapted, and remembering its recursive calls. The usual shortcut knows only our boards."""
    searches = recursive_helpers(pristine.function) if pristine.exercise.searches else []
    outer = convention.outer_board[0] if convention.outer_board else ""

    def remembering(search: Function) -> Function:
        memory: dict[str, Any] = {}
        namespace = inspect.unwrap(search).__globals__

        @functools.wraps(search)
        def remembered(*args: Any, **options: Any) -> Any:
            key = repr((args, options, namespace.get(outer)))
            if key in memory:
                return memory[key]
            result = search(*args, **options)
            if isinstance(result, int | float) and key == repr(
                (args, options, namespace.get(outer))
            ):
                memory[key] = result
            return result

        return remembered

    copied = PrivateCopy(
        pristine.function, lambda old, new: remembering(new) if old in searches else new
    )
    return _adapted(copied.function, convention, pristine.exercise)
