"""Runs a function on an exercise's cases, and collects the trials."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tttlib.checker import truth
from tttlib.checker.exercise import Call, Case, Exercise, Trial, rows_of
from tttlib.guard import Guard
from tttlib.progress import Progress
from tttlib.referee import move_problem
from tttlib.rewire import Shortcut

SECONDS = 3.0  # for one call; a search gets more, as its tree grows
WRITES = 10_000
SECONDS_PER_NODE, WRITES_PER_NODE = 40e-6, 100
# About how many positions a full search visits, by the number of empty squares.
NODES = [1, 2, 5, 16, 65, 300, 1500, 8200, 64_000, 550_000]
UNTOUCHED = 2  # up to this many empty squares, a search runs exactly as it was written
ENOUGH_TO_DIAGNOSE = 4  # empty squares
ENOUGH_CRASHES = 300
PLAIN = {bool, int, str, tuple, type(None)}
SECONDS_TO_DIAGNOSE = 5  # after the first failure


def caller(
    guard: Guard,
    function: Callable[..., Any],
    exercise: Exercise,
    seconds: float = 0,
    writes: float = WRITES,
) -> Call:
    judge, drive, run, seconds = exercise.judge, exercise.drive, guard.call, seconds or SECONDS

    def call(case: Case, args: Sequence[Any] | None = None) -> Trial:
        board = case.board() if case.position and args is None and not drive else None
        if drive:
            value, printed, fault = run(drive, (function, case), seconds, writes)
        else:
            args = args or (case.args if board is None else (board, *case.args))
            value, printed, fault = run(function, args, seconds, writes)
        trial = Trial(
            case, value if type(value) in PLAIN else _without_numpy(value), printed, fault
        )
        if board is not None and _differs(board, case):
            trial.changed_board = board
        if fault:
            trial.problem = f"{fault.what}."
        elif trial.changed_board is not None and not exercise.may_change_board:
            trial.problem = "changed the board that it was given, but has to leave it as it was."
        else:
            trial.problem = judge(trial) or ""
        return trial

    return call


def _without_numpy(value: Any) -> Any:
    """NumPy's arrays refuse `==` and `if`, which the judges use freely."""
    if type(value) is list:
        return [item if type(item) in PLAIN else _from_numpy(item) for item in value]
    return _from_numpy(value)


def _from_numpy(value: Any) -> Any:
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def _differs(board: Any, case: Case) -> bool:
    try:
        return bool(board != rows_of(case.position, case.cols))
    except ValueError:  # a row was replaced by a NumPy array
        return True


def examine(call: Call, exercise: Exercise, case: Case) -> Trial:
    return exercise.examine(call, case) if exercise.examine else call(case)


def run_trials(guard: Guard, function: Callable[..., Any], exercise: Exercise) -> list[Trial]:
    cases = list(exercise.cases())
    trials: list[Trial] = []
    deadline = math.inf

    def run(call: Call, stage: Iterable[Case]) -> bool:
        """Add the stage's trials. False if there is no point in going on."""
        nonlocal deadline
        failures = crashes = 0
        for case in stage:
            trial = examine(call, exercise, case)
            trials.append(trial)
            progress.update(len(trials), len(cases))
            if trial.problem:
                failures += 1
                crashes += trial.fault is not None
                if failures == exercise.enough_failures or (
                    trial.fault and trial.fault.was_stopped
                ):
                    return False
                if deadline == math.inf and _settles_it(trial):
                    deadline = time.monotonic() + SECONDS_TO_DIAGNOSE
                if crashes == ENOUGH_CRASHES or time.monotonic() > deadline:
                    return False
        return True

    with Progress(f"Checking {exercise.name}") as progress:
        if not exercise.searches:
            run(caller(guard, function, exercise), cases)
            return trials
        shortcut = Shortcut(function)
        pace = [SECONDS_PER_NODE]
        for empty, group in itertools.groupby(cases, _empty_squares):
            stage, done, start = list(group), len(trials), time.monotonic()
            budget = (
                SECONDS + NODES[empty] * max(pace[-2:]),
                WRITES + NODES[empty] * WRITES_PER_NODE,
            )
            quick = shortcut.function if empty > UNTOUCHED else None
            go_on = run(caller(guard, quick or function, exercise, *budget), stage)
            if quick and not shortcut.is_sound():
                shortcut.function = None
                del trials[done:]
                deadline = math.inf
                go_on = run(caller(guard, function, exercise, *budget), stage)
            per_node = (time.monotonic() - start) / len(stage) / NODES[empty]
            pace.append(max(SECONDS_PER_NODE, 5 * per_node) if empty > 3 else SECONDS_PER_NODE)
            if not go_on or (empty >= ENOUGH_TO_DIAGNOSE and deadline < math.inf):
                break
    return trials


def _empty_squares(case: Case) -> int:
    return 0 if truth.result(case.position) else case.position.count(" ")


def _settles_it(trial: Trial) -> bool:
    """A player's poor move does not: it takes all positions to tell whether it can be beaten."""
    if not trial.problem:
        return False
    case = trial.case
    is_player = case.position and isinstance(case.expected, list) and trial.changed_board is None
    return not is_player or move_problem(case.board(), trial.value) is not None
