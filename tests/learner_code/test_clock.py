"""In a check, time is the work done. Waiting, for a core or in a sleep, decides nothing."""

import time

import pytest
from support import run_source

import tttlib as ttt
from tttlib.learner_code.clock import WorkClock
from tttlib.learner_code.guard import Guard


@pytest.mark.parametrize(
    "start, clock",
    [
        ("import time", "time.time"),
        ("import time as t", "t.perf_counter_ns"),
        ("from time import monotonic", "monotonic"),
        ("from time import process_time as cpu", "cpu"),
    ],
)
def test_two_runs_read_the_same_times_and_the_real_clock_comes_back(start, clock):
    names = run_source(f"{start}\ndef read():\n    return {clock}(), {clock}()")
    real, readings = eval(clock, names), []
    for _ in range(2):
        with Guard() as guard:
            WorkClock(guard, names["read"])
            readings.append(guard.call(names["read"], [], 1).value)
    assert readings[0] == readings[1] and readings[0][0] < readings[0][1]
    assert eval(clock, names) is real


def test_a_pause_for_effect_is_not_waited_for():
    source = """from time import sleep
def is_full(board):
    sleep(60)
    return " " not in sum(board, [])"""
    assert ttt.check(run_source(source)["is_full"]).passed


def test_waiting_does_not_use_up_a_limit_as_working_does():
    def wait():
        for _ in range(6):
            time.sleep(0.05)

    with Guard() as guard:
        assert guard.call(wait, [], 0.15).fault is None


def test_a_loop_of_sleeps_still_ends():
    def wait():
        for _ in range(1000):
            time.sleep(0.01)

    with Guard() as guard:
        assert guard.call(wait, [], 0.01).fault.was_stopped
