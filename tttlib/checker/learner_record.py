"""A learner's tries and predictions, in a file beside their lessons. It earns no marks.

Each entry is one line that is appended, so two open lessons keep each other's, and damage costs
only the lines that it hits.
"""

import contextlib
import hashlib
import inspect
import json
from pathlib import Path
from typing import Any, NamedTuple

from tttlib.checker.verdict import Status, Verdict
from tttlib.learner_code.state import own_functions

RECORD = "my_record.txt"
CHECK, PREDICTION = "check", "prediction"


class Entry(NamedTuple):
    kind: str
    about: str  # an exercise's name, or a question
    version: str  # of the code
    is_right: bool | None  # None if a guess is neither
    guess: str = ""


def entries_in(content: bytes, kind: str) -> list[Entry]:
    entries = []
    for line in content.splitlines():
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            entry = Entry(**json.loads(line))
            if entry.kind == kind and isinstance(entry.about, str) and isinstance(entry.guess, str):
                entries.append(entry)
    return entries


def recorded(kind: str) -> list[Entry]:
    try:
        return entries_in(Path(RECORD).read_bytes(), kind)
    except OSError:
        return []


def add_to_the_record(entry: Entry) -> None:
    """Running the same code again is no new try."""
    with contextlib.suppress(OSError):
        is_a_learners_folder = any(Path().glob("[0-9][0-9]_*.ipynb"))
        if not is_a_learners_folder or Path.cwd().name == "solutions":
            return
        if [each for each in recorded(entry.kind) if each.about == entry.about][-1:] != [entry]:
            with open(RECORD, "ab") as file:  # the line before it may have been cut short
                file.write(b"\n" + json.dumps(entry._asdict()).encode())


def add_a_verdict(exercise: str, function: Any, verdict: Verdict) -> None:
    """A function that is not written is no try, but it takes back a pass, as after `reset`."""
    counts = verdict.status in (Status.PASSED, Status.FAILED)
    if verdict.status is Status.NOT_ATTEMPTED:
        counts = any(each.is_right for each in recorded(CHECK) if each.about == exercise)
    if counts:
        add_to_the_record(Entry(CHECK, exercise, version_of(function), verdict.passed))


def version_of(function: Any, *args: Any) -> str:
    """It is the same in a new kernel, until the code or the arguments change."""
    texts = [repr(each) for each in args if not callable(each)]
    for each in own_functions((function, args)):
        with contextlib.suppress(OSError, SyntaxError):
            texts.append(inspect.getsource(each))
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]
