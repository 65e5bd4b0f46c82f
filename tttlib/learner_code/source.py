"""The source of a learner's functions and tables, and a way to run an edited version of it."""

import __future__

import ast
import contextlib
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from tttlib.drawing.progress import ipython_shell
from tttlib.learner_code.faults import SourceLine, source_line
from tttlib.learner_code.inspection import (
    Function,
    instructions,
    is_own,
    names_in,
    names_used,
    outer_variables,
)
from tttlib.learner_code.state import own_methods, with_helpers

HINTS_STAY_TEXT = __future__.annotations.compiler_flag
SAFE_MODULES = {
    *("tttlib", "builtins", "math", "copy", "random", "itertools", "functools", "operator"),
    *("re", "string", "heapq", "bisect"),
    *("collections", "fractions", "statistics", "typing", "time", "numpy", "ipywidgets", "IPython"),
}
UNSAFE_NAMES = {"open", "exec", "eval", "__import__", "get_ipython", "sleep", "save", "savetxt"}
TABLE_MAKERS = {"range", "zip", "list", "tuple", "divmod"}


@dataclass(eq=False)
class Definition:
    """A `def`, or an assignment of plain data, that belongs to a private copy."""

    statement: ast.FunctionDef | ast.Assign
    owner: FunctionType  # the function itself, or one that reads the data

    @property
    def filename(self) -> str:
        return self.owner.__code__.co_filename

    def install(self) -> bool:
        """Make the copy run the statement as it now stands. False if Python refuses it."""
        try:
            if isinstance(self.statement, ast.Assign):
                exec(self._compile(self.statement), self.owner.__globals__)
            else:
                fresh = self.build()
                self.owner.__code__, self.owner.__defaults__ = fresh.__code__, fresh.__defaults__
        except Exception:  # a `break` outside its loop, or a default value that fails
            return False
        return True

    def build(self) -> Any:
        assert isinstance(self.statement, ast.FunctionDef)
        made: dict[str, Any] = {}
        if not (enclosing := self.owner.__code__.co_freevars):
            exec(self._compile(self.statement), self.owner.__globals__, made)
            return made[self.statement.name]
        outer: Any = ast.parse(f"def outer({', '.join(enclosing)}): return {self.statement.name}")
        outer.body[0].body.insert(0, self.statement)
        exec(self._compile(outer.body[0]), self.owner.__globals__, made)
        return made["outer"](*enclosing)

    def line(self, number: int) -> SourceLine:
        name = self.statement.name if isinstance(self.statement, ast.FunctionDef) else ""
        return source_line(self.filename, number, name)

    def _compile(self, statement: ast.stmt) -> Any:
        with warnings.catch_warnings(action="ignore"):
            return compile(ast.Module([statement], []), self.filename, "exec", HINTS_STAY_TEXT)


def definitions(function: Function) -> list[Definition]:
    """Those of the function, its helpers and their tables, as far as their source can be had."""
    found: dict[ast.stmt, Definition] = {}
    modules: dict[str, ast.Module] = {}
    for each in with_helpers(function):
        if isinstance(each, FunctionType):
            filename = each.__code__.co_filename
            module = modules[filename] = modules.get(filename) or _parse(filename)
            for definition in [*_own_def(each, module), *_tables(each, module)]:
                found.setdefault(definition.statement, definition)
    return list(found.values())


def _parse(filename: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse("".join(linecache.getlines(filename)))
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _own_def(function: FunctionType, module: ast.Module) -> Iterator[Definition]:
    code = function.__code__
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if code.co_firstlineno in [node.lineno, *(each.lineno for each in node.decorator_list)]:
                node.decorator_list = []  # the copy has them already
                definition = Definition(node, function)
                with contextlib.suppress(Exception):
                    # The file may have been edited since the function was made.
                    if _outline(definition.build().__code__) == _outline(code):
                        yield definition


def _outline(code: CodeType) -> list[Any]:
    """What two compilations of one source share, wherever they were made."""
    telling = ("CONST", "SMALL_INT", "COMPARE", "BINARY", "CONTAINS", "GLOBAL", "STORE")
    return [
        (step.positions and step.positions.lineno, repr(step.argval))
        for step in instructions(code)
        if any(word in step.opname for word in telling) and not isinstance(step.argval, CodeType)
    ]


def _tables(function: FunctionType, module: ast.Module) -> Iterator[Definition]:
    """Assignments of plain data, in the function's own cell, that still hold."""
    used = outer_variables(function)
    for node in module.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in used:
                calls = {
                    ast.unparse(each.func) for each in ast.walk(value) if isinstance(each, ast.Call)
                }
                with contextlib.suppress(Exception):
                    if calls <= TABLE_MAKERS and used[name]:
                        if repr(eval(ast.unparse(value), function.__globals__)) == repr(used[name]):
                            yield Definition(node, function)


def strip_hints_and_docstrings(code: ast.AST) -> None:
    for node in ast.walk(code):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
            if ast.get_docstring(node):
                node.body = node.body[1:]


def is_safe_to_edit(function: Function) -> bool:
    """Edited code does things that its author never meant, so it must not reach files."""
    for each in with_helpers(function):
        modules = [*names_in(each, "IMPORT_NAME"), *map(_home_of, outer_variables(each).values())]
        packages = {name.lstrip("_").partition(".")[0] for name in modules}
        if UNSAFE_NAMES & names_used([each], "LOAD_GLOBAL") or packages - SAFE_MODULES:
            return False
    return True


def _home_of(value: Any) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    is_a_tuple_class = isinstance(value, type) and issubclass(value, tuple)
    if is_own(value) or is_a_tuple_class or own_methods(type(getattr(value, "__self__", value))):
        return "builtins"
    return str(getattr(value, "__module__", None) or type(value).__module__)


def name_as_written(caller: FrameType) -> str:
    """The `mine` of `check(mine)`, for the call that this frame is making. Or else empty."""
    at = inspect.getframeinfo(caller, context=0).positions
    end = at and (at.end_lineno, at.end_col_offset)
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))):
            match node:
                case ast.Call(args=[ast.Name(id=name), *_]):
                    if (node.end_lineno, node.end_col_offset) == end:
                        return name
    return ""


def outdated(function: Function) -> str | None:
    """The name of a function or helper whose `def` is in a cell that has since run and failed."""
    shell = ipython_shell()
    cells = [cell.strip() for cell in shell.history_manager.input_hist_parsed] if shell else []
    for each in with_helpers(function):
        if isinstance(each, FunctionType) and each.__qualname__ == each.__name__:
            its_cell = "".join(linecache.getlines(each.__code__.co_filename)).strip()
            runs = [cell for cell in cells if re.search(rf"(?m)^def +{each.__name__}\b", cell)]
            is_current = shell and inspect.unwrap(shell.user_ns.get(each.__name__)) is each
            if is_current and its_cell in runs and its_cell != runs[-1]:
                return each.__name__
    return None


def defines(cell: str, name: str) -> bool:
    """Judged by the text alone, so that it also holds for a cell that Python cannot read."""
    definition = rf"(?m)^[ \t]*(?:(?:def|class) +{name}\b|{name} *(?::[^=\n]+)?=(?!=))"
    return re.search(definition, cell) is not None
