"""Starts the processes in which learners' code runs, and stops one that breaks a limit."""

import contextlib
import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial
from multiprocessing.connection import Connection, Listener
from pathlib import Path
from typing import Any, TypeVar

import psutil

from tttlib.checker.course import current
from tttlib.grading.results import Grade

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
STARTING_SECONDS, SILENT_SECONDS, ENDING_SECONDS = 120, 15, 10
SURVEY_SECONDS = 0.25
SIGN_OF_LIFE = 0.1  # seconds of processor time
LONGEST_GAP = 1.0  # after a longer one, the grader itself was held up, or the laptop slept
SLOWEST_COMPUTER = 50  # times the limit, by the clock on the wall
BUSY_PERCENT = 90
OPEN_FILES = 4096  # macOS starts with 256
HELD_UP = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)
START = """import sys; sys.path.append({!r}); from tttlib.grading import worker
worker.in_the_course({!r}, {}, lambda: worker.{})"""
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"}
CAN_FORK = TELLS_WHY_IT_WAITS = sys.platform == "linux"  # elsewhere, a sleeper is "running" too
NO_WORKER = "Python could not start the learners' code. Free memory, or raise --memory-limit."
TOO_BUSY = "This computer is too busy to run the learners' code. Close other programs."
Item = TypeVar("Item")
Done = TypeVar("Done")


class Stopped(Exception):
    """A worker can go no further."""

    def __init__(self, status: Grade, what: str) -> None:
        self.status, self.what = status, what  # the words follow "It"


class Pool(contextlib.ExitStack):
    """A thread for each core. What is entered on this stack ends with the `with` block."""

    def __init__(self, megabytes: int, finds_lines: bool = False) -> None:
        """Only feedback needs a failure's line, and the search for it is slow."""
        super().__init__()
        self._finds_lines = finds_lines
        self.megabytes, self.cancelled = megabytes, threading.Event()
        self._threads, self._one_at_a_time = ThreadPoolExecutor(CORES), threading.Lock()
        self._template: psutil.Popen | None = None
        if sys.platform != "win32":
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            with contextlib.suppress(ValueError):  # a league has a line to each player
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))

    def __exit__(self, *error: Any) -> Any:
        self.cancelled.set()
        self._threads.shutdown(cancel_futures=True)
        return super().__exit__(*error)

    def map(
        self, job: Callable[[Item], Done], items: Iterable[Item], show: Callable[[int], None]
    ) -> list[Done]:
        """`show` is told how many are done."""
        futures = [self._threads.submit(job, item) for item in items]
        waiting = set(futures)
        while waiting:
            # On Windows, Ctrl+C cannot interrupt a wait that has no end.
            finished, waiting = wait(waiting, SURVEY_SECONDS, FIRST_COMPLETED)
            for future in finished:
                future.result()
                show(len(futures) - len(waiting))
        return [future.result() for future in futures]

    def launch(
        self, address: object, key: bytes, exercises: list[str], module: str
    ) -> psutil.Process:
        """A process that connects to this address."""
        if not CAN_FORK:
            return self._python(f"work({address!r}, {key.hex()!r})", subprocess.DEVNULL)
        with self._one_at_a_time:
            if self._template is None or self._template.poll() is not None:
                self._template = self.enter_context(self._python("fork_workers()", subprocess.PIPE))
            request = json.dumps([address, key.hex(), exercises, module])
            print(request, file=self._template.stdin, flush=True)
            if worker_id := self._template.stdout.readline():
                with contextlib.suppress(psutil.NoSuchProcess):
                    return psutil.Process(int(worker_id))
        raise OSError(NO_WORKER)

    def _python(self, call: str, streams: int) -> psutil.Popen:
        """In a group of its own, because Ctrl+C is for the grader, which then ends its workers."""
        library, course = str(Path(__file__).parents[2]), str(current().place)
        program = START.format(library, course, self._finds_lines, call)
        return psutil.Popen(
            [sys.executable, "-P", "-B", "-c", program],
            env=os.environ | ENVIRONMENT,
            stdin=streams,
            stdout=streams,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


class Worker:
    """A process that runs `job(line, shell, *args)` in a folder. `line` leads back here."""

    def __init__(
        self, pool: Pool, folder: Path, exercises: list[str], job: Callable[..., None], *args: Any
    ) -> None:
        key = secrets.token_bytes()
        function = job.func if isinstance(job, partial) else job
        with Listener(authkey=key) as listener:
            self._process = pool.launch(listener.address, key, exercises, function.__module__)
            self._line = _accept(listener, self._process)
        self._pool = pool
        self._offspring: set[psutil.Process] = set()
        pool.callback(self.close)
        self.send(folder, pool.megabytes, os.getpid(), job, args)

    def send(self, *message: Any) -> None:
        with contextlib.suppress(OSError):  # `receive` shows that the process has ended
            self._line.send(message)

    def receive(self, seconds: float) -> tuple[Any, float]:
        """The next message, and about how long it took. Raises Stopped if there is none."""
        try:
            watch = _Stopwatch(self._process)
            while self._pool.cancelled.is_set() or not self._line.poll(SURVEY_SECONDS):
                self._survey(watch, seconds)
            return self._line.recv(), watch.used
        except TimeoutError:
            raise
        except (OSError, EOFError, psutil.Error):
            raise Stopped(Grade.CRASHED, "ended or crashed Python itself.") from None

    def _survey(self, watch: "_Stopwatch", seconds: float) -> None:
        if self._pool.cancelled.is_set():
            raise KeyboardInterrupt
        family = [self._process, *self._process.children(recursive=True)]
        self._offspring.update(family[1:])
        with contextlib.suppress(psutil.Error):  # one of them has just ended
            watch.read(family)
            if sum(each.memory_info().rss for each in family) > self._pool.megabytes * 2**20:
                raise Stopped(Grade.OUT_OF_MEMORY, f"used more than {self._pool.megabytes} MB.")
        if watch.used > seconds or watch.silent > SILENT_SECONDS:
            raise Stopped(Grade.TIMED_OUT, "ran out of time.")
        if watch.elapsed > seconds * SLOWEST_COMPUTER:
            raise TimeoutError(TOO_BUSY)

    def close(self) -> None:
        """End it, and every process that it has started."""
        if self._line.closed:
            return
        with contextlib.suppress(psutil.Error):
            self._offspring.update(self._process.children(recursive=True))
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for each in [self._process, *self._offspring]:
            with contextlib.suppress(psutil.Error):
                each.kill()
        psutil.wait_procs([self._process], ENDING_SECONDS)
        self._line.close()


class _Stopwatch:
    """Counts seconds in such a way that a busy computer does not use up the learner's time."""

    def __init__(self, process: psutil.Process) -> None:
        self.elapsed = 0.0
        self.used = 0.0  # computing or asleep, but not waiting for a core
        self.silent = 0.0  # asleep, since the last sign of life
        self._read_at = time.monotonic()
        self._computed = self._computed_at_last_sign = 0.0
        with contextlib.suppress(psutil.Error):  # its last message may still be waiting
            self._computed = self._computed_at_last_sign = _seconds_computed(process)

    def read(self, family: list[psutil.Process]) -> None:
        now, computed = time.monotonic(), sum(map(_seconds_computed, family))
        gap = min(now - self._read_at, LONGEST_GAP)
        if TELLS_WHY_IT_WAITS:
            # One thread may sleep because another, which holds Python's lock, waits for a core.
            threads = [psutil.Process(thread.id) for each in family for thread in each.threads()]
            may_be_held_up = any(thread.status() in HELD_UP for thread in threads)
        else:
            may_be_held_up = psutil.cpu_percent() > BUSY_PERCENT
        self.elapsed += gap
        self.used += min(max(computed - self._computed, 0), gap) if may_be_held_up else gap
        if abs(computed - self._computed_at_last_sign) > SIGN_OF_LIFE:
            self._computed_at_last_sign, self.silent = computed, 0.0
        elif not may_be_held_up:
            self.silent += gap
        self._read_at, self._computed = now, computed


def _seconds_computed(process: psutil.Process) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def _accept(listener: Listener, process: psutil.Process) -> Connection:
    """`accept` alone would wait for ever for a process that has died."""
    lines = []

    def accept() -> None:
        with contextlib.suppress(OSError, EOFError):
            lines.append(listener.accept())

    waiting = threading.Thread(target=accept, daemon=True)
    waiting.start()
    ended: list[psutil.Process] = []
    while waiting.is_alive() and not ended:
        waiting.join(SURVEY_SECONDS)
        ended, _ = psutil.wait_procs([process], 0)
    if not lines:
        raise OSError(NO_WORKER)
    return lines[0]
