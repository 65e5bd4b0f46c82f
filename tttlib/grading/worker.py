"""The process in which one learner's code runs. Its other end is in pool.py."""

import contextlib
import gc
import importlib
import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Client
from pathlib import Path

import psutil

from tttlib.checker.course import chosen, course_at, current
from tttlib.grading.shell import new_shell

LARGEST_FILE = 50 * 2**20


def in_the_course(folder: str, finds_lines: bool, job: Callable[[], None]) -> None:
    """Its exercises are loaded before any learner's code runs, and none can be added."""
    with chosen(course_at(Path(folder))):
        with contextlib.redirect_stdout(sys.stderr):  # the grader reads the standard output
            exercises = current().exercises
        if not finds_lines:
            for name, exercise in exercises.items():
                exercises[name] = replace(exercise, judge=replace(exercise.judge, steps=0))
        job()


def work(address: str, key: str) -> None:
    """Connect to the grader, take on its limits, and do the job that it sends."""
    line = Client(address, authkey=bytes.fromhex(key))
    folder, megabytes, grader_id, job, args = line.recv()
    os.chdir(folder)
    threading.Thread(target=_end_with, args=[psutil.Process(grader_id)], daemon=True).start()
    _set_limits(megabytes)
    os.environ["IPYTHONDIR"] = str(folder / "ipython")
    shell = new_shell(folder / "work")
    gc.freeze()  # what has been imported is never garbage
    job(line, shell, *args)
    line.poll(None)  # so that the grader can still find the processes that were started here


def fork_workers() -> None:
    """Run no learner's code, but fork a worker for each request on the standard input.

    So the imports and the checker's tables are made once, and no two learners share a process.
    """
    assert sys.platform == "linux"
    gc.disable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system clears away ended workers
    for request in sys.stdin:
        address, key, exercises, module = json.loads(request)
        importlib.import_module(module)
        for name in exercises:
            with contextlib.suppress(Exception):  # its check will say what is wrong
                _ = current().exercises[name].all_cases
        gc.freeze()
        if worker_id := os.fork():
            print(worker_id, flush=True)
            continue
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (sys.stdin, sys.stdout):
            os.dup2(nowhere, stream.fileno())
        gc.enable()
        return work(address, key)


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
