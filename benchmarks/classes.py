"""Grades made-up classes, beside running the same notebooks with nbclient on the same cores."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from tttlib.checker.course import OURS, solved_lessons


def make_class(folder: Path, size: int) -> list[Path]:
    """Everybody solves lessons 1 to 6. No two functions have the same text, so none is skipped."""
    for lesson in solved_lessons(OURS)[:6]:
        text = lesson.read_text(encoding="utf-8")
        for number in range(size):
            path = folder / f"learner {number}" / lesson.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(re.sub("### BEGIN SOLUTION", f"# by {number}", text), encoding="utf-8")
    return sorted(folder.rglob("*.ipynb"))


def execute(path: Path) -> None:
    NotebookClient(nbformat.read(path, as_version=4)).execute()


def grade(folder: Path) -> tuple[float, int]:
    """Seconds, and the most megabytes that any worker was seen to hold."""
    start, peak = time.perf_counter(), 0
    command = ["grade", str(folder), "--out", f"{folder}-grades", "--lessons", "1-6"]
    grader = psutil.Popen([sys.executable, "-m", "tttlib", *command], stderr=subprocess.DEVNULL)
    while grader.poll() is None:
        with contextlib.suppress(psutil.Error):
            workers = grader.children(recursive=True)
            peak = max([peak, *(worker.memory_info().rss for worker in workers)])
        time.sleep(0.2)
    return time.perf_counter() - start, peak // 2**20


def compare() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        notebooks = make_class(small, 30)
        ours, megabytes = grade(small)
        print(f"30 learners: {ours:.0f} s, {megabytes} MB a worker")
        start = time.perf_counter()
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(execute, notebooks))
        theirs = time.perf_counter() - start
        print(f"nbclient: {theirs:.0f} s, {theirs / ours:.1f} times as long")
        make_class(large, 300)
        seconds, megabytes = grade(large)
        print(f"300 learners: {seconds:.0f} s ({seconds / ours:.1f} times 30), {megabytes} MB")
