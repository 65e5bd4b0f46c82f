"""Private copies of a learner's function and its helpers, to watch or speed up.

The learner's own functions and variables are never touched.
"""

import contextlib
import copy
import dis
import functools
import inspect
from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from tttlib.faults import is_learners

Function = Callable[..., Any]
CONTAINERS = (dict, list, set, deque)
CONSTANTS = (int, float, str, type(None), range, frozenset, Fraction)
CACHED = type(functools.cache(len))


def is_own(value: object) -> bool:
    """True for a function that the learner wrote, with or without functools.cache."""
    if isinstance(value, CACHED):
        return is_own(value.__wrapped__)
    return isinstance(value, FunctionType) and is_learners(value.__code__)


def _is_own_object(value: object) -> bool:
    """True for an instance of one of the learner's classes, or a method of one."""
    owner = value.__self__ if isinstance(value, MethodType) else value
    return not isinstance(owner, tuple) and any(map(is_own, vars(type(owner)).values()))


@functools.lru_cache(maxsize=256)
def instructions(code: CodeType) -> list[dis.Instruction]:
    inner = [const for const in code.co_consts if isinstance(const, CodeType)]
    return [*dis.get_instructions(code), *(step for each in inner for step in instructions(each))]


def uses(function: Any) -> dict[str, Any]:
    """The variables from outside that a function reads."""
    if isinstance(function, CACHED):
        return {"__wrapped__": function.__wrapped__}
    names = [step.argval for step in instructions(function.__code__) if "GLOBAL" in step.opname]
    found = {name: function.__globals__[name] for name in names if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # a variable that has no value yet
            found[name] = cell.cell_contents
    return found


def helpers(function: Any) -> list[Any]:
    """The learner's functions that this one can reach. It is among them if it is recursive."""
    found: list[Any] = []
    waiting = [function] if is_own(function) else []
    while waiting:
        for value in uses(waiting.pop()).values():
            if is_own(value) and value not in found:
                found.append(value)
                waiting.append(value)
    return found


def assigns_outside(function: Any) -> bool:
    """True if it assigns to a global, a nonlocal or an attribute."""
    return isinstance(function, FunctionType) and any(
        step.opname in ("STORE_GLOBAL", "STORE_ATTR")
        or (step.opname == "STORE_DEREF" and step.argval in function.__code__.co_freevars)
        for step in instructions(function.__code__)
    )


class Copy:
    """A copy of a function, its helpers, and the lists, sets and dictionaries that they use.

    `wrap(original, copied)` chooses what each function's callers get in its place.
    """

    def __init__(
        self, function: Function, wrap: Callable[[Any, Function], Function] = lambda _, new: new
    ) -> None:
        self.containers: list[Any] = []
        self._wrap = wrap
        self._copies: dict[int, Any] = {}
        self._namespaces: dict[int, dict[str, Any]] = {}
        self._cells: dict[int, CellType] = {}
        self._unlinked: list[tuple[FunctionType, FunctionType]] = []
        self.function: Function = self._copy(function)
        while self._unlinked:
            self._link(*self._unlinked.pop())

    def _copy(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        new: Any
        if isinstance(value, CONTAINERS) or _is_own_object(value):
            try:
                new = copy.deepcopy(value)
            except Exception:  # it holds something that cannot be copied
                new = copy.copy(value)
            held = getattr(getattr(new, "__self__", new), "__dict__", {}).values()
            self.containers += [each for each in [new, *held] if isinstance(each, CONTAINERS)]
        elif not is_own(value):
            return value
        elif isinstance(value, CACHED):
            cache = functools.lru_cache(**value.cache_parameters())
            new = self._wrap(value, cache(self._copy(value.__wrapped__)))
        else:
            namespace = self._namespaces.setdefault(id(value.__globals__), dict(value.__globals__))
            cells = [self._cells.setdefault(id(c), CellType()) for c in value.__closure__ or ()]
            fresh = FunctionType(value.__code__, namespace, value.__name__, None, tuple(cells))
            fresh.__defaults__ = tuple(map(self._copy, value.__defaults__ or ()))
            fresh.__kwdefaults__ = {
                k: self._copy(v) for k, v in (value.__kwdefaults__ or {}).items()
            }
            vars(fresh).update({k: self._copy(v) for k, v in vars(value).items() if v is not value})
            self._unlinked.append((value, fresh))
            new = self._wrap(value, fresh)
        self._copies[id(value)] = new
        return new

    def _link(self, old: FunctionType, new: FunctionType) -> None:
        cells = dict(zip(old.__code__.co_freevars, new.__closure__ or (), strict=True))
        for name, value in uses(old).items():
            if name in cells:
                cells[name].cell_contents = self._copy(value)
            else:
                new.__globals__[name] = self._copy(value)


class Shortcut:
    """A copy of a search that remembers the results of its recursive calls.

    That is only the same search if it keeps no state. So code that might is refused (`function`
    is None), and `is_sound` tells whether a list or dictionary has changed after all.
    """

    def __init__(self, function: Function) -> None:
        self.function: Function | None = None
        recursive = [each for each in helpers(function) if each in helpers(each)]
        recursive = [each for each in recursive if not inspect.isgeneratorfunction(each)]
        if recursive and all(map(_looks_stateless, [function, *helpers(function)])):
            made = Copy(function, lambda old, new: _remembering(new) if old in recursive else new)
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
    return all(_is_inert(value) for value in [*uses(function).values(), *defaults])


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


def family(function: Function) -> Iterator[Any]:
    """The function itself, if the learner wrote it, and its helpers."""
    if is_own(function):
        yield from dict.fromkeys([function, *helpers(function)])
