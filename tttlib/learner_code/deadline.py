"""How a call that takes too long is ended: by a thread or, in a browser, by Python's events."""

import ctypes
import functools
import gc
import sys
import threading
import time
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, ClassVar, NoReturn, Self

from tttlib.learner_code.inspection import Function, is_learners

TICK = 0.05
LONGEST_TICK = 5 * TICK  # a browser that slept has not used up the learner's time
WAITING = 0.1  # the share of a wait that counts, so that a loop of sleeps ends too
NO_THREAD = 1
monitoring: Any = getattr(sys, "monitoring", None)
TOOL = 4  # Python sets 0, 1, 2 and 5 aside for debuggers and the like
EVENTS_PER_TICK = 100
# Recursion through C, as with functools.cache, fills a browser's stack and ends Python for good.
MOST_LEVELS = 200
ROUNDS_PER_SECOND = 60_000  # of `slowness`, on the desktop that the time limits were chosen on


class Stop(BaseException):
    """Raised inside the learner's code. `except Exception` does not catch it."""


class Watchdog:
    """A second thread raises Stop in the learner's. Windows has no alarm signal to do that."""

    clock: ClassVar[Callable[[], float]] = time.process_time  # the same on a busy computer

    def __init__(self) -> None:
        self.has_expired = self._was_stopped = False  # in the last call
        self.seconds_allowed = 0.0
        self._thread = threading.get_ident()
        self._lock = threading.Lock()
        self._seconds_left: float | None = None
        self._target = ctypes.c_ulong(NO_THREAD)
        # A bare `except:` swallows a Stop, so a discarded Stop orders the next one. That has to
        # be a call into C: a Python __del__ would receive the new Stop itself.
        self.stop: type[Stop] = type("Stop", (Stop,), {})
        raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
        self._fire = functools.partial(raise_in, self._target, ctypes.py_object(self.stop))
        self.stop.__del__ = staticmethod(self._fire)  # type: ignore[attr-defined]
        self._finished = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._watcher.join()

    def run(self, function: Function, args: Sequence[Any], seconds: float) -> Any:
        """Call the function, and raise `stop` inside it when the time is up."""
        self.has_expired = self._was_stopped = False
        try:
            self._seconds_left = self.seconds_allowed = seconds
            return function(*args)
        finally:
            with self._lock:
                self._seconds_left = None
                self._target.value = NO_THREAD
            if self.has_expired or self._was_stopped:
                self.is_running()  # any call lets a Stop that is on its way arrive here

    def is_running(self) -> bool:
        return self._seconds_left is not None and threading.get_ident() == self._thread

    def stop_now(self) -> NoReturn:
        """End the call from inside, so that a bare `except:` cannot carry on."""
        self._was_stopped = True
        self._target.value = self._thread
        raise self.stop

    def _watch(self) -> None:
        before, sweeps_before = Watchdog.clock(), _sweeps()
        while not self._finished.wait(TICK):
            now, sweeps = Watchdog.clock(), _sweeps()
            used = max(now - before, WAITING * TICK) if sweeps == sweeps_before else TICK
            with self._lock:
                if self._seconds_left is not None:
                    self._seconds_left -= used
                    if self._seconds_left < -TICK:
                        self.has_expired = True
                        self._target.value = self._thread
                        self._fire()
            before, sweeps_before = now, sweeps


def _sweeps() -> int:
    """How often Python has searched all its memory for garbage, which can take it seconds."""
    return int(gc.get_stats()[-1]["collections"])


class EventDeadline:
    """Looks at the clock when the learner's code calls or loops. It needs Python 3.12."""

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
