"""A process that runs no learner's code, and forks a worker for each request that it reads.

So the imports and the checker's tables are made once, and still no two learners share a process.
"""

import gc
import json
import os
import signal
import sys

from tttlib.exercises.catalogue import EXERCISES
from tttlib.grading import worker
from tttlib.learner_code.guard import seeded


def main() -> None:
    assert sys.platform == "linux"
    gc.disable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the system clears away ended workers
    for line in sys.stdin:
        folder, exercises = json.loads(line)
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
        worker.main()
        return
