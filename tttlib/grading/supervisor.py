"""Runs a learner's notebooks in a process of their own, and ends it when it misbehaves."""

import contextlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tttlib.grading.results import Job, Result, Step
from tttlib.grading.stopwatch import Stopwatch
from tttlib.grading.submissions import Files, write_files

SILENT_SECONDS = 15
STATEMENT_SECONDS = 30
SURVEY_SECONDS = 0.25
STARTING_SECONDS, ENDING_SECONDS = 120, 10
SLOWEST_COMPUTER = 50  # times the limit, by the clock on the wall
MOST_STOPS = 20  # in one notebook
Results = dict[str, Result]  # by exercise
WORKER = "tttlib.grading.worker"
START = "import pkgutil, sys; sys.path.append({!r}); pkgutil.resolve_name({!r})()"
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"}
CAN_FORK = sys.platform == "linux"
# Ctrl+C is for the grader, which then ends its workers. Only Windows has this flag.
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Launcher:
    def __init__(self) -> None:
        self._template: psutil.Popen | None = None
        self._one_at_a_time = threading.Lock()

    def start(self, folder: Path, exercises: list[str], entry: str) -> psutil.Process:
        """A worker in which the function named by `entry` follows the plan in this folder."""
        if not CAN_FORK:
            return _python(entry, folder, subprocess.DEVNULL)
        with self._one_at_a_time:
            if self._template is None or self._template.poll() is not None:
                self._template = _python(
                    f"{WORKER}:fork_workers", Path(folder.anchor), subprocess.PIPE
                )
            print(
                json.dumps([str(folder), exercises, entry]), file=self._template.stdin, flush=True
            )
            worker_id = self._template.stdout.readline()
        if not worker_id:
            raise OSError("No process could be started to run the learners' code.")
        return psutil.Process(int(worker_id))

    def close(self) -> None:
        if self._template:
            with contextlib.suppress(psutil.Error):
                self._template.kill()
            self._template.communicate()


class Supervisor(NamedTuple):
    seconds: float  # for each check
    megabytes: int
    cancelled: threading.Event
    launcher: Launcher

    def run(self, jobs: list[Job], files: Files) -> list[Results]:
        """Each job's results. What happens on the way is added to its `known`."""
        done: list[Results] = []
        with tempfile.TemporaryDirectory(prefix="tttlib-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            write_files(folder / "work", files)
            while len(done) < len(jobs):
                done += self._run_in(folder, jobs[len(done) :])
        return done

    def _run_in(self, folder: Path, jobs: list[Job]) -> list[Results]:
        """The results of those jobs that one worker gets through."""
        (folder / "plan").write_bytes(pickle.dumps((jobs, self.megabytes, os.getpid())))
        (folder / "events").write_bytes(b"")
        exercises = [name for job in jobs for name in job.exercises]
        process = self.launcher.start(folder, exercises, f"{WORKER}:grade")
        watch = _Watch(self, process, jobs)
        try:
            if stop := watch.follow(folder / "events"):
                watch.record(stop)
        finally:
            end(process, watch.offspring)
        return watch.done


class _Watch:
    """Follows one worker."""

    def __init__(self, limits: Supervisor, process: psutil.Process, jobs: list[Job]) -> None:
        self.done: list[Results] = []
        self.offspring: set[psutil.Process] = set()
        self._limits, self._process, self._jobs = limits, process, jobs
        self._step: Step | None = None  # None while none of the learner's code runs
        self._stopwatch = Stopwatch()
        self._megabytes = 0.0
        self._next_survey = time.monotonic() + SURVEY_SECONDS

    def follow(self, events: Path) -> Result | None:
        """Why the worker has to stop, or None once it has done every job."""
        line = b""
        with events.open("rb") as file:
            while len(self.done) < len(self._jobs):
                if self._limits.cancelled.is_set():
                    raise InterruptedError("Grading was cancelled.")
                # Asked before reading, so that an event written just before the end is not lost.
                is_gone = _has_ended(self._process)
                line += file.readline(2**20)
                if line.endswith(b"\n"):
                    try:
                        self._take_in(line)
                    except Exception:  # unpickling can raise anything
                        return Result("crashed", ["It disturbed the grader's files."])
                    line = b""
                elif is_gone:
                    return Result("crashed", ["It ended or crashed Python itself."])
                elif stop := self._broken_limit():
                    return stop
                else:
                    time.sleep(0.02)
        return None

    def record(self, stop: Result) -> None:
        """Have the next worker leave out this step, or give up if that cannot help."""
        job = self._jobs[len(self.done)]
        stops = [result for result in job.known.values() if result.verdict is None]
        if self._step and self._step not in job.known and len(stops) < MOST_STOPS:
            job.known[self._step] = stop
            return
        passed = {s.exercise: each for s, each in job.known.items() if each.status == "passed"}
        self.done.append({name: passed.get(name, stop) for name in job.exercises})

    def _take_in(self, line: bytes) -> None:
        """An event is a step that starts, a step with its result, or a job's results."""
        self._step, found = pickle.loads(bytes.fromhex(line.decode()))
        if self._step is None:
            self.done.append(found)
        elif found:
            self._jobs[len(self.done)].known[self._step] = found
        self._stopwatch.restart()

    def _broken_limit(self) -> Result | None:
        if time.monotonic() < self._next_survey:
            return None
        self._next_survey = time.monotonic() + SURVEY_SECONDS
        with contextlib.suppress(psutil.Error, OSError):
            family = [self._process, *self._process.children(recursive=True)]
            self.offspring.update(family[1:])
            self._megabytes = sum(each.memory_info().rss for each in family) / 2**20
            self._stopwatch.read(family)
        if self._megabytes > self._limits.megabytes:
            return Result("out of memory", [f"It used more than {self._limits.megabytes} MB."])
        allowed, watch = self._seconds_allowed(), self._stopwatch
        has_hung = bool(self._step) and watch.silent > SILENT_SECONDS
        if has_hung or watch.used > allowed or watch.elapsed > allowed * SLOWEST_COMPUTER:
            return Result("timed out", ["It hung, or took longer than the time limit."])
        return None

    def _seconds_allowed(self) -> float:
        if not self._step:
            return STARTING_SECONDS
        if self._step.exercise:
            return self._limits.seconds
        return min(self._limits.seconds, STATEMENT_SECONDS)


def end(process: psutil.Process, offspring: set[psutil.Process]) -> None:
    with contextlib.suppress(psutil.Error):
        offspring.update(process.children(recursive=True))
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for each in [process, *offspring]:
        with contextlib.suppress(psutil.Error):
            each.kill()
    psutil.wait_procs([process], ENDING_SECONDS)


def _has_ended(worker: psutil.Process) -> bool:
    if isinstance(worker, psutil.Popen):
        return worker.poll() is not None
    return not worker.is_running()


def _python(entry: str, folder: Path, streams: int) -> psutil.Popen:
    return psutil.Popen(
        [sys.executable, "-P", "-B", "-c", START.format(str(Path(__file__).parents[2]), entry)],
        cwd=folder,
        env=os.environ | ENVIRONMENT,
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
        creationflags=OWN_GROUP,
    )
