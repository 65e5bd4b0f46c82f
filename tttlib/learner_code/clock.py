"""Clocks for the learner's code that run by the work done, however busy the computer is."""

import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

from tttlib.learner_code.faults import FaultKind
from tttlib.learner_code.guard import DEADLINE, Guard
from tttlib.learner_code.inspection import Function, outer_variables
from tttlib.learner_code.state import own_functions

# As on a real computer, each clock has a start of its own. So code that mixes two goes wrong.
STARTS = {"process_time": 10, "thread_time": 5, "monotonic": 1e6, "perf_counter": 2e6, "time": 2e9}
SECONDS_PER_READING = 1e-5
SECONDS_PER_LINE = 1e-7  # about what a line of a search takes on a desktop


def replace_clocks(
    guard: Guard, function: Function, now: Callable[[], float], sleep: Callable[[float], None]
) -> None:
    """For as long as the guard lasts, this is what the function gets from the module `time`."""
    ours: dict[str, Function] = {"sleep": sleep}
    for name, start in STARTS.items():
        ours[name] = lambda start=start: start + now()
        ours[f"{name}_ns"] = lambda start=start: int((start + now()) * 1e9)
    real = {id(getattr(time, name)): name for name in ours if hasattr(time, name)}
    for name in real.values():
        guard.divert(time, name, ours[name])
    for each in own_functions(function):  # after `from time import monotonic`
        for variable, value in outer_variables(each).items():
            if id(value) in real and each.__globals__.get(variable) is value:
                guard.rebind(each.__globals__, variable, getattr(time, real[id(value)]))


class ProcessorClock:
    """It moves on while the process computes, and by a sleep."""

    def __init__(self, guard: Guard, function: Function) -> None:
        self._seconds = 0.0
        replace_clocks(guard, function, self.now, self._sleep)

    def now(self) -> float:
        return self._seconds + DEADLINE.clock()

    def _sleep(self, seconds: float) -> None:
        self._seconds += seconds


class WorkClock:
    """It moves on when it is read, by a sleep, and during `timed` with each line that runs."""

    def __init__(self, guard: Guard, function: Function) -> None:
        self._guard, self._seconds, self._lines = guard, 0.0, 0
        replace_clocks(guard, function, self._read, self._sleep)

    def timed(self, function: Function, args: Sequence[Any], allowed: float) -> Any:
        """Call the function, inside a call of the guard, and stop it after so many seconds."""
        start, most_lines = self.now(), self._lines + allowed / SECONDS_PER_LINE

        def count(frame: FrameType, event: str, _: object) -> Any:
            self._lines += 1
            if self._lines > most_lines:
                self._guard.halt(FaultKind.OUT_OF_TIME)
            return count

        tracer_before = sys.gettrace()
        sys.settrace(count)
        try:
            answer = function(*args)
        finally:
            sys.settrace(tracer_before)
        if self.now() - start > allowed:
            self._guard.halt(FaultKind.OUT_OF_TIME)
        return answer

    def now(self) -> float:
        return self._seconds + self._lines * SECONDS_PER_LINE

    def _read(self) -> float:
        self._seconds += SECONDS_PER_READING
        return self.now()

    def _sleep(self, seconds: float) -> None:
        self._seconds += seconds
