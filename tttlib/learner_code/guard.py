"""The one way to call a learner's function, so that it cannot hang, flood or end the kernel."""

import builtins
import contextlib
import functools
import io
import random
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, Self

from tttlib.drawing.progress import ipython_shell
from tttlib.learner_code.deadline import EventDeadline, Watchdog
from tttlib.learner_code.faults import NOT_WRITTEN, Fault, FaultKind, fault_of, line_of
from tttlib.learner_code.inspection import Function, is_stub

DEADLINE = EventDeadline if sys.platform == "emscripten" else Watchdog
KEPT_OUTPUT = 2000
MOST_WRITES = 1_000_000  # about a second of printing
# JupyterLab can run a click beside a cell, and two guards would undo each other's patches.
ONE_AT_A_TIME = threading.RLock()


class Outcome(NamedTuple):
    value: Any
    printed: str
    fault: Fault | None


class Guard:
    """Use as `with Guard() as guard: guard.call(function, args, seconds)`.

    With a `seed`, chance is repeatable inside the block, and is put back after it.
    """

    def __init__(self, seed: int | None = None) -> None:
        self.calls_made = 0
        self._seed = seed
        self._writes_left = MOST_WRITES
        self._printed = ""
        self._halted_for: FaultKind | None = None

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as self._undo:
            self._undo.enter_context(ONE_AT_A_TIME)
            if self._seed is not None:
                self._undo.enter_context(seeded(self._seed))
            self._deadline = DEADLINE()
            self._undo.enter_context(self._deadline)
            self._divert_input_and_output()
            self._undo = self._undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def call(
        self, function: Function, args: Sequence[Any], seconds: float, writes: int = MOST_WRITES
    ) -> Outcome:
        self._printed, self._writes_left, self._halted_for = "", writes, None
        self.calls_made += 1
        value = error = fault = None
        try:
            value = self._deadline.run(function, args, seconds)
        except (Exception, SystemExit, GeneratorExit, self._deadline.stop) as raised:
            error = raised
        if self._halted_for or self._deadline.has_expired:
            kind = self._halted_for or FaultKind.ENDLESS_LOOP
            allowed = f"{self._deadline.seconds_allowed:.0f}"
            value, fault = None, Fault(kind, allowed, line_of(error))
        elif error is not None:
            fault = fault_of(error)
        elif value is None and is_stub(function):
            fault = NOT_WRITTEN
        return Outcome(value, self._printed, fault)

    def halt(self, kind: FaultKind) -> NoReturn:
        """End the running call from inside, with this fault."""
        self._halted_for = self._halted_for or kind
        self._deadline.stop_now()

    def is_calling(self) -> bool:
        return self._deadline.is_running()

    def write(self, text: str) -> None:
        if len(self._printed) < KEPT_OUTPUT:
            self._printed += text[:KEPT_OUTPUT]
        self._writes_left -= 1
        if self._writes_left < 0:
            self.halt(FaultKind.PRINT_FLOOD)

    def _note_picture(self, *_: Any, **options: Any) -> None:
        if not options.get("transient"):  # that is a line of progress
            self.write("[a picture]\n")

    def _divert_input_and_output(self) -> None:
        self._patch(sys, "stdout", _Diverted(sys.stdout, self))
        self._patch(sys, "stderr", _Diverted(sys.stderr, self))
        self._patch(sys, "stdin", io.StringIO())  # exit() closes it
        self.divert(builtins, "input", lambda *_, **__: self.halt(FaultKind.ASKS_FOR_INPUT))
        if shell := ipython_shell():
            if not hasattr(shell, "ask_exit"):  # a browser's has none, but its exit() calls it
                shell.ask_exit = sys.exit
            self.divert(shell, "ask_exit", lambda: self.halt(FaultKind.EXITS))
            self.divert(shell.display_pub, "publish", self._note_picture)
            self.divert(shell.display_pub, "clear_output", lambda *_, **__: None)

    def _patch(self, owner: object, name: str, replacement: object) -> None:
        self._undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, replacement)

    def rebind(self, variables: dict[str, Any], name: str, value: object) -> None:
        """Give a variable another value for as long as the guard lasts."""
        self._undo.callback(variables.__setitem__, name, variables[name])
        variables[name] = value

    def divert(self, owner: object, name: str, replacement: Function) -> None:
        """Replace a function for the learner's code, and for nobody else."""
        original: Any = getattr(owner, name, None)

        @functools.wraps(original)
        def choose(*args: Any, **options: Any) -> Any:
            chosen = replacement if self.is_calling() else original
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
def seeded(seed: int) -> Iterator[None]:
    """Make `random` and `numpy.random` repeatable for a while, then put them back."""
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy_random := sys.modules.get("numpy.random"):
            stack.callback(numpy_random.set_state, numpy_random.get_state())
            numpy_random.seed(random.Random(seed).getrandbits(32))
        yield
