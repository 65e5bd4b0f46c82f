"""A deadline for a Python without threads, as in a browser. It needs Python 3.12 or newer."""

import sys
import time
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, ClassVar, NoReturn, Self

from tttlib.learner_code.deadline import LONGEST_TICK, TICK, Stop
from tttlib.learner_code.inspection import Function, is_learners

monitoring: Any = getattr(sys, "monitoring", None)
TOOL = 4  # Python sets 0, 1, 2 and 5 aside for debuggers and the like
EVENTS_PER_TICK = 100
# Recursion through C, as with functools.cache, fills a browser's stack and ends Python for good.
MOST_LEVELS = 200
ROUNDS_PER_SECOND = 60_000  # of `slowness`, on the desktop that the time limits were chosen on


class EventDeadline:
    """A Watchdog that looks at the clock when the learner's code calls or goes round a loop."""

    clock: ClassVar[Callable[[], float]] = time.monotonic
    _entered: ClassVar[list["EventDeadline"]] = []  # a prediction may hold a tournament

    def __init__(self) -> None:
        self.stop: type[Stop] = type("Stop", (Stop,), {})
        self.has_expired = self._must_stop = self._is_running = False
        self.seconds_allowed = self._seconds_used = 0.0
        self._was_extended = False
        self._last_tick: float | None = None
        self._recursion_limit = sys.getrecursionlimit() - _levels_left() + MOST_LEVELS

    def __enter__(self) -> Self:
        # Switching the events on for each call would cost more than most calls do.
        if not self._entered:
            monitoring.use_tool_id(TOOL, "tttlib")
            monitoring.register_callback(TOOL, monitoring.events.JUMP, _on_event)
            monitoring.register_callback(TOOL, monitoring.events.PY_START, _on_event)
            monitoring.set_events(TOOL, monitoring.events.JUMP | monitoring.events.PY_START)
        self._entered.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self._entered.remove(self)
        if not self._entered:
            monitoring.set_events(TOOL, 0)
            monitoring.free_tool_id(TOOL)

    def run(self, function: Function, args: Sequence[Any], seconds: float) -> Any:
        self.has_expired = self._must_stop = self._was_extended = False
        self.seconds_allowed, self._seconds_used, self._last_tick = seconds, 0.0, None
        limit_before = sys.getrecursionlimit()
        sys.setrecursionlimit(self._recursion_limit)
        self._is_running = True
        try:
            return function(*args)
        finally:
            self._is_running = False
            sys.setrecursionlimit(limit_before)

    def is_running(self) -> bool:
        return self._is_running

    def stop_now(self) -> NoReturn:
        global _events_left
        self._must_stop, _events_left = True, 0  # so the next event raises too
        raise self.stop

    def tick(self) -> float:
        """Count the time since the last tick, and return it. Raises if the call has to end."""
        now = EventDeadline.clock()
        passed = 0 if self._last_tick is None else now - self._last_tick
        self._last_tick = now
        self._seconds_used += min(passed, LONGEST_TICK)
        if self._seconds_used > self.seconds_allowed and not self._was_extended:
            self._was_extended = True
            self.seconds_allowed *= slowness()
        self.has_expired = self._seconds_used > self.seconds_allowed
        if self.has_expired or self._must_stop:
            self.stop_now()
        return passed


def _levels_left() -> int:
    """Found by trying: in a browser, Python counts more levels than the stack shows."""
    try:
        return _levels_left() + 1
    except RecursionError:
        return 0


_events_left = 0


def _on_event(code: CodeType, offset: int, target: int = 0) -> object:
    global _events_left
    _events_left -= 1
    if _events_left > 0:
        return None
    if not is_learners(code):
        return monitoring.DISABLE  # for this place only: our own loops end by themselves
    passed = [deadline.tick() for deadline in EventDeadline._entered if deadline.is_running()]
    _events_left = 1 if max(passed, default=0) > TICK else EVENTS_PER_TICK
    return None


def slowness() -> float:
    """How many times longer Python takes here and now than on a desktop. At least 1."""
    rounds, start = 0, EventDeadline.clock()
    while (seconds := EventDeadline.clock() - start) < TICK:
        for number in range(200):
            [number, " ", "X"].count("X")
        rounds += 1
    return max(1, ROUNDS_PER_SECOND * seconds / max(rounds, 1))
