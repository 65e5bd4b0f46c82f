"""Times the commands of a teacher on made-up classes:  python benchmarks/classes.py [--quick]"""

import argparse
import contextlib
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from tttlib.checker.course import OURS, course_at, solved_lessons

WRONG = Path(__file__).parent / "samples/wrong"
SOLUTION = "### BEGIN SOLUTION"


def make_class(folder: Path, size: int, share_wrong: float = 0) -> Path:
    """Everybody hands in lessons 1 to 6. No two solved functions have the same text."""
    chance = random.Random(0)
    lessons = solved_lessons(OURS)[:6]
    exercises = [name for lesson in lessons for name in course_at(OURS).lessons[lesson.stem]]
    samples = {name: sorted(WRONG.glob(f"{name}__*.py")) for name in exercises}
    with_samples = [name for name in exercises if samples[name]]
    for number in range(size):
        desk = folder / f"learner {number}"
        desk.mkdir(parents=True)
        wrong = chance.sample(with_samples, round(share_wrong * len(exercises)))
        for lesson in lessons:
            notebook = nbformat.read(lesson, as_version=4)
            for cell in notebook.cells:
                for name in wrong:
                    if SOLUTION in cell.source and f"def {name}(" in cell.source:
                        cell.source = chance.choice(samples[name]).read_text(encoding="utf-8")
                cell.source = cell.source.replace(SOLUTION, f"# by {number}")
            nbformat.write(notebook, desk / lesson.name)
    return folder


def tttlib(command: str, folder: Path, *options: str) -> tuple[float, int]:
    """Seconds, and the most megabytes that any worker was seen to hold."""
    start, peak = time.perf_counter(), 0
    words = [command, str(folder), f"--out={folder}-{command}", "--lessons=1-6", *options]
    process = psutil.Popen(
        [sys.executable, "-m", "tttlib", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            workers = process.children(recursive=True)
            peak = max([peak, *(worker.memory_info().rss for worker in workers)])
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit(f"This failed: tttlib {' '.join(words)}")
    return time.perf_counter() - start, peak // 2**20


def rows_of(path: Path) -> list[list[str]]:
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def a_real_class(scratch: Path, size: int) -> None:
    """A quarter of its functions are wrong. It is graded, quizzed, and graded with the quiz."""
    folder = make_class(scratch / f"mixed{size}", size, share_wrong=0.25)
    grading, _ = tttlib("grade", folder)
    statuses = [cell for row in rows_of(Path(f"{folder}-grade/grades.csv")) for cell in row]
    failed, passed = statuses.count("failed"), statuses.count("passed")
    print(f"{size} learners, {failed} of {failed + passed} functions wrong: {grading:.0f} s")
    quiz, _ = tttlib("quiz", folder)
    print(f"  their quiz: {quiz:.0f} s, {quiz / grading:.2f} of that")
    marks = Path(f"{folder}-quiz/marks.csv")
    header, *rows = rows_of(marks)
    with marks.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *([cell or "1" for cell in row] for row in rows)])
    adding, _ = tttlib("grade", folder, f"--add={marks}")
    print(f"  grading with --add: {adding:.0f} s, {adding / grading:.2f} of that")


def execute(path: Path) -> None:
    NotebookClient(nbformat.read(path, as_version=4)).execute()


def compare(quick: bool = False) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        solved = make_class(scratch / "solved30", 30)
        ours, megabytes = tttlib("grade", solved)
        print(f"30 learners, all right: {ours:.0f} s, {megabytes} MB a worker")
        start = time.perf_counter()
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(execute, sorted(solved.rglob("*.ipynb"))))
        theirs = time.perf_counter() - start
        print(f"nbclient on the same cores: {theirs:.0f} s, {theirs / ours:.1f} times as long")
        a_real_class(scratch, 3)
        a_real_class(scratch, 30)
        if not quick:
            seconds, megabytes = tttlib("grade", make_class(scratch / "solved300", 300))
            print(f"300 learners: {seconds:.0f} s ({seconds / ours:.1f} times 30), {megabytes} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the 300 learners")
    compare(parser.parse_args().quick)
