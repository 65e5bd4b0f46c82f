"""The variables that a learner's function can reach, kept so that they can be put back."""

import contextlib
import functools
from collections import deque
from types import FunctionType, MethodType
from typing import Any

from tttlib.learner_code.inspection import Function, global_names, is_own, outer_variables
from tttlib.learner_code.private_copy import CONTAINERS, is_own_object

UNSET = object()


class Snapshot:
    def __init__(self, function: Function) -> None:
        self._contents: list[tuple[Any, Any]] = []  # a container, and a shallow copy of it
        self._globals: list[tuple[dict[str, Any], str, Any]] = []
        self._cells: list[tuple[Any, Any]] = []
        self._caches: list[Any] = []
        self._named: dict[str, Any] = {}
        seen, waiting = set(), [function]
        while waiting:
            value = waiting.pop()
            if not isinstance(value, str | int) and id(value) not in seen:
                seen.add(id(value))
                waiting += self._keep(value)

    def changed_containers(self) -> list[Any]:
        return [live for live, kept in self._contents if not _holds_the_same(live, kept)]

    def has_changed(self) -> bool:
        return (
            any(names.get(name, UNSET) is not value for names, name, value in self._globals)
            or any(cell.cell_contents is not value for cell, value in self._cells)
            or any(cache.cache_info().currsize for cache in self._caches)
            or bool(self.changed_containers())
        )

    def restore(self) -> None:
        """A functools.cache cannot be put back, so it is emptied."""
        for live, kept in self._contents:
            if not _holds_the_same(live, kept):
                live.clear()
                (live.extend if isinstance(live, list | deque) else live.update)(kept)
        for names, name, value in self._globals:
            if value is UNSET:
                names.pop(name, None)
            else:
                names[name] = value
        for cell, value in self._cells:
            cell.cell_contents = value
        for cache in self._caches:
            cache.cache_clear()

    def _keep(self, value: Any) -> list[Any]:
        """Note what can change in this value, and return the values that it holds."""
        if isinstance(value, CONTAINERS):
            self._contents.append((value, value.copy()))
            return list(value.values() if isinstance(value, dict) else value)
        if isinstance(value, tuple):
            return list(value)
        if isinstance(value, functools.partial):
            return [value.func, value.args, value.keywords]
        if is_own_object(value):
            owner = value.__self__ if isinstance(value, MethodType) else value
            return [getattr(owner, "__dict__", None), *filter(is_own, vars(type(owner)).values())]
        if not is_own(value):
            return []
        if not isinstance(value, FunctionType):
            self._caches.append(value)
            return [value.__wrapped__]
        for name in global_names(value, "STORE_GLOBAL"):
            self._globals.append((value.__globals__, name, value.__globals__.get(name, UNSET)))
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):  # a variable that has no value yet
                self._cells.append((cell, cell.cell_contents))
        self._named |= outer_variables(value)
        held = [vars(value), value.__defaults__, value.__kwdefaults__]
        return [*outer_variables(value).values(), *held]

    def changed_names(self) -> list[str]:
        """The outer variables that now have another value, or other content."""
        changed = set(map(id, self.changed_containers()))
        filled = [name for name, value in self._named.items() if id(value) in changed]
        rebound = [
            name for names, name, value in self._globals if names.get(name, UNSET) is not value
        ]
        return sorted({*filled, *rebound})


def _holds_the_same(live: Any, kept: Any) -> bool:
    if len(live) != len(kept):
        return False
    if isinstance(live, set):
        return bool(live == kept)
    if isinstance(live, dict):
        return all(live.get(key, UNSET) is value for key, value in kept.items())
    return all(now is then for now, then in zip(live, kept, strict=True))
