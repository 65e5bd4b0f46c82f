"""The ways in which a call to a learner's function can go wrong, and plain words for them."""

import linecache
import statistics
import traceback
from enum import StrEnum, auto
from types import CodeType
from typing import NamedTuple

from tttlib.drawing.progress import ipython_shell
from tttlib.learner_code.inspection import is_learners


class FaultKind(StrEnum):
    """In a verdict, the value is the name of the mistake."""

    NOT_WRITTEN = auto()
    CRASH = auto()
    INDEX_ERROR = auto()
    UNDEFINED_NAME = auto()
    BAD_MOVE = auto()
    ENDLESS_LOOP = auto()
    OUT_OF_TIME = auto()
    RUNAWAY_RECURSION = auto()
    ASKS_FOR_INPUT = auto()
    EXITS = auto()
    PRINT_FLOOD = auto()
    TOO_MANY_CALLS = auto()


CRASHES = (FaultKind.CRASH, FaultKind.INDEX_ERROR, FaultKind.UNDEFINED_NAME)

# Each continues a sentence that starts with the function's name.
WHAT = {
    FaultKind.NOT_WRITTEN: "is not written yet",
    **dict.fromkeys(CRASHES, "crashed with `{detail}`"),
    FaultKind.BAD_MOVE: "returned {detail}",
    FaultKind.ENDLESS_LOOP: "was still running after {detail} seconds and was stopped",
    FaultKind.OUT_OF_TIME: "was still thinking when its time was up",
    FaultKind.RUNAWAY_RECURSION: "kept calling itself without end",
    FaultKind.ASKS_FOR_INPUT: "called `input()`",
    FaultKind.EXITS: "called `exit()`",
    FaultKind.PRINT_FLOOD: "printed thousands of lines in one call and was stopped",
    FaultKind.TOO_MANY_CALLS: "makes too many calls",
}
ADVICE = {
    FaultKind.ENDLESS_LOOP: "Follow this call through your code, and see whether it can end.",
    FaultKind.OUT_OF_TIME: "It has to answer within the `seconds` that it is given.",
    FaultKind.RUNAWAY_RECURSION: "Every call must be given a smaller problem than its caller had, "
    "such as a board with one more mark, and the smallest problem must return without a further "
    "call.",
    FaultKind.ASKS_FOR_INPUT: "Nobody is at the keyboard when it runs. It has to work out its "
    "answer from its parameters alone.",
    FaultKind.EXITS: "That would end all of Python. To leave a function, use `return`.",
    FaultKind.INDEX_ERROR: "An index is outside its list, or the list is empty. Indexes start at "
    "0, so the last one is one less than the length.",
    FaultKind.UNDEFINED_NAME: "Check the spelling, and that you have run the cell that defines or "
    "imports this name. A variable needs a value before it is first read.",
}


class SourceLine(NamedTuple):
    """A line of the learner's code. `text` is empty if the source cannot be had."""

    number: int | None
    function: str
    text: str


class Fault(NamedTuple):
    kind: FaultKind
    detail: str = ""
    line: SourceLine | None = None
    error_type: type[BaseException] | None = None
    caller: SourceLine | None = None  # a sound helper can crash on what it is given

    @property
    def was_stopped(self) -> bool:
        return self.kind not in (*CRASHES, FaultKind.BAD_MOVE)

    @property
    def what(self) -> str:
        return WHAT[self.kind].format(detail=self.detail)

    @property
    def where(self) -> str:
        if self.line is None:
            return ""
        number, function, text = self.line
        place = f"Line {number}, in `{function}`" if number else f"In `{function}`"
        if text and self.caller and self.caller.text:
            return f"{place}: `{text}`. `{self.caller.function}` called it: `{self.caller.text}`"
        return f"{place}: `{text}`" if text else f"{place}."

    @property
    def account(self) -> str:
        """All that is known, as words that follow the function's name."""
        return " ".join(filter(None, [f"{self.what}.", self.where, self.advice]))

    @property
    def advice(self) -> str:
        if self.error_type is TypeError and "unhashable type: 'list'" in self.detail:
            return "A list cannot be a key, nor part of one. Text or a tuple of texts can."
        if self.error_type is KeyError:
            return "Something was looked up in a dictionary that has no such key."
        return ADVICE.get(self.kind, "")


NOT_WRITTEN = Fault(FaultKind.NOT_WRITTEN)


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, NotImplementedError):
        return NOT_WRITTEN
    line = line_of(error)
    if isinstance(error, SystemExit):
        return Fault(FaultKind.EXITS, line=line)
    if isinstance(error, RecursionError):
        return Fault(FaultKind.RUNAWAY_RECURSION, line=line)
    kinds = {IndexError: FaultKind.INDEX_ERROR, NameError: FaultKind.UNDEFINED_NAME}
    kind = next((kinds[each] for each in kinds if isinstance(error, each)), FaultKind.CRASH)
    try:
        message = f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:  # an exception of their own, whose __str__ is broken
        message = type(error).__name__
    return Fault(kind, message[:200].replace("`", ""), line, type(error), _caller_of(error))


def line_of(error: BaseException | None) -> SourceLine | None:
    """The last line of the learner's own code that was running."""
    frames = _own_frames(error)
    if frames and isinstance(error, RecursionError):
        frames = [statistics.mode(frames)]  # the line that repeats, not the one that hit the limit
    return _last_line(frames)


def _caller_of(error: BaseException) -> SourceLine | None:
    """The line from which another of the learner's functions called the one that crashed."""
    frames = _own_frames(error)
    crashed = line = _last_line(frames)
    while crashed and line and line.function == crashed.function:
        frames.pop()
        line = _last_line(frames)
    return None if line and line.function.startswith("<") else line


def _own_frames(error: BaseException | None) -> list[tuple[CodeType, int]]:
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    return [(frame.f_code, number) for frame, number in frames if is_learners(frame.f_code)]


def _last_line(frames: list[tuple[CodeType, int]]) -> SourceLine | None:
    if not frames:
        return None
    code, number = frames[-1]
    named = [each.co_name for each, _ in frames if not each.co_name.startswith("<")]
    return source_line(code.co_filename, number, named[-1] if named else code.co_name)


def source_line(filename: str, number: int | None, function: str) -> SourceLine:
    text = linecache.getline(filename, number or 0).strip()
    return SourceLine(number and number + _blank_lines_dropped(filename), function, text)


def _blank_lines_dropped(filename: str) -> int:
    """IPython drops the blank lines at the top of a cell, but the learner still sees them."""
    shell, source = ipython_shell(), "".join(linecache.getlines(filename)).strip()
    if shell and source:
        for cell in reversed(shell.history_manager.input_hist_raw):
            if cell.rstrip().endswith(source):
                return int(cell[: cell.rindex(source)].count("\n"))
    return 0
