"""Watches a learner's code as it runs: its steps, its recursive calls, and how it returns."""

import dis
import inspect
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, Self

from tttlib.learner_code.faults import FaultKind
from tttlib.learner_code.guard import DEADLINE, Guard
from tttlib.learner_code.inspection import Function, is_learners

ENDLESS_LINE = 0.5  # seconds
STEPS_BETWEEN_LOOKS = 10
HUGE = 100_000  # bytes
PLAIN_DATA = {str, list, tuple, int, float, bool}
Place = tuple[str, int]  # a file, and a line in it


class StepLimit:
    """Counts the learner's lines, and stops a call of the guard after about `limit` of them."""

    def __init__(self, guard: Guard, limit: int) -> None:
        self.steps = self.calls = self.longest_call = 0
        self._now = 0.0
        self._guard, self._limit = guard, limit
        self._call, self._steps_before_call = guard.calls_made, 0

    @property
    def was_reached(self) -> bool:
        return self.longest_call > self._limit

    def __enter__(self) -> Self:
        self._tracer_before = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._tracer_before)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if not (is_learners(frame.f_code) and self._guard.is_calling()):
            return None
        self.calls += 1
        if self._call != self._guard.calls_made:
            self._call, self._steps_before_call = self._guard.calls_made, self.steps
            self._now = DEADLINE.clock()
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        self.steps += 1
        if not self.steps % STEPS_BETWEEN_LOOKS:
            self._look_at(frame)
        return frame.f_trace

    def _look_at(self, frame: FrameType) -> None:
        before, self._now = self._now, DEADLINE.clock()
        if self._now - before > ENDLESS_LINE:
            self._guard.halt(FaultKind.ENDLESS_LOOP)
        # A value that doubles in each round fills the memory in few steps.
        if _holds_something_huge(frame):
            self._guard.halt(FaultKind.TOO_MANY_CALLS)
        if self.steps - self._steps_before_call > self.longest_call:
            self.longest_call = self.steps - self._steps_before_call
            if self.was_reached:
                self._guard.halt(FaultKind.TOO_MANY_CALLS)


def _holds_something_huge(frame: FrameType) -> bool:
    values = list(frame.f_locals.values())
    values += [part for value in values if type(value) is list for part in value[:3]]
    if max(map(sys.getsizeof, values), default=0) <= HUGE:
        return False
    return any(sys.getsizeof(value) > HUGE for value in values if type(value) in PLAIN_DATA)


class Branches(StepLimit):
    """Also notes which lines followed each line. 0 stands for the end of the call."""

    def __init__(self, guard: Guard, limit: int) -> None:
        super().__init__(guard, limit)
        self.following: dict[Place, set[int]] = defaultdict(set)
        self._last_line: dict[int, int] = {}

    def both_ways(self, tests: set[Place]) -> set[Place]:
        return {test for test in tests if len(self.following[test]) > 1}

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        line = frame.f_lineno if event == "line" else 0
        if before := self._last_line.get(id(frame)):
            self.following[frame.f_code.co_filename, before].add(line)
        self._last_line[id(frame)] = line
        return super()._on_line(frame, event, _)


@dataclass
class Call:
    """A call to a function that is recursive, directly or through others."""

    code: CodeType
    arguments: str
    level: int = 0
    children: int = 0


def recursive_calls(
    guard: Guard, function: Function, args: Sequence[Any], seconds: float
) -> list[Call]:
    """Call the function, and list the recursive calls in it. Nested functions count too."""
    stack: list[Call] = []
    calls: list[tuple[Call, tuple[Call, ...]]] = []
    recursive: set[CodeType] = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event not in ("call", "return") or not is_learners(code) or _is_inline(code):
            return
        if event == "return":
            stack.pop()
            return
        if any(call.code is code for call in stack):
            recursive.add(code)
        values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
        call = Call(code, repr([each for each in values if type(each) in PLAIN_DATA]))
        calls.append((call, tuple(stack)))
        stack.append(call)

    _profiled(lambda: guard.call(function, args, seconds), watch)
    for call, callers in calls:
        above = [caller for caller in callers if caller.code in recursive]
        if call.code in recursive and above:
            call.level = len(above)
            above[-1].children += 1
    return [call for call, _ in calls if call.code in recursive]


def _is_inline(code: CodeType) -> bool:
    """A comprehension or a generator, whose frames are entered without being called."""
    return code.co_name.startswith("<") or bool(code.co_flags & inspect.CO_GENERATOR)


def ends_without_a_value(guard: Guard, run: Callable[[], object]) -> bool:
    """True if the last of the learner's functions to end in `run` has no value to return.

    False for a None that came out of a variable or from a helper.
    """
    ends: list[tuple[CodeType, int]] = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and is_learners(frame.f_code) and guard.is_calling():
            ends[:] = [(frame.f_code, frame.f_lasti)]

    _profiled(run, watch)
    for code, offset in ends:
        steps = [step for step in dis.get_instructions(code) if step.offset <= offset]
        # Some Pythons load a constant and return it in one step, and others in two.
        giving = steps[-1] if "CONST" in steps[-1].opname else steps[-2]
        return "CONST" in giving.opname and giving.argval is None
    return False


def _profiled(run: Callable[[], object], watch: Callable[[FrameType, str, Any], None]) -> None:
    profiler_before = sys.getprofile()
    sys.setprofile(watch)
    try:
        run()
    finally:
        sys.setprofile(profiler_before)
