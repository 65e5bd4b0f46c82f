import builtins
import gc
import random
import sys
import threading
import time
from pathlib import Path

import pytest
from support import run_source

import tttlib as ttt
from tttlib.learner_code import deadline, recording
from tttlib.learner_code import guard as guard_module
from tttlib.learner_code.guard import ONE_AT_A_TIME, Guard
from tttlib.learner_code.inspection import is_own


@pytest.mark.parametrize("folder, is_theirs", [("tttlib_homework", True), ("tttlib", False)])
def test_a_folder_beside_the_package_is_the_learners(folder, is_theirs):
    path = Path(ttt.__file__).parent.parent / folder / "mine.py"
    assert is_own(run_source("def f(): pass", str(path))["f"]) is is_theirs


def test_a_guard_that_fails_to_start_leaves_nothing_behind(monkeypatch):
    def state():
        patched = sys.stdout, sys.stderr, sys.stdin, builtins.input
        return patched, random.getstate(), threading.active_count()

    monkeypatch.setattr(guard_module, "ipython_shell", lambda: 1 / 0)  # after the first patches
    before = state()
    with pytest.raises(ZeroDivisionError), Guard(seed=1):
        pass
    assert state() == before
    other = threading.Thread(target=lambda: ONE_AT_A_TIME.acquire() and ONE_AT_A_TIME.release())
    other.daemon = True
    other.start()
    other.join(10)
    assert not other.is_alive()


def test_a_waiting_guard_does_not_seed_the_running_one():
    def enter():
        with Guard(seed=2):
            pass

    waiting = threading.Thread(target=enter)
    with Guard(seed=1):
        waiting.start()
        time.sleep(0.2)
        drawn = random.random()
    waiting.join()
    assert drawn == random.Random(1).random()


@pytest.mark.parametrize(
    "body, said",
    [
        # It ends by itself in the end, so that a missing guard fails the test and hangs nothing.
        ("for _ in range(10**9): pass", "was stopped"),
        ("input()", r"called `input\(\)`"),
    ],
)
def test_count_calls_is_guarded(body, said, monkeypatch):
    monkeypatch.setattr(recording, "COUNTING_SECONDS", 0.2)
    with pytest.raises(ValueError, match=said):
        ttt.count_calls(run_source(f"def f(board):\n    {body}")["f"], ttt.new_board())


def test_count_calls_leaves_the_board_alone():
    def fill(board):
        if free := ttt.empty_cells(board):
            ttt.make_move(board, *free[0], "X")
            fill(board)

    board = ttt.new_board()
    assert ttt.count_calls(fill, board) == 10 and board == ttt.new_board()


@pytest.mark.parametrize(
    "folder", ["/home/a/.local/lib/python3.11/site-packages", "/dist-packages"]
)
def test_a_package_is_not_the_learners_wherever_it_is_installed(folder):
    assert not is_own(run_source("def f(): pass", f"{folder}/numpy/core.py")["f"])


def test_a_pause_to_collect_garbage_is_not_the_learners_time(monkeypatch):
    """Each pause takes 100 s here. With a large cache in the notebook, one takes several."""

    def clock():
        return time.process_time() + 100 * gc.get_stats()[-1]["collections"]

    def collects():
        gc.collect()
        time.sleep(3 * deadline.TICK)
        return "done"

    monkeypatch.setattr(deadline.Watchdog, "clock", clock)
    with Guard() as guard:
        assert guard.call(collects, [], seconds=50) == ("done", "", None)
