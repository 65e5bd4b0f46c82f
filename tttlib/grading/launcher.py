"""Starts workers: by a fork where that is safe, and as new programs elsewhere."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import psutil

START = "import sys; sys.path.append({!r}); from tttlib.grading.{} import main; main()"
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"}
CAN_FORK = sys.platform == "linux"
# Ctrl+C is for the grader, which then ends its workers. Only Windows has this flag.
OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)


class Launcher:
    def __init__(self) -> None:
        self._template: psutil.Popen | None = None
        self._one_at_a_time = threading.Lock()

    def start(self, folder: Path, exercises: list[str]) -> psutil.Process:
        """A worker that follows the plan in this folder."""
        if not CAN_FORK:
            return _python("worker", folder, subprocess.DEVNULL)
        with self._one_at_a_time:
            if self._template is None or self._template.poll() is not None:
                self._template = _python("template", Path(folder.anchor), subprocess.PIPE)
            print(json.dumps([str(folder), exercises]), file=self._template.stdin, flush=True)
            worker_id = self._template.stdout.readline()
        if not worker_id:
            raise OSError("No process could be started to run the learners' code.")
        return psutil.Process(int(worker_id))

    def close(self) -> None:
        if self._template:
            with contextlib.suppress(psutil.Error):
                self._template.kill()
            self._template.communicate()


def has_ended(worker: psutil.Process) -> bool:
    if isinstance(worker, psutil.Popen):
        return worker.poll() is not None
    return not worker.is_running()


def _python(module: str, folder: Path, streams: int) -> psutil.Popen:
    return psutil.Popen(
        [sys.executable, "-P", "-B", "-c", START.format(str(Path(__file__).parents[2]), module)],
        cwd=folder,
        env=os.environ | ENVIRONMENT,
        stdin=streams,
        stdout=streams,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
        creationflags=OWN_GROUP,
    )
