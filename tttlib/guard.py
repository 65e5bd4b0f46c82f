"""Runs a learner's function so that it cannot hang, flood or end the kernel."""

import builtins
import contextlib
import ctypes
import functools
import io
import random
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, Self

from tttlib.faults import Fault, describe_error, describe_stop
from tttlib.progress import ipython_shell

TICK = 0.05
KEPT_OUTPUT = 2000
NO_THREAD = 1
# JupyterLab can run a click beside a cell, and two guards would undo each other's patches.
ONE_AT_A_TIME = threading.RLock()


class Stop(BaseException):
    """Raised inside the learner's code. `except Exception` does not catch it."""


class Guard(contextlib.ExitStack):
    """Use as `with Guard() as guard: guard.call(function, args, seconds)`.

    Windows has no alarm signal, so a watchdog thread raises Stop in the learner's thread.
    """

    def __enter__(self) -> Self:
        self._thread = threading.get_ident()
        self._lock = threading.Lock()
        self._seconds_left: float | None = None
        self._writes_left = 0.0
        self._reason = self._printed = ""
        self._target = ctypes.c_ulong(NO_THREAD)
        # A bare `except:` swallows a Stop, so a discarded Stop orders the next one. That has to
        # be a call into C: a Python __del__ would receive the new Stop itself.
        self._stop: type[Stop] = type("Stop", (Stop,), {})
        raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
        self._fire = functools.partial(raise_in, self._target, ctypes.py_object(self._stop))
        self._stop.__del__ = staticmethod(self._fire)  # type: ignore[attr-defined]

        self.enter_context(ONE_AT_A_TIME)
        self._patch(sys, "stdout", _Diverted(sys.stdout, self))
        self._patch(sys, "stderr", _Diverted(sys.stderr, self))
        self._patch(sys, "stdin", io.StringIO())  # exit() closes it
        self._divert(builtins, "input", lambda *_, **__: self._halt("asks_for_input"))
        if shell := ipython_shell():
            self._divert(shell, "ask_exit", lambda: self._halt("exits"))
            self._divert(shell.display_pub, "publish", lambda *_, **__: self.write("[a picture]\n"))
            self._divert(shell.display_pub, "clear_output", lambda *_, **__: None)
        finished = threading.Event()
        watchdog = threading.Thread(target=self._watch, args=[finished], daemon=True)
        watchdog.start()
        self.callback(watchdog.join)
        self.callback(finished.set)
        return self

    def call(
        self, function: Callable[..., Any], args: Any, seconds: float, writes: float = float("inf")
    ) -> tuple[Any, str, Fault | None]:
        """Return what the function returned, what it printed, and what went wrong."""
        self._reason = self._printed = ""
        self._writes_left = writes
        value = error = None
        try:
            try:
                self._seconds_left = seconds
                value = function(*args)
            finally:
                with self._lock:
                    self._seconds_left = None
                    self._target.value = NO_THREAD
                if self._reason:
                    self.is_calling()  # any call lets a Stop that is on its way arrive here
        except (Exception, SystemExit, GeneratorExit, self._stop) as raised:
            error = raised
        if self._reason:
            return None, self._printed, describe_stop(self._reason, error, seconds)
        return value, self._printed, None if error is None else describe_error(error)

    def is_calling(self) -> bool:
        return self._seconds_left is not None and threading.get_ident() == self._thread

    def write(self, text: str) -> None:
        if len(self._printed) < KEPT_OUTPUT:
            self._printed += text[:KEPT_OUTPUT]
        self._writes_left -= 1
        if self._writes_left < 0:
            self._halt("print_flood")

    def _halt(self, reason: str) -> None:
        self._reason = self._reason or reason
        self._target.value = self._thread
        raise self._stop

    def _watch(self, finished: threading.Event) -> None:
        before = time.monotonic()
        while not finished.wait(TICK):
            now = time.monotonic()
            with self._lock:
                if self._seconds_left is not None:
                    # A laptop that slept has not used up the learner's time.
                    self._seconds_left -= min(now - before, 5 * TICK)
                    if self._seconds_left < -TICK:
                        self._reason = self._reason or "endless_loop"
                        self._target.value = self._thread
                        self._fire()
            before = now

    def _patch(self, owner: object, name: str, replacement: object) -> None:
        self.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, replacement)

    def _divert(self, owner: object, name: str, replacement: Callable[..., Any]) -> None:
        original = getattr(owner, name, None)

        def choose(*args: Any, **options: Any) -> Any:
            chosen: Any = replacement if self.is_calling() else original
            return chosen(*args, **options)

        if original is not None:
            self._patch(owner, name, choose)


class _Diverted:
    """A stream that hands the learner's prints to the guard, and lets all others through."""

    def __init__(self, stream: Any, guard: Guard) -> None:
        self._stream, self._guard = stream, guard

    def write(self, text: str) -> int:
        (self._guard if self._guard.is_calling() else self._stream).write(text)
        return len(text)

    def flush(self) -> None:
        if not self._guard.is_calling():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextlib.contextmanager
def seeded(seed: int | None) -> Iterator[None]:
    """Make `random` and `numpy.random` repeatable for a while, then put them back."""
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy_random := sys.modules.get("numpy.random"):
            stack.callback(numpy_random.set_state, numpy_random.get_state())
            numpy_random.seed(random.Random(seed).getrandbits(32))
        yield
