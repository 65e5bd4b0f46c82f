"""Runs a learner's exercises in a process of their own, and ends it when it misbehaves."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tttlib.checker.report import Report
from tttlib.grading.results import Result

SILENT_SECONDS = 15
SURVEY_SECONDS = 0.25
START = "import sys; sys.path.append({!r}); from tttlib.grading.worker import main; main()"
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"}
Job = tuple[str, tuple[str, ...]]  # an exercise, and the statements that define it


class Supervisor(NamedTuple):
    seconds: float  # for each exercise
    megabytes: int
    cancelled: threading.Event

    def run(self, jobs: list[Job], modules: dict[str, bytes]) -> list[Result]:
        results: list[Result] = []
        # After a job that ends its process, a new process takes on the rest.
        while len(results) < len(jobs) and not self.cancelled.is_set():
            with tempfile.TemporaryDirectory(prefix="tttlib-", ignore_cleanup_errors=True) as name:
                results += self._run_in(Path(name), jobs[len(results) :], modules)
        return results

    def _run_in(self, folder: Path, jobs: list[Job], modules: dict[str, bytes]) -> list[Result]:
        (folder / "work").mkdir()
        for name, content in modules.items():
            (folder / "work" / name).write_bytes(content)
        work = json.dumps({"jobs": jobs, "megabytes": self.megabytes})
        (folder / "jobs.json").write_text(work, encoding="utf-8")
        for name in ("results.jsonl", "pulse"):
            (folder / name).touch()
        process = psutil.Popen(
            [sys.executable, "-P", "-B", "-c", START.format(str(Path(__file__).parents[2]))],
            cwd=folder / "work",
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        offspring: set[psutil.Process] = set()
        try:
            return self._watch(process, offspring, folder, len(jobs))
        finally:
            _end(process, offspring)

    def _watch(
        self, process: psutil.Popen, offspring: set[psutil.Process], folder: Path, count: int
    ) -> list[Result]:
        results: list[Result] = []
        job_started = last_alive = last_survey = time.monotonic()
        last_pulse = megabytes = 0.0
        line = b""
        with (folder / "results.jsonl").open("rb") as file:
            while len(results) < count and not self.cancelled.is_set():
                # Asked before reading, so that a result written just before the end is not lost.
                has_ended = process.poll() is not None
                now = time.monotonic()
                line += file.readline(2**20)
                if line.endswith(b"\n"):
                    results.append(_parse(line))
                    line = b""
                    job_started = last_alive = now
                    continue
                if now - last_survey > SURVEY_SECONDS:
                    last_survey = now
                    with contextlib.suppress(psutil.Error, OSError):
                        children = process.children(recursive=True)
                        offspring.update(children)
                        megabytes = _megabytes_used([process, *children])
                        pulse = (folder / "pulse").stat().st_mtime
                        if pulse != last_pulse:
                            last_pulse, last_alive = pulse, now
                if has_ended:
                    stop = Result("crashed", ["It ended or crashed Python itself."])
                elif megabytes > self.megabytes:
                    stop = Result("out of memory", [f"It used more than {self.megabytes} MB."])
                elif now - job_started > self.seconds or now - last_alive > SILENT_SECONDS:
                    stop = Result("timed out", ["It hung, or took longer than the time limit."])
                else:
                    time.sleep(0.02)
                    continue
                return [*results, stop]
        return results


def _megabytes_used(processes: list[psutil.Process]) -> float:
    return float(sum(process.memory_info().rss for process in processes) / 2**20)


def _parse(line: bytes) -> Result:
    try:
        return _result(json.loads(line))
    except (ValueError, TypeError):
        return Result("crashed", ["It disturbed the grader's files."])


def _result(fields: dict[str, Any]) -> Result:
    result = Result(**fields)
    return result._replace(report=Report.from_json(fields["report"])) if result.report else result


def _end(process: psutil.Popen, offspring: set[psutil.Process]) -> None:
    with contextlib.suppress(psutil.Error):
        offspring.update(process.children(recursive=True))
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for each in [process, *offspring]:
        with contextlib.suppress(psutil.Error):
            each.kill()
    process.wait()
