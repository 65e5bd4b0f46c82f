"""Plain words for the ways in which a call to a learner's function can go wrong."""

import dis
import linecache
import reprlib
import statistics
import sysconfig
import traceback
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

NOT_THEIRS = (
    str(Path(__file__).parent),
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)

ADVICE = {
    "endless_loop": "Look for a loop whose condition never changes, or a search that never "
    "reaches a finished game.",
    "runaway_recursion": "Every call must be given a smaller problem than its caller had, such "
    "as a board with one more mark, and the smallest problem must return without a further call.",
    "asks_for_input": "Nobody is at the keyboard when it runs. It has to work out its answer "
    "from its parameters alone.",
    "exits": "That would end all of Python. To leave a function, use `return`.",
    "print_flood": "A `print` is probably inside a loop that never ends.",
    "index_error": "An index is outside its list, or the list is empty. Indexes start at 0, so "
    "the last one is one less than the length.",
    "undefined_name": "Check the spelling, and that you have run the cell that defines or "
    "imports this name. A variable needs a value before it is first read.",
}


class Fault(NamedTuple):
    """`what` continues a sentence that starts with the function's name."""

    kind: str
    what: str
    where: str = ""

    @property
    def advice(self) -> str:
        return ADVICE.get(self.kind, "")

    @property
    def was_stopped(self) -> bool:
        return self.kind not in ("crash", "index_error", "undefined_name", "bad_move")


NOT_WRITTEN = Fault("not_written", "is not written yet")


def describe_stop(reason: str, error: BaseException | None, seconds: float) -> Fault:
    what = {
        "endless_loop": f"was still running after {seconds:.0f} seconds and was stopped",
        "asks_for_input": "called `input()`",
        "exits": "called `exit()`",
        "print_flood": "printed thousands of lines in one call and was stopped",
    }
    return Fault(reason, what[reason], learners_line(error))


def describe_error(error: BaseException) -> Fault:
    if isinstance(error, NotImplementedError):
        return NOT_WRITTEN
    if isinstance(error, SystemExit):
        return describe_stop("exits", error, 0)
    if isinstance(error, RecursionError):
        return Fault("runaway_recursion", "kept calling itself without end", learners_line(error))
    kind = "index_error" if isinstance(error, IndexError) else "crash"
    kind = "undefined_name" if isinstance(error, NameError) else kind
    try:
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        message = type(error).__name__
    return Fault(kind, f"crashed with `{message[:200].replace('`', '')}`", learners_line(error))


def learners_line(error: BaseException | None) -> str:
    """The last line of the learner's own code that was running."""
    frames = [
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__ if error else None)
        if is_learners(frame.f_code)
    ]
    if not frames:
        return ""
    if isinstance(error, RecursionError):  # the line that repeats, not the one that hit the limit
        frames = [statistics.mode(frames)]
    code, number = frames[-1]
    name = next((c.co_name for c, _ in reversed(frames) if c.co_name[0] != "<"), code.co_name)
    source = linecache.getline(code.co_filename, number or 0).strip()
    place = f"Line {number}, in `{name}`" if number else f"In `{name}`"
    return f"{place}: `{source}`" if source else f"{place}."


def is_learners(code: CodeType) -> bool:
    return not code.co_filename.startswith(NOT_THEIRS)


def is_stub(function: object) -> bool:
    """True if the body is only a docstring, comments, `pass` or `...`."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    # Each Python has its own bytecode, so compare with stubs that this one has compiled.
    stubs = [lambda: None, lambda: ...]
    return code is not None and _steps(code) in [_steps(stub.__code__) for stub in stubs]


def _steps(code: CodeType) -> list[tuple[str, Any]]:
    return [(s.opname, s.argval) for s in dis.get_instructions(code) if s.opname != "NOP"]


def name_of(function: Any) -> str:
    """The function's name. For a lambda, the variable that holds it."""
    name = getattr(function, "__name__", "<lambda>")
    if name != "<lambda>":
        return str(name)
    holders = [
        key for key, held in getattr(function, "__globals__", {}).items() if held is function
    ]
    return next((key for key in holders if not key.startswith("_")), "your_function")


_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = 9
_SHORT.maxstring = _SHORT.maxother = 60


def brief(value: object) -> str:
    """A value as code in a message, cut short if it is long."""
    try:
        return f"`{_SHORT.repr(value).replace('`', '')}`"
    except ValueError:
        return "a huge number"
