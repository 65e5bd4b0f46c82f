"""Workers when the grader is killed or interrupted, and when the computer is busy."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from teacher import notebook

from tttlib.checker import all_cases
from tttlib.grading import pool
from tttlib.grading.grade import Grader, grade_learners
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File
from tttlib.grading.works import read_works

RIGHT = "def is_full(board):\n    return not any(' ' in row for row in board)"


def grade(text, seconds):
    learner = Learner("Ana", [File(("03_winner.ipynb",), len(text), text.encode)])
    return grade_learners([learner], ["03_winner"], seconds, 2000)[0]


def leaves_its_id(folder):
    """A statement that tells the test which process runs it."""
    return f"open({str(folder)!r} + '/%d.id' % __import__('os').getpid(), 'w').close()"


def worker_in(folder):
    wait_until(lambda: list(folder.glob("*.id")), 60)
    return psutil.Process(int(next(folder.glob("*.id")).stem))


def wait_until(condition, seconds):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_worker_ends_with_a_killed_grader(tmp_path, course):
    (tmp_path / "in/Ana").mkdir(parents=True)
    cells = notebook(leaves_its_id(tmp_path), "while True: pass", RIGHT)
    (tmp_path / "in/Ana/03_winner.ipynb").write_text(cells)
    command = ["grade", str(tmp_path / "in"), "--out", str(tmp_path / "out"), f"--course={course}"]
    with subprocess.Popen([sys.executable, "-m", "tttlib", *command]) as grader:
        worker = worker_in(tmp_path)
        grader.kill()
        try:
            wait_until(lambda: has_ended(worker), 10)
        finally:
            if not has_ended(worker):
                worker.kill()


def test_ctrl_c_ends_the_wait_and_the_worker(tmp_path):
    def press_ctrl_c():
        worker = worker_in(tmp_path)
        # A signal that arrives on another thread wakes no waiting one, as on Windows.
        signal.raise_signal(signal.SIGINT)
        return worker, time.monotonic()

    with ThreadPoolExecutor() as threads:
        pressed = threads.submit(press_ctrl_c)
        with pytest.raises(KeyboardInterrupt):
            grade(notebook(leaves_its_id(tmp_path), "while True: pass", RIGHT), 60)
        worker, when = pressed.result()
    assert time.monotonic() - when < 10
    assert has_ended(worker)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not say why a process waits")
def test_waiting_for_a_core_is_not_the_learners_time(tmp_path, monkeypatch):
    """The worker is held up inside a check, for longer than every limit."""
    monkeypatch.setattr(pool, "SILENT_SECONDS", 2)
    first_call = f"if not calls:\n        calls.append({leaves_its_id(tmp_path)})\n"
    first_call += f"        while not os.path.exists({str(tmp_path / 'go')!r}): pass"
    cells = notebook("import os; calls = []", RIGHT.replace("return", f"{first_call}\n    return"))

    def starve():
        worker = worker_in(tmp_path)
        for _ in range(int(all_cases.SECONDS / 0.2) + 10):
            worker.suspend()
            time.sleep(0.25)
            worker.resume()
            time.sleep(0.01)
        (tmp_path / "go").touch()

    with ThreadPoolExecutor() as threads:
        starved = threads.submit(starve)
        assert grade(cells, 3).results["is_full"].status == "passed"
        starved.result()


def test_workers_also_start_where_nothing_can_be_forked(monkeypatch):
    monkeypatch.setattr(pool, "CAN_FORK", False)
    before = set(psutil.Process().children())
    assert grade(notebook("import os; os._exit(0)", RIGHT), 60).passed == ["is_full"]
    assert set(psutil.Process().children()) <= before


def test_a_worker_that_dies_before_it_connects_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(pool, "CAN_FORK", False)
    monkeypatch.setattr(pool, "START", "raise SystemExit")
    with pytest.raises(OSError, match="could not start"):
        grade(notebook(RIGHT), 60)


def test_a_notebook_that_keeps_crashing_keeps_its_passes_and_spoils_no_other(monkeypatch):
    monkeypatch.setattr("tttlib.grading.grade.MOST_STOPS", 1)
    crash = "import os; os._exit(0)"
    texts = {
        "03_winner.ipynb": notebook(
            "import tttlib as ttt", RIGHT, "ttt.check(is_full)", crash, crash
        ),
        "01_board.ipynb": notebook("def new_board():\n    return [[' '] * 3 for _ in range(3)]"),
    }
    learner = Learner("Ana", [File((name,), 0, text.encode) for name, text in texts.items()])
    grade_learners([learner], ["01_board", "03_winner"], 60, 2000)
    assert learner.passed == ["new_board", "is_full"]
    assert learner.results["game_result"].status == "crashed"


def test_a_worker_that_the_system_kills_once_costs_no_mark(tmp_path):
    mark = repr(str(tmp_path / "killed"))
    dies_once = f"if not os.path.exists({mark}):\n        os.mkdir({mark}); os._exit(9)\n    return"
    assert grade(notebook("import os", RIGHT.replace("return", dies_once)), 60).passed == [
        "is_full"
    ]


def test_a_sleeper_is_stopped_where_every_process_is_called_running(monkeypatch):
    """As on macOS and Windows."""
    monkeypatch.setattr(pool, "TELLS_WHY_IT_WAITS", False)
    monkeypatch.setattr(pool, "SILENT_SECONDS", 1)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(psutil, "cpu_percent", lambda: 5)
    learner = grade(notebook("import time; time.sleep(999)", RIGHT), 60)
    assert learner.passed == ["is_full"] and "timed out" in learner.notes[0]


def test_a_computer_that_stays_too_busy_gives_no_zero(monkeypatch):
    monkeypatch.setattr(pool, "TELLS_WHY_IT_WAITS", False)
    monkeypatch.setattr(pool, "SILENT_SECONDS", 0.3)
    monkeypatch.setattr(pool, "SLOWEST_COMPUTER", 0.02)
    monkeypatch.setattr(psutil, "cpu_percent", lambda: 100)
    with pytest.raises(OSError, match="too busy"):
        grade(notebook("import time; time.sleep(999)", RIGHT), 60)


def test_no_command_about_a_class_imports_the_reader_of_notebooks():
    """That takes a second, in the command and in each of its workers."""
    imports = "import sys, tttlib.cli, tttlib.grading.league, tttlib.grading.quiz"
    loaded = subprocess.check_output([sys.executable, "-c", f"{imports}; print(*sys.modules)"])
    assert b"nbformat" not in loaded.split()


def test_only_feedback_waits_for_the_line():
    text = notebook(RIGHT.replace("any", "all"))
    works, files, _ = read_works([File(("03_winner.ipynb",), len(text), text.encode)])
    with pool.Pool(2000) as workers:  # as the league and the quiz have it
        [found] = Grader(workers, {"is_full": "03_winner"}, 60).candidates(works, files)["is_full"]
    quick, full = found.result.verdict, grade(text, 60).results["is_full"].verdict
    assert (quick.fact, quick.line) == (full.fact, None)
    assert "not all(" in full.line
