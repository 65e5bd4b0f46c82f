"""A faster copy of a learner's search, which remembers the results of its recursive calls."""

import builtins
import functools
import inspect
import random
import sys
from collections.abc import Iterable
from fractions import Fraction
from types import FunctionType, MethodType, ModuleType
from typing import Any

from tttlib.learner_code.inspection import (
    CACHED,
    Function,
    assigns_outside,
    global_names,
    is_own,
    outer_variables,
    recursive_helpers,
)
from tttlib.learner_code.private_copy import CONTAINERS, PrivateCopy, is_own_object

CONSTANTS = (int, float, str, type(None), range, Fraction)
CONSTANT_GROUPS = (tuple, frozenset)
CHANCE_MODULES = ("random", "secrets", "numpy.random", "numpy.matlib")
STEADY_MODULES = (
    *("builtins", "copy", "fractions", "itertools", "math", "operator", "_operator"),
    *("numpy", "tttlib"),
)
# With these, code can reach what its text does not name.
OPAQUE_BUILTINS = ("__import__", "eval", "exec", "getattr", "globals", "id", "open", "vars")
UNKNOWN = object()
SHARED_GENERATOR = random.choice.__self__  # type: ignore[attr-defined]


class Shortcut:
    """A copy of a search that remembers the results of its recursive calls.

    That is only the same search if it keeps no state. So code that might is refused (`function`
    is None), and `is_sound` tells whether a list or dictionary has changed after all. A function
    that can reach a source of chance runs every time, but its steady helpers are remembered.
    """

    def __init__(self, function: Function) -> None:
        self.function: Function | None = None
        self._containers: list[Any] = []
        steady = [each for each in recursive_helpers(function) if _can_be_remembered(each)]
        if steady and all(map(_looks_stateless, reached := _reached_from(function))):
            made = PrivateCopy(
                function, lambda old, new: _remembering(new) if old in steady else new
            )
            # A function that is kept in a container is not copied, and works on the originals.
            originals = [value for value in reached if isinstance(value, CONTAINERS)]
            self._containers = made.containers + originals
            self.function = made.function
        self._before = repr(self._containers)

    def is_sound(self) -> bool:
        return repr(self._containers) == self._before


def has_own_chance(function: Function) -> bool:
    """True if it can reach chance that leaves no trace in `random.getstate()`."""
    return any(
        _is_chance(value) and value is not random and _owner(value) is not SHARED_GENERATOR
        for value in _reached_from(function)
    )


def _can_be_remembered(function: Function) -> bool:
    if inspect.isgeneratorfunction(function):
        return False
    return not any(map(_is_chance, _reached_from(function)))


def _reached_from(function: Function) -> list[Any]:
    """The function, and every value that it can get at other than through its arguments."""
    # A module can be handed from one function to another, so all their dotted names count.
    own = filter(is_own, _walk(function, set()))
    names = {name for each in own for name in _dotted_names(each)}
    return _walk(function, names)


def _walk(start: Any, dotted_names: set[str]) -> list[Any]:
    found, waiting = {}, [start]
    while waiting:
        value = waiting.pop()
        if id(value) not in found:
            found[id(value)] = value
            waiting += _parts(value, dotted_names)
    return list(found.values())


def _parts(value: Any, dotted_names: set[str]) -> Iterable[Any]:
    if isinstance(value, CACHED):
        return [value.__wrapped__]
    if isinstance(value, FunctionType):
        return _used_by(value) if is_own(value) else _used_by_library(value)
    if isinstance(value, ModuleType):
        if not _is_from(value, STEADY_MODULES + CHANCE_MODULES):
            return []
        return [getattr(value, name) for name in dotted_names & {*vars(value), *dir(value)}]
    if isinstance(value, dict):
        return [*value, *value.values(), getattr(value, "default_factory", None)]
    if isinstance(value, CONTAINERS + CONSTANT_GROUPS):
        return value
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, type):
        return _own_methods(value)
    if is_own_object(value):
        owner = _owner(value)
        return [*getattr(owner, "__dict__", {}).values(), *_own_methods(type(owner))]
    return []


def _used_by(function: FunctionType) -> list[Any]:
    # A module that is not loaded yet cannot be looked into, so nothing is known about it.
    imported = [sys.modules.get(name, UNKNOWN) for name in global_names(function, "IMPORT_NAME")]
    opaque = [getattr(builtins, name) for name in global_names(function) if name in OPAQUE_BUILTINS]
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return [*outer_variables(function).values(), *defaults, *imported, *opaque]


def _used_by_library(function: FunctionType) -> list[Any]:
    """tttlib's own caches change no answer, so only its ways to chance are followed."""
    if not _is_from(function, ("tttlib",)):
        return []
    used = list(outer_variables(function).values())
    for module in [value for value in used if isinstance(value, ModuleType)]:
        used += [vars(module).get(name) for name in _dotted_names(function)]
    functions = [value for value in used if isinstance(value, FunctionType)]
    followed = [each for each in functions if is_own(each) or _is_from(each, ("tttlib",))]
    return followed + [value for value in used if value is random]


def _dotted_names(value: Any) -> list[str]:
    """The `choice` of `random.choice`, and of `from random import choice`."""
    steps = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
    return [name for step in steps for name in global_names(value, step)]


def _owner(value: Any) -> Any:
    """The object of a bound method. Anything else is its own owner."""
    is_method = isinstance(value, MethodType) or inspect.isbuiltin(value)
    owner = value.__self__ if is_method else None
    return value if owner is None or isinstance(owner, ModuleType) else owner


def _is_from(value: Any, modules: tuple[str, ...]) -> bool:
    if isinstance(value, ModuleType):
        home = value.__name__
    else:
        home = getattr(value, "__module__", None) or type(value).__module__
    return any(f"{home}.".startswith(f"{module}.") for module in modules)


def _is_chance(value: Any) -> bool:
    return _is_from(_owner(value), CHANCE_MODULES)


def _looks_stateless(value: Any) -> bool:
    """Judges the value itself. What it holds or uses is judged in its turn."""
    if is_own(value):
        return not (isinstance(value, CACHED) or assigns_outside(value) or vars(value))
    if isinstance(value, CONTAINERS):
        # A copy of the container would get a copy of a generator in it, which no seed reaches.
        held = [each for each in _walk(value, set()) if not isinstance(each, ModuleType)]
        return not _own_methods(type(value)) and not any(map(_is_chance, held))
    if isinstance(value, CONSTANTS + CONSTANT_GROUPS):
        return not _own_methods(type(value))
    if isinstance(value, type) and issubclass(value, tuple):
        return not _own_methods(value)
    if _is_chance(value):
        return True
    if any(value is getattr(builtins, name) for name in OPAQUE_BUILTINS):
        return False
    is_code = isinstance(value, ModuleType) or (callable(value) and _owner(value) is value)
    return is_code and _is_from(value, STEADY_MODULES)


def _own_methods(kind: type) -> list[Function]:
    if kind.__module__ == "builtins":
        return []
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    # A property, a static method and a class method each wrap their function.
    plain = [getattr(each, "fget", None) or getattr(each, "__func__", each) for each in members]
    # `namedtuple` compiles its `__new__` from text, which makes it look like the learner's.
    return [
        each for each in filter(is_own, plain) if not str(each.__module__).startswith("namedtuple_")
    ]


def _is_constant(value: Any) -> bool:
    if isinstance(value, CONSTANT_GROUPS):
        return _looks_stateless(value) and all(map(_is_constant, value))
    return isinstance(value, CONSTANTS) and not _own_methods(type(value))


def _remembering(function: Function) -> Function:
    memory: dict[tuple[Any, ...], Any] = {}
    # A player or a generator that is passed in is no constant, so that call is never remembered.
    are_constants = functools.cache(_is_constant)

    @functools.wraps(function, updated=())
    def remembered(*args: Any, **options: Any) -> Any:
        try:
            board, *others = args
            (a, b, c), (d, e, f), (g, h, i) = board
            rest: Any = (*others, *options.items()) if options else tuple(others)
            key = (a, b, c, d, e, f, g, h, i, rest)
            result = memory.get(key)
        except (TypeError, ValueError):  # not a board, or a dictionary is handed on
            rest = None
        if rest is None:
            return function(*args, **options)
        if result is None:
            result = function(*args, **options)
            # A call that leaves marks behind must be left to do so every time.
            unchanged = board == [[a, b, c], [d, e, f], [g, h, i]]
            if unchanged and (type(result) is int or _is_constant(result)) and are_constants(rest):
                memory[key] = result
        return result

    return remembered
