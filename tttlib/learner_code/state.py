"""What a learner's function can reach: one walk over it, a private copy, and a snapshot."""

import contextlib
import functools
import io
import pickle
import random
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from types import CellType, FunctionType, MethodType
from typing import Any, TypeVar

from tttlib.learner_code.inspection import CACHED, Function, is_own, names_in, outer_variables

T = TypeVar("T")
CONTAINERS = (dict, list, set, deque)
SHARED_GENERATOR = random.choice.__self__  # type: ignore[attr-defined]
UNSET = object()


def reachable(*values: Any, only: Callable[[Any], bool] = lambda _: True) -> list[Any]:
    """The values, all that they hold, and all that the learner's functions among them use."""
    found, waiting = {}, deque(values)
    while waiting:
        value = waiting.popleft()
        if not isinstance(value, str | int | float) and id(value) not in found and only(value):
            found[id(value)] = value
            waiting += _parts(value)
    return list(found.values())


def _parts(value: Any) -> Iterable[Any]:
    if isinstance(value, CACHED):
        return [value.__wrapped__]
    if is_own(value):
        held = [value.__defaults__, value.__kwdefaults__, vars(value)]
        return [*outer_variables(value).values(), *held]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, MethodType):
        return [value.__self__]
    if isinstance(value, type):
        return own_methods(value)
    parts = [getattr(value, "__dict__", None), type(value)] if own_methods(type(value)) else []
    if isinstance(value, dict):
        return [*parts, *value.values(), getattr(value, "default_factory", None)]
    return [*parts, *value] if isinstance(value, (*CONTAINERS, tuple, frozenset)) else parts


def _own_methods(kind: type) -> list[Function]:
    members = [member for base in kind.__mro__ for member in vars(base).values()]
    # A property, a static method and a class method each wrap their function.
    plain = [getattr(each, "fget", None) or getattr(each, "__func__", each) for each in members]
    return list(filter(is_own, plain))


own_methods: Callable[[type], list[Function]] = functools.lru_cache(maxsize=256)(_own_methods)


def own_functions(function: Any) -> list[FunctionType]:
    """All the learner's functions and methods that it can reach."""
    return list(filter(_is_own_function, reachable(function)))


def _is_own_function(value: Any) -> bool:
    return isinstance(value, FunctionType) and is_own(value)


def with_helpers(function: Any) -> list[Any]:
    """The function and the learner's functions that it names. Empty if it is not the learner's."""
    return reachable(function, only=is_own)


def helpers(function: Any) -> list[Any]:
    """A recursive function is among its own helpers."""
    return reachable(*_parts(function), only=is_own) if is_own(function) else []


def recursive_helpers(function: Any) -> list[Any]:
    return [helper for helper in helpers(function) if helper in helpers(helper)]


def private_copy(
    value: T,
    wrap: Callable[[Any, Function], Function] = lambda _, new: new,
    instead: Mapping[int, Any] | None = None,
) -> T:
    """A copy of the learner's functions and data in a value, for running them without a trace.

    `wrap(original, copied)` chooses what a function's callers get in its place. `instead` has
    what to put in the place of other values, by their `id`. Methods are not copied.
    """
    reached = reachable(value)
    memo = dict(instead or {})
    namespaces: dict[int, dict[str, Any]] = {}
    cells: dict[int, CellType] = {}
    blanks: dict[FunctionType, FunctionType] = {}
    for old in reached:
        if _is_own_function(old):
            if id(old.__globals__) not in namespaces:
                # An edit can bring in a name that the code did not use, such as `board`.
                namespaces[id(old.__globals__)] = {
                    name: held for name, held in old.__globals__.items() if _may_share(name, held)
                }
            closure = tuple(cells.setdefault(id(c), CellType()) for c in old.__closure__ or ())
            namespace = namespaces[id(old.__globals__)]
            blanks[old] = FunctionType(old.__code__, namespace, old.__name__, None, closure)
            memo[id(old)] = wrap(old, blanks[old])
    for old in reversed(reached):
        if isinstance(old, CACHED) and is_own(old):
            cached = functools.lru_cache(**old.cache_parameters())(memo[id(old.__wrapped__)])
            memo[id(old)] = wrap(old, cached)
    held = [
        (old.__defaults__, old.__kwdefaults__, vars(old), outer_variables(old)) for old in blanks
    ]
    value, held = _deep_copy((value, held), memo)
    for new, parts in zip(blanks.values(), held, strict=True):
        _fill(new, *parts)
    return value


def _deep_copy(value: T, instead: dict[int, Any]) -> T:
    """From Python 3.14 on, `copy.deepcopy` cannot be told to replace a function. Pickle can."""

    class Writer(pickle.Pickler):
        def persistent_id(self, part: Any) -> int | None:
            if id(part) not in instead and (type(part) in (str, int) or _is_data(part)):
                return None
            instead.setdefault(id(part), part)
            return id(part)

    class Reader(pickle.Unpickler):
        def persistent_load(self, key: int) -> Any:
            return instead[key]

    written = io.BytesIO()
    Writer(written).dump(value)
    return Reader(io.BytesIO(written.getvalue())).load()  # type: ignore[no-any-return]


def _may_share(name: str, value: Any) -> bool:
    return name.startswith("__") or not _is_data(value)


def _is_data(value: Any) -> bool:
    """False for what copies share: code, modules, widgets, open files and the like."""
    if isinstance(value, MethodType):
        return _is_data(value.__self__)
    if isinstance(value, (*CONTAINERS, tuple, frozenset, functools.partial, random.Random)):
        return value is not SHARED_GENERATOR and not isinstance(value, random.SystemRandom)
    return type(value).__name__ == "ndarray" or bool(own_methods(type(value)))


def _fill(new: FunctionType, defaults: Any, keywords: Any, own: Any, outer: dict[str, Any]) -> None:
    new.__defaults__, new.__kwdefaults__ = defaults, keywords
    vars(new).update(own)
    cells = dict(zip(new.__code__.co_freevars, new.__closure__ or (), strict=True))
    for name, value in outer.items():
        if name in cells:
            cells[name].cell_contents = value
        else:
            new.__globals__[name] = value


def fingerprint(*values: Any) -> list[Any]:
    """Equal at two moments only if the code and data that the values reach are the same."""
    return list(map(_own_content, reachable(values)))


def _own_content(value: Any) -> Any:
    """Without that of the things that it holds, which have their own turn."""
    if not (is_own(value) or _is_data(value)):
        return id(value)
    if isinstance(value, random.Random) or type(value).__name__ == "ndarray":
        return object()  # a change in it could go unseen
    parts = [part if isinstance(part, str | int | float) else type(part) for part in _parts(value)]
    return getattr(value, "__code__", None), list(value) if isinstance(value, dict) else [], parts


class Snapshot:
    """The variables that a function can reach, as they are now."""

    def __init__(self, function: Function) -> None:
        reached = reachable(function)
        self._contents = [(each, each.copy()) for each in reached if isinstance(each, CONTAINERS)]
        self._caches = [each for each in reached if isinstance(each, CACHED) and is_own(each)]
        self._globals: list[tuple[dict[str, Any], str, Any]] = []
        self._cells: list[tuple[CellType, Any]] = []
        self._named: dict[str, Any] = {}
        for own in filter(_is_own_function, reached):
            self._named |= outer_variables(own)
            for name in names_in(own, "STORE_GLOBAL"):
                self._globals.append((own.__globals__, name, own.__globals__.get(name, UNSET)))
            for cell in own.__closure__ or ():
                with contextlib.suppress(ValueError):  # a variable that has no value yet
                    self._cells.append((cell, cell.cell_contents))

    def changed_containers(self) -> list[Any]:
        return [live for live, kept in self._contents if not _holds_the_same(live, kept)]

    def changed_names(self) -> list[str]:
        """The outer variables that now have another value, or other content."""
        changed = set(map(id, self.changed_containers()))
        filled = [name for name, value in self._named.items() if id(value) in changed]
        rebound = [name for held, name, then in self._globals if held.get(name, UNSET) is not then]
        return sorted({*filled, *rebound})

    def has_changed(self) -> bool:
        return (
            bool(self.changed_names() or self.changed_containers())
            or any(cell.cell_contents is not value for cell, value in self._cells)
            or any(cache.cache_info().currsize for cache in self._caches)
        )

    def restore(self) -> None:
        """A functools.cache cannot be put back, so it is emptied."""
        for live, kept in self._contents:
            if not _holds_the_same(live, kept):
                live.clear()
                (live.extend if isinstance(live, list | deque) else live.update)(kept)
        for namespace, name, value in self._globals:
            if value is UNSET:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for cell, value in self._cells:
            cell.cell_contents = value
        for cache in self._caches:
            cache.cache_clear()


def _holds_the_same(live: Any, kept: Any) -> bool:
    if len(live) != len(kept):
        return False
    if isinstance(live, set):
        return bool(live == kept)
    if isinstance(live, dict):
        return all(live.get(key, UNSET) is value for key, value in kept.items())
    return all(now is then for now, then in zip(live, kept, strict=True))
