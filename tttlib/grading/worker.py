"""The process in which one learner's code runs. It reads a plan, and appends to the events."""

import builtins
import contextlib
import gc
import importlib
import json
import os
import pickle
import pkgutil
import random
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

import tttlib
from tttlib.exercises.catalogue import EXERCISES
from tttlib.grading.notebook_run import NotebookRun
from tttlib.grading.results import Step
from tttlib.grading.shell import GradingShell, new_shell
from tttlib.learner_code.deadline import Watchdog
from tttlib.learner_code.guard import seeded

LARGEST_FILE = 50 * 2**20


def prepare() -> tuple[Any, GradingShell]:
    """Set this process's limits. Returns its task, and the shell to do it in."""
    task, megabytes, grader_id = pickle.loads(Path("plan").read_bytes())
    threading.Thread(target=_end_with, args=[psutil.Process(grader_id)], daemon=True).start()
    _set_limits(megabytes)
    # A check's own deadline must not count the wait for a core. The supervisor ends a long sleep.
    Watchdog.clock = time.process_time
    os.environ["IPYTHONDIR"] = str(Path.cwd() / "ipython")
    shell = new_shell()
    gc.freeze()  # what has been imported is never garbage
    return task, shell


def grade() -> None:
    folder, (jobs, shell) = Path.cwd(), prepare()
    with (folder / "events").open("a", encoding="ascii") as events:

        def tell(step: Step | None, found: object = None) -> None:
            print(pickle.dumps((step, found)).hex(), file=events, flush=True)

        for job in jobs:
            with as_in_a_new_kernel(shell, folder / "work", job.folder):
                tell(None, NotebookRun(job, shell, tell).results())
    # Stay, so that the grader can still find any process that the learner's code has started.
    threading.Event().wait()


def fork_workers() -> None:
    """Run no learner's code, but fork a worker for each request on the standard input.

    So the imports and the checker's tables are made once, and no two learners share a process.
    """
    assert sys.platform == "linux"
    gc.disable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system clears away ended workers
    for line in sys.stdin:
        folder, exercises, entry = json.loads(line)
        main = pkgutil.resolve_name(entry)
        for name in exercises:
            with seeded(0), EXERCISES[name].setting():
                _ = EXERCISES[name].all_cases
        gc.freeze()
        if worker_id := os.fork():
            print(worker_id, flush=True)
            continue
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (sys.stdin, sys.stdout):
            os.dup2(nowhere, stream.fileno())
        os.chdir(folder)
        gc.enable()
        main()
        return


@contextlib.contextmanager
def as_in_a_new_kernel(shell: GradingShell, files: Path, folder: str) -> Iterator[None]:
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
