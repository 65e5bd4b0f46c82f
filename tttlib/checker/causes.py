"""Causes outside the failing call: a broken helper, or state left by an earlier call."""

import bisect
import contextlib
import time
from collections.abc import Callable
from typing import Any

from tttlib import players, rules
from tttlib.checker.exercise import Case, Exercise, Trial
from tttlib.checker.trials import caller, examine
from tttlib.guard import Guard, seeded
from tttlib.rewire import CACHED, Copy, assigns_outside, family, is_own, uses

Function = Callable[..., Any]
STAND_INS: dict[str, Function] = {
    function.__name__: function
    for function in (
        *(rules.new_board, rules.is_valid_move, rules.make_move, rules.check_winner, rules.is_full),
        *(rules.game_result, rules.empty_cells, players.ai_move, players.find_winning_move),
        *(players.ai_smart_move, players.minimax, players.best_move),
    )
}
REPLAY_SECONDS = 0.3
SEARCH_SECONDS = 5
LONGEST_SEQUENCE = 10
SEEDS = 64  # a function that uses chance may go wrong only now and then


def own_helpers(function: Function) -> dict[str, Function]:
    """The learner's versions of earlier exercises that this function relies on."""
    used = {name: value for each in family(function) for name, value in uses(each).items()}
    return {
        name: used[name]
        for name in STAND_INS
        if is_own(used.get(name)) and used[name] is not function
    }


def culprit(
    guard: Guard, function: Function, exercise: Exercise, broken: dict[str, Function], case: Case
) -> str | None:
    """The first of the broken helpers that really makes this case go wrong."""
    for name in broken:
        if _right_with_stand_ins(guard, function, exercise, {name: broken[name]}, case):
            return name
    together = len(broken) > 1 and _right_with_stand_ins(guard, function, exercise, broken, case)
    return next(iter(broken)) if together else None


def _right_with_stand_ins(
    guard: Guard, function: Function, exercise: Exercise, broken: dict[str, Function], case: Case
) -> bool:
    """True if the case comes out right once our helpers replace the broken ones."""
    ours = {id(helper): STAND_INS[name] for name, helper in broken.items()}
    mended = Copy(function, lambda old, new: ours.get(id(old), new)).function
    call = caller(guard, mended, exercise, 60 if exercise.searches else 0, float("inf"))
    # Several times, so that a lucky random move does not clear the function.
    repeats = 1 if exercise.searches else 25
    return not any(examine(call, exercise, case).problem for _ in range(repeats))


def calls_that_spoil(
    guard: Guard, untouched: Copy, exercise: Exercise, trials: list[Trial], failure: Trial
) -> list[Case] | None:
    """Earlier calls after which a case goes wrong that is right on its own.

    None if state is not to blame. Empty if it is, but only a long run of calls shows it.
    """
    functions = list(family(untouched.function))
    if exercise.code:  # its cases are not plain calls, so they make no sequence to paste
        return None
    if not untouched.containers and not any(
        assigns_outside(each) or isinstance(each, CACHED) for each in functions
    ):
        return None
    history = [trial.case for trial in trials[: trials.index(failure)]]
    deadline = time.monotonic() + SEARCH_SECONDS
    slow = exercise.searches and failure.case.position.count(" ") > 5

    def fails_after(earlier: list[Case], emptied: int | None) -> bool:
        seeds = range(1 if exercise.searches or len(earlier) > LONGEST_SEQUENCE else SEEDS)
        return any(fails_with(seed, earlier, emptied) for seed in seeds)

    def fails_with(seed: int, earlier: list[Case], emptied: int | None) -> bool:
        fresh = Copy(untouched.function)
        if emptied is not None:
            fresh.containers[emptied].clear()
        call = caller(guard, fresh.function, exercise, 60 if slow else REPLAY_SECONDS)
        with seeded(seed):
            for case in earlier:
                call(case)
        with seeded(seed):
            return bool(call(failure.case).problem)

    # The learner's own runs may have filled a cache already, so try with each one emptied too.
    for emptied in [None, *range(len(Copy(untouched.function).containers))]:
        if any(fails_with(seed, [], emptied) for seed in range(1 if slow else SEEDS)):
            continue
        same_board = [case for case in history if case.position == failure.case.position]
        again = [[failure.case] * count for count in range(1, LONGEST_SEQUENCE)]
        for earlier in [*([case] for case in same_board), *again[: 1 if slow else None]]:
            if fails_after(earlier, emptied):
                return earlier
        needed: list[Case] = []
        rest = history or [trial.case for trial in trials[1:2000]]
        if not fails_after(rest, emptied):
            continue
        with contextlib.suppress(IndexError):
            while len(needed) < LONGEST_SEQUENCE and time.monotonic() < deadline:
                # The shortest start of the history that still spoils it ends on a needed call.
                end = bisect.bisect_left(
                    range(len(rest) + 1),
                    True,
                    key=lambda n: fails_after(rest[:n] + needed, emptied),  # noqa: B023
                )
                if end == 0:
                    return needed
                needed, rest = [rest[end - 1], *needed], rest[: end - 1]
        return []
    return None
