"""The process in which one learner's code runs. It reads jobs.json and appends to results.jsonl."""

import __future__

import contextlib
import dataclasses
import json
import linecache
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

import tttlib
from tttlib.exercises.catalogue import report_on
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import instructions, is_learners, outer_variables, with_helpers

STATEMENT_SECONDS = 10
LARGEST_FILE = 50 * 2**20


def grade(name: str, statements: list[str]) -> dict[str, Any]:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    trouble = ""
    with Guard() as guard:
        for number, source in enumerate(statements):
            filename = f"<{name}, statement {number}>"
            linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
            fault = guard.call(_execute, [source, filename, namespace], STATEMENT_SECONDS).fault
            if fault:
                trouble = f"A line that it needs {fault.what}. {fault.where}"
    function = namespace.get(name)
    if function is None:
        return {
            "status": "error in its definition" if trouble else "missing",
            "sentences": [trouble],
        }
    if _is_borrowed(function, name):
        sentence = f"`{name}` only hands the work to tttlib, so it is not the learner's own."
        return {"status": "not attempted", "sentences": [sentence]}
    report = report_on(function, name)
    return {"status": report.status, "report": dataclasses.asdict(report)}


def _execute(source: str, filename: str, namespace: dict[str, Any]) -> None:
    exec(compile(source, filename, "exec", __future__.annotations.compiler_flag), namespace)


def _is_borrowed(function: Any, name: str) -> bool:
    """True if it is one of tttlib's functions, or calls tttlib's answer to the same exercise."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    if code is not None and not is_learners(code):
        return True
    ours = vars(tttlib).get(name)
    if ours is None:
        return False
    for each in with_helpers(function):
        used = list(outer_variables(each).values())
        steps = instructions(each.__code__) if hasattr(each, "__code__") else []
        by_name = any(s.opname in ("LOAD_ATTR", "LOAD_METHOD") and s.argval == name for s in steps)
        if any(value is ours or (by_name and value is tttlib) for value in used):
            return True
    return False


def _set_limits(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        sizes = {
            resource.RLIMIT_AS: megabytes * 2**20,
            resource.RLIMIT_FSIZE: LARGEST_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for limit, size in sizes.items():
            with contextlib.suppress(ValueError, OSError):  # macOS refuses some
                resource.setrlimit(limit, (size, size))


def _beat(pulse: Path) -> None:
    """Show signs of life. They stop during a long sleep, and during one long call into C."""
    grader = os.getppid()
    while pulse.parent.exists() and os.getppid() == grader:
        before = time.process_time()
        time.sleep(0.5)
        if time.process_time() - before > 0.02:
            pulse.touch()
    os._exit(1)  # the grader has gone


def main() -> None:
    folder = Path.cwd().parent
    work = json.loads((folder / "jobs.json").read_text(encoding="utf-8"))
    threading.Thread(target=_beat, args=[folder / "pulse"], daemon=True).start()
    _set_limits(work["megabytes"])
    sys.path.append(str(Path.cwd()))  # for the learner's own modules
    with (folder / "results.jsonl").open("a", encoding="utf-8") as results:
        for name, statements in work["jobs"]:
            print(json.dumps(grade(name, statements)), file=results, flush=True)
    # Stay, so that the grader can still find any process that the learner's code has started.
    time.sleep(30)
    os._exit(0)
