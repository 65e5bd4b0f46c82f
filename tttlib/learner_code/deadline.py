"""How a call that takes too long is ended."""

import ctypes
import functools
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NoReturn, Self

from tttlib.learner_code.inspection import Function

TICK = 0.05
LONGEST_TICK = 5 * TICK  # a laptop that slept has not used up the learner's time
NO_THREAD = 1


class Stop(BaseException):
    """Raised inside the learner's code. `except Exception` does not catch it."""


class Watchdog:
    """A second thread raises Stop in the learner's. Windows has no alarm signal to do that."""

    # A grader's worker counts processor time instead.
    clock: ClassVar[Callable[[], float]] = time.monotonic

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
        before = Watchdog.clock()
        while not self._finished.wait(TICK):
            now = Watchdog.clock()
            with self._lock:
                if self._seconds_left is not None:
                    self._seconds_left -= min(now - before, LONGEST_TICK)
                    if self._seconds_left < -TICK:
                        self.has_expired = True
                        self._target.value = self._thread
                        self._fire()
            before = now
