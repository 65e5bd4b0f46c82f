"""A private copy of a learner's function, for experiments that leave their variables alone."""

import copy
import functools
from collections import deque
from collections.abc import Callable, Sequence
from types import CellType, FunctionType, MethodType
from typing import Any

from tttlib.learner_code.inspection import CACHED, Function, is_own, outer_variables

CONTAINERS = (dict, list, set, deque)


class PrivateCopy:
    """A copy of a function, its helpers, and the lists, sets and dictionaries that they use.

    `wrap(original, copied)` chooses what each function's callers get in its place. The containers
    in `emptied` are copied without their content.
    """

    def __init__(
        self,
        function: Function,
        wrap: Callable[[Any, Function], Function] = lambda _, new: new,
        emptied: Sequence[Any] = (),
    ) -> None:
        self._copied_data = {id(each): _emptied_copy(each) for each in emptied}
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
        if isinstance(value, CONTAINERS) or is_own_object(value):
            try:
                new = copy.deepcopy(value, self._copied_data)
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
        for name, value in outer_variables(old).items():
            if name in cells:
                cells[name].cell_contents = self._copy(value)
            else:
                new.__globals__[name] = self._copy(value)


def is_own_object(value: object) -> bool:
    """True for an instance of one of the learner's classes, or a method of one."""
    owner = value.__self__ if isinstance(value, MethodType) else value
    return not isinstance(owner, tuple) and any(map(is_own, vars(type(owner)).values()))


def _emptied_copy(container: Any) -> Any:
    new = copy.copy(container)
    new.clear()
    return new
