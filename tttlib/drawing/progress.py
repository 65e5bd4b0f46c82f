"""A line of progress for long jobs, gone again when the job ends."""

import sys
import time
from html import escape
from typing import Any, Self

QUIET_SECONDS = 1.5
BAR_WIDTH = 20


def ipython_shell() -> Any:
    """The running IPython shell, or None. Never imports IPython."""
    module = sys.modules.get("IPython")
    return module.get_ipython() if module else None


def _is_in_a_notebook() -> bool:
    return hasattr(ipython_shell(), "kernel")


class Progress:
    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + QUIET_SECONDS
        self._handle: Any = None
        self._on_terminal = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._handle:
            self._handle.update({}, raw=True)
        elif self._on_terminal:
            print(file=sys.stderr)

    def update(self, done: int, total: int | None = None, now: bool = False) -> None:
        if not (now or time.monotonic() >= self._due):
            return
        if total is None:
            return self.say(f"{self._label} {done:,}")
        filled = "#" * (BAR_WIDTH * done // total)
        self.say(f"{self._label} [{filled.ljust(BAR_WIDTH, '.')}] {done:,} of {total:,}")

    def say(self, text: str) -> None:
        self._due = time.monotonic() + 0.25
        if _is_in_a_notebook():
            self.draw(f"<pre>{escape(text)}</pre>")
        elif sys.stderr.isatty():
            self._on_terminal = True
            print("\r" + text, end="", file=sys.stderr, flush=True)
        else:
            self._due += 5
            print(text, file=sys.stderr)

    def draw(self, html: str) -> None:
        """In a notebook only."""
        if _is_in_a_notebook():
            from IPython.display import display

            # It starts and ends empty, so a saved notebook does not depend on the machine's speed.
            self._handle = self._handle or display({}, raw=True, display_id=True)
            self._handle.update({"text/html": html}, raw=True)
