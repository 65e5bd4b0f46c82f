"""The process in which one learner's code runs. It reads plan.json and appends to events.jsonl."""

import builtins
import contextlib
import gc
import importlib
import json
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

import tttlib
from tttlib.grading.borrowing import make_opponents_watchable
from tttlib.grading.displays import switch_off_displays
from tttlib.grading.jobs import Job
from tttlib.grading.notebook_run import NotebookRun
from tttlib.grading.results import Result
from tttlib.grading.shell import GradingShell, new_shell
from tttlib.learner_code.deadline import Watchdog

LARGEST_FILE = 50 * 2**20


def main() -> None:
    folder = Path.cwd()
    plan = json.loads((folder / "plan.json").read_text(encoding="utf-8"))
    grader = psutil.Process(plan["grader"])
    threading.Thread(target=_end_with, args=[grader], daemon=True).start()
    _set_limits(plan["megabytes"])
    # A check's own deadline must not count the wait for a core. The supervisor ends a long sleep.
    Watchdog.clock = time.process_time
    switch_off_displays()
    make_opponents_watchable()
    os.environ["IPYTHONDIR"] = str(folder / "ipython")
    shell = new_shell()
    gc.freeze()  # what has been imported is never garbage
    with (folder / "events.jsonl").open("a", encoding="utf-8") as events:

        def tell(step: str, result: Result | None = None) -> None:
            event = {"step": step, "result": result.to_json() if result else None}
            print(json.dumps(event), file=events, flush=True)

        for job in map(Job.from_json, plan["jobs"]):
            with _as_in_a_new_kernel(shell, folder / "work", job.folder):
                results = NotebookRun(job, shell, tell).results()
                event = {"results": {name: result.to_json() for name, result in results.items()}}
                print(json.dumps(event), file=events, flush=True)
    # Stay, so that the grader can still find any process that the learner's code has started.
    threading.Event().wait()


@contextlib.contextmanager
def _as_in_a_new_kernel(shell: GradingShell, files: Path, folder: str) -> Iterator[None]:
    """A learner's notebooks share a process, because the checker's tables are slow to build."""
    shared = {module: dict(vars(module)) for module in (builtins, random, sys, tttlib)}
    search_path, recursion_limit = list(sys.path), sys.getrecursionlimit()
    os.chdir(files / folder if (files / folder).is_dir() else files.parent)
    # A module that was uploaded by itself may have come to lie in another folder.
    elsewhere = sorted({str(path.parent) for path in files.rglob("*.py")})
    sys.path += ["", *elsewhere]
    importlib.invalidate_caches()
    yield
    for module, variables in shared.items():
        vars(module).update(variables)
    sys.path[:] = search_path
    sys.setrecursionlimit(recursion_limit)
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__dict__", {}).get("__file__") or "").startswith(str(files)):
            del sys.modules[name]
    shell.reset()  # type: ignore[no-untyped-call]
    shell.compile.reset_compiler_flags()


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


def _end_with(grader: psutil.Process) -> None:
    """Watch the grader itself: on Windows, the parent's id stays the same after its end."""
    pause = threading.Event()
    with contextlib.suppress(psutil.NoSuchProcess):
        while grader.is_running() and grader.status() != psutil.STATUS_ZOMBIE:
            pause.wait(1)
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()
    os._exit(1)
