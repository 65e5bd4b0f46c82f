"""What can be read from a function without running it: whose it is, and what it uses."""

import contextlib
import dis
import functools
import inspect
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

Function = Callable[..., Any]
CACHED = type(functools.cache(len))
LIBRARY_FOLDERS = [
    Path(str(files("tttlib"))),
    Path(inspect.__file__).parent,  # Python's own, which in a browser is a zip
]
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


def is_learners(code: CodeType) -> bool:
    """False for the code of tttlib, of Python itself and of installed packages."""
    if (filename := code.co_filename) == "<string>":  # `dataclass` and `namedtuple` write there
        return not (code.co_name[:2] == "__" or "_cls" in code.co_varnames)
    return _is_learners_file(filename)


@functools.cache
def _is_learners_file(filename: str) -> bool:
    path = Path(filename)
    if filename.startswith("<frozen") or PACKAGE_FOLDERS.intersection(path.parts):
        return False
    return not any(path.is_relative_to(folder) for folder in LIBRARY_FOLDERS)


def count_as_a_library(folder: Path) -> None:
    LIBRARY_FOLDERS.append(folder)
    _is_learners_file.cache_clear()


def is_own(value: object) -> bool:
    """True for a function that the learner wrote, with or without functools.cache."""
    if isinstance(value, CACHED):
        return is_own(value.__wrapped__)
    return isinstance(value, FunctionType) and is_learners(value.__code__)


def is_from_a_library(function: Any) -> bool:
    """True for one of tttlib's functions, even inside a `partial` or a cache."""
    inner = getattr(function, "func", function)
    if not hasattr(inner, "__code__"):
        inner = getattr(inner, "__wrapped__", inner)
    return hasattr(inner, "__code__") and not is_learners(inner.__code__)


def is_stub(function: object) -> bool:
    """True if the body is only a docstring, comments, `pass` or `...`."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    return isinstance(code, CodeType) and _does_nothing(code)


@functools.lru_cache(maxsize=256)
def _does_nothing(code: CodeType) -> bool:
    def steps(code: CodeType) -> list[tuple[str, Any]]:
        return [(step.opname, step.argval) for step in instructions(code) if step.opname != "NOP"]

    # Each Python has its own bytecode, so compare with stubs that this one has compiled.
    return steps(code) in [steps(stub.__code__) for stub in (lambda: None, lambda: ...)]


def name_of(function: Any, default: str = "your_function") -> str:
    """The function's name. For a lambda, the variable that holds it."""
    name = getattr(function, "__name__", "<lambda>")
    if name != "<lambda>":
        return str(name)
    variables = getattr(function, "__globals__", {})
    holders = [key for key, held in variables.items() if held is function]
    return next((key for key in holders if not key.startswith("_")), default)


def accepts(function: Any, count: int) -> bool:
    """False if the function cannot be called with this many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # no signature to read
        pass
    return True


@functools.lru_cache(maxsize=256)
def instructions(code: CodeType) -> list[dis.Instruction]:
    """The bytecode of a function, and of the functions and comprehensions inside it."""
    inner = [const for const in code.co_consts if isinstance(const, CodeType)]
    return [*dis.get_instructions(code), *(step for each in inner for step in instructions(each))]


def names_in(function: Any, *kinds: str) -> list[Any]:
    """What its steps of these kinds name: "LOAD_GLOBAL" gives the globals that it reads."""
    steps = instructions(function.__code__) if isinstance(function, FunctionType) else []
    return list(dict.fromkeys(step.argval for step in steps if step.opname.startswith(kinds)))


def names_used(functions: Iterable[Any], *more_kinds: str) -> set[str]:
    """The `choice` of `random.choice`, the names in imports, and those of more kinds of step."""
    kinds = ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM", "IMPORT_NAME", *more_kinds)
    return {name for each in filter(is_own, functions) for name in names_in(each, *kinds)}


def outer_variables(function: Any) -> dict[str, Any]:
    """The variables from outside that a function uses, with their values."""
    if isinstance(function, CACHED):
        return {"__wrapped__": function.__wrapped__}
    namespace, used = function.__globals__, names_in(function, "LOAD_GLOBAL", "STORE_GLOBAL")
    found = {name: namespace[name] for name in used if name in namespace}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # a variable that has no value yet
            found[name] = cell.cell_contents
    return found


def assigns_outside(function: FunctionType) -> bool:
    """True if it assigns to a global, a nonlocal or an attribute."""
    nonlocals = set(names_in(function, "STORE_DEREF")) & set(function.__code__.co_freevars)
    return bool(nonlocals or names_in(function, "STORE_GLOBAL", "STORE_ATTR"))
