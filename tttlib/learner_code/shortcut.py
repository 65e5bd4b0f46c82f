"""A faster copy of a learner's search, which remembers the results of its recursive calls."""

import functools
import inspect
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from tttlib.learner_code.inspection import (
    CACHED,
    Function,
    assigns_outside,
    is_own,
    outer_variables,
    recursive_helpers,
    with_helpers,
)
from tttlib.learner_code.private_copy import CONTAINERS, PrivateCopy

CONSTANTS = (int, float, str, type(None), range, frozenset, Fraction)


class Shortcut:
    """A copy of a search that remembers the results of its recursive calls.

    That is only the same search if it keeps no state. So code that might is refused (`function`
    is None), and `is_sound` tells whether a list or dictionary has changed after all.
    """

    def __init__(self, function: Function) -> None:
        self.function: Function | None = None
        recursive = recursive_helpers(function)
        recursive = [each for each in recursive if not inspect.isgeneratorfunction(each)]
        if recursive and all(map(_looks_stateless, with_helpers(function))):
            made = PrivateCopy(
                function, lambda old, new: _remembering(new) if old in recursive else new
            )
            self._containers = made.containers
            self._before = repr(made.containers)
            # An empty container can only be there to be filled.
            self.function = made.function if all(made.containers) else None

    def is_sound(self) -> bool:
        return repr(self._containers) == self._before


def _looks_stateless(function: Any) -> bool:
    if isinstance(function, CACHED) or assigns_outside(function) or vars(function):
        return False
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return all(_is_inert(value) for value in [*outer_variables(function).values(), *defaults])


def _is_inert(value: Any) -> bool:
    if isinstance(value, tuple):
        return _is_constant(value)
    if isinstance(value, ModuleType | FunctionType | BuiltinFunctionType | type):
        home = value.__name__ if isinstance(value, ModuleType) else value.__module__
        if isinstance(value, type):
            return issubclass(value, tuple) or home in ("builtins", "fractions")
        safe = ("tttlib", "math", "copy", "random", "itertools", "operator", "numpy")
        owner = type(getattr(value, "__self__", None)).__module__
        return is_own(value) or (home or owner).partition(".")[0] in safe
    return isinstance(value, CONSTANTS + CONTAINERS) or type(value).__module__ == "random"


def _is_constant(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, CONSTANTS)


def _remembering(function: Function) -> Function:
    memory: dict[tuple[Any, ...], Any] = {}
    recall = memory.get

    @functools.wraps(function, updated=())
    def remembered(*args: Any, **options: Any) -> Any:
        try:
            (a, b, c), (d, e, f), (g, h, i) = board = args[0]
            rest: Any = (*args[1:], *options.items()) if options else args[1:]
            key = (a, b, c, d, e, f, g, h, i, rest)
            result = recall(key)
        except (TypeError, ValueError, IndexError):  # not a board, or a dictionary is handed on
            rest = None
        if rest is None:
            return function(*args, **options)
        if result is None:
            result = function(*args, **options)
            # A call that leaves marks behind must be left to do so every time.
            unchanged = board == [[a, b, c], [d, e, f], [g, h, i]]
            if unchanged and (type(result) is int or _is_constant(result)) and is_plain(rest):
                memory[key] = result
        return result

    is_plain = functools.cache(_is_constant)
    return remembered
