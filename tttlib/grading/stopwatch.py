"""Times a worker's step so that a busy computer does not use up the learner's time."""

import sys
import time

import psutil

SIGN_OF_LIFE = 0.1  # seconds of processor time
LONGEST_GAP = 1.0  # after a longer one, the grader itself was held up, or the laptop slept
BUSY_PERCENT = 90
HELD_UP = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED)


class Stopwatch:
    """All in seconds since the step started."""

    def __init__(self) -> None:
        self._read_at = time.monotonic()
        self._processor_total = 0.0
        self.restart()

    def restart(self) -> None:
        self.elapsed = 0.0
        self.used = 0.0  # computing or asleep, but not waiting for a core
        self.silent = 0.0  # asleep, since the last sign of life
        self._processor_at_last_sign = self._processor_total

    def read(self, processes: list[psutil.Process]) -> None:
        now = time.monotonic()
        gap = min(now - self._read_at, LONGEST_GAP)
        total = sum(times.user + times.system for times in (p.cpu_times() for p in processes))
        computed = max(total - self._processor_total, 0)
        self._read_at, self._processor_total = now, total

        if sys.platform == "win32":  # it calls a sleeping process "running" too
            may_be_held_up, may_be_asleep = psutil.cpu_percent() > BUSY_PERCENT, True
        else:
            may_be_held_up = any(process.status() in HELD_UP for process in processes)
            may_be_asleep = not may_be_held_up
        self.elapsed += gap
        self.used += min(computed, gap) if may_be_held_up else gap
        if abs(total - self._processor_at_last_sign) > SIGN_OF_LIFE:
            self._processor_at_last_sign, self.silent = total, 0.0
        elif may_be_asleep:
            self.silent += gap
