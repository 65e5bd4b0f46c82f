"""How a notebook runs when nobody watches: for the grader, the league and `load_player`."""

import ast
import builtins
import contextlib
import functools
import importlib
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

WIDGETS = ("play", "explore", "step_through", "predict", "score_tree", "replay")
SLOW = (*WIDGETS, "plot_tree", "tournament", "status", "export_game", "check", "watch_training")


class Postponed:
    """Stands for the result of a call, which is made only if the learner's code looks into it."""

    def __init__(self, call: Callable[[], Any]) -> None:
        self._value = functools.cache(call)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython asks for ways to draw it
            raise AttributeError(name)
        return getattr(self._value(), name)

    def __bool__(self) -> bool:
        return bool(self._value())

    def plot(self) -> "Postponed":
        return Postponed(lambda: self._value().plot())


def _postponing(name: str) -> Callable[..., Postponed]:
    def postpone(*args: Any, **options: Any) -> Postponed:
        return Postponed(lambda: _tool(name)(*args, **options))

    return postpone


def _load_if_there(path: str, *args: Any, **options: Any) -> Callable[..., Any]:
    """A classmate's file may not be here. This player is tttlib's, so it is nobody's own work."""
    load = functools.cache(functools.partial(_tool("load_player"), Path(path).absolute()))
    with contextlib.suppress(ValueError):  # now, and not in a move that is timed
        load(*args, **options)
    return lambda *given, **named: load(*args, **options)(*given, **named)


def _tool(name: str) -> Any:
    return sys.modules["tttlib"].__getattr__(name)


class WithoutShownLosses(ast.NodeTransformer):
    """`find_loss` may return None, which nothing can stand for. It runs unless it is only shown."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        called = ast.unparse(node.value.func) if isinstance(node.value, ast.Call) else ""
        return ast.copy_location(ast.Pass(), node) if called.endswith("find_loss") else node


@contextlib.contextmanager
def unattended(folder: Path) -> Iterator[None]:
    """Inside, the slow tools are postponed. After it, Python's settings are as they were."""
    tttlib = sys.modules["tttlib"]
    shared = {module: dict(vars(module)) for module in (builtins, random, sys, tttlib)}
    tools = {name: _postponing(name) for name in SLOW} | {"load_player": _load_if_there}
    recursion_limit = sys.getrecursionlimit()
    with contextlib.chdir(folder):
        vars(tttlib).update(tools)
        sys.path = list(sys.path)
        importlib.invalidate_caches()
        try:
            yield
        finally:
            for name in tools:
                delattr(tttlib, name)
            for module, variables in shared.items():
                vars(module).update(variables)
            sys.setrecursionlimit(recursion_limit)
