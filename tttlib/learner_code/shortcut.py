"""A faster copy of a learner's search, which remembers the results of its recursive calls."""

import functools
import inspect
import marshal
import random
from fractions import Fraction
from types import ModuleType
from typing import Any

from tttlib.learner_code.inspection import (
    CACHED,
    Function,
    assigns_outside,
    is_own,
    names_in,
    names_used,
)
from tttlib.learner_code.state import (
    CONTAINERS,
    SHARED_GENERATOR,
    own_methods,
    private_copy,
    reachable,
    recursive_helpers,
)

CONSTANTS = (int, float, str, type(None), range, Fraction)
CHANCE_MODULES = ("random", "secrets", "numpy.random")
STEADY_MODULES = (
    *("builtins", "copy", "fractions", "itertools", "math", "operator", "_operator"),
    *("numpy", "tttlib"),
)
STEADY_TOOLS = ("best_move", "minimax", "find_winning_move", "solve")
RANDOM_TOOLS = {"random", "secrets", "ai_move", "ai_smart_move", "opponent", "tournament"}
# With these, code can reach what its text does not name.
OPAQUE_BUILTINS = {"__import__", "eval", "exec", "getattr", "globals", "id", "open", "vars"}
STABLE_MARSHAL = 2  # later versions write the same data in different ways
LONGEST_KEY = 2000  # bytes. A longer one holds more than a board, such as a cache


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
        if steady and all(map(_looks_stateless, reached := reachable(function))):
            self.function, self._containers = private_copy(
                (function, [each for each in reached if isinstance(each, CONTAINERS)]),
                lambda old, new: remembering(new) if old in steady else new,
                instead={id(each): each for each in reached if _is_chance(each)},
            )
        self._before = repr(self._containers)

    def is_sound(self) -> bool:
        return repr(self._containers) == self._before


def remembering(function: Function) -> Function:
    """A call is remembered by its arguments, if those are plain data and it leaves them alone."""
    memory: dict[bytes, Any] = {}
    has_short_keys, dumps = True, marshal.dumps

    @functools.wraps(function, updated=())
    def remembered(*args: Any, **options: Any) -> Any:
        nonlocal has_short_keys
        given = [args, options] if options else args
        try:
            key = dumps(given, STABLE_MARSHAL) if has_short_keys else b""
        except ValueError:  # it is handed a player, a generator or the like
            key = b""
        if key in memory:
            return memory[key]
        result = function(*args, **options)
        is_constant = type(result) is int or _is_constant(result)
        if len(key) > LONGEST_KEY:
            has_short_keys = False
        elif key and is_constant and key == dumps(given, STABLE_MARSHAL):
            memory[key] = result
        return result

    return remembered


def has_own_chance(function: Function) -> bool:
    """True if it can reach chance that leaves no trace in `random.getstate()`."""
    reached = reachable(function)
    names = names_used(reached)
    has_numpy = "numpy" in names or any(_is_from(each, ("numpy",)) for each in reached)
    if names & {"Random", "SystemRandom", "secrets"} or (has_numpy and "random" in names):
        return True
    shared = (random, SHARED_GENERATOR)
    return any(_is_chance(each) and _owner(each) not in shared for each in reached)


def _can_be_remembered(function: Function) -> bool:
    reached = reachable(function)
    has_chance = any(map(_is_chance, reached)) or any(map(_is_a_random_tool, reached))
    has_chance = has_chance or not RANDOM_TOOLS.isdisjoint(names_used(reached))
    return not (has_chance or inspect.isgeneratorfunction(function))


def _is_a_random_tool(value: Any) -> bool:
    is_a_tool = inspect.isfunction(value) and _is_from(value, ("tttlib.ai", "tttlib.arena"))
    return is_a_tool and value.__name__ not in STEADY_TOOLS


def _owner(value: Any) -> Any:
    """The object of a bound method. Anything else is its own owner."""
    owner = getattr(value, "__self__", None) if inspect.isroutine(value) else None
    return value if owner is None or isinstance(owner, ModuleType) else owner


def _is_from(value: Any, modules: tuple[str, ...]) -> bool:
    home = getattr(value, "__name__" if isinstance(value, ModuleType) else "__module__", None)
    return _lies_in(str(home or type(value).__module__), modules)


def _lies_in(name: str, modules: tuple[str, ...]) -> bool:
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


def _is_chance(value: Any) -> bool:
    return _is_from(_owner(value), CHANCE_MODULES)


def _looks_stateless(value: Any) -> bool:
    """Judges the value itself. What it holds or uses is judged in its turn."""
    if is_own(value):
        known = STEADY_MODULES + CHANCE_MODULES
        return (
            not (isinstance(value, CACHED) or assigns_outside(value) or vars(value))
            and OPAQUE_BUILTINS.isdisjoint(names_in(value, "LOAD_GLOBAL"))
            and all(_lies_in(name, known) for name in names_in(value, "IMPORT_NAME"))
        )
    if isinstance(value, (*CONTAINERS, *CONSTANTS, tuple, frozenset)):
        return not own_methods(type(value))
    if isinstance(value, type) and issubclass(value, tuple):
        return not own_methods(value)
    is_code = isinstance(value, ModuleType) or (callable(value) and _owner(value) is value)
    return _is_chance(value) or (is_code and _is_from(value, STEADY_MODULES))


def _is_constant(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, CONSTANTS)
