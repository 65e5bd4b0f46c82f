"""An experiment: does the function hand its work to an answer that already exists?

That answer is made to lie. A function that then goes wrong has borrowed it. One that stays right,
or objects as an `assert` does, only compares itself with it.
"""

import contextlib
import copy
import inspect
import io
import itertools
import sys
from collections.abc import Iterator
from dataclasses import replace
from types import FunctionType
from typing import Any

from tttlib.ai import connect_four, minimax_3x3, players, solver
from tttlib.ai.search import LimitedSearch, Search
from tttlib.checker.all_cases import try_all_cases
from tttlib.checker.course import PACKAGE
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Trial
from tttlib.game import notation, rules
from tttlib.game.game import Falling, Game
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import CACHED, Function, is_own, names_used
from tttlib.learner_code.state import private_copy, reachable

HOMES = (
    rules,
    notation,
    minimax_3x3,
    solver,
    connect_four,
    players,
    Game,
    Falling,
    Search,
    LimitedSearch,
)
OURS = {
    value.__qualname__: value
    for home in HOMES
    for value in vars(home).values()
    if inspect.isfunction(inspect.unwrap(value))
}
# What else in tttlib does the same job. Answers that a lesson hands out call these too, so only a
# call from outside the helper counts.
ALSO = {
    "is_valid_move": ["empty_cells", "Game.moves", "Game.clicked"],
    "make_move": ["after", "Game.after", "Game.children", "Game.take_move"],
    "is_full": ["empty_cells", "Game.moves"],
    "game_result": ["full_lines", "Game.result", "Game.situation", "Game.winning_lines"],
    "empty_cells": ["Game.moves", "Game.children", "Game.situation"],
    "count_games": ["Search.count_games"],
    "minimax": ["score", "Search.score"],
    "best_move": ["move_values", "Search.move_values"],
    "solve": ["LimitedSearch.choose"],
    "all_lines": ["lines"],
    "legal_drops": ["Falling.moves", "Falling.clicked", "Game.children", "Game.situation"],
}
ENGINES = {"opponent": "level_move", "LADDER": "strongest_move"}  # where these do their work
THE_HELPER = ("tttlib.game", "tttlib.ai")
ENOUGH_SUSPECTS = 50


def reaches_the_answer_key(function: Function, exercise: Exercise) -> bool:
    """The checks' own answers are no part of any lesson, so no experiment is needed."""
    if function is exercise.right and is_own(function):  # a teacher tries their exercise
        return False
    reached = reachable(function)
    names = names_used(reached)
    modules = {each.__name__ for each in reached if inspect.ismodule(each)} | names
    homes = {str(getattr(each, "__module__", "")) for each in reached} | modules
    return (
        any(each is exercise.right for each in reached)
        or (exercise.right.__module__ in modules and exercise.name in names)
        or any(home.startswith(PACKAGE) for home in homes)
    )


class Answers:
    """Our answers to one exercise. Inside `watched`, a call by the learner's code is noticed."""

    def __init__(self, exercise: Exercise, guard: Guard) -> None:
        self._guard, self._exercise = guard, exercise
        self._jobs = [ENGINES.get(job, job) for job in [exercise.name, *exercise.borrows]]
        names = [name for job in self._jobs for name in [job, *ALSO.get(job, ())]]
        self._ours: dict[str, Any] = {name: OURS[name] for name in names if name in OURS}
        self.were_called = self._are_lying = False

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for function in self._ours.values():
                stack.enter_context(_diverted(inspect.unwrap(function), self._answer))
            self._forget()
            yield

    def do_the_work_of(self, examiner: Examiner) -> bool:
        """To be asked inside `watched`, after the function has been tried on its cases."""
        if reaches_the_answer_key(examiner.function, self._exercise):
            return True
        reached = reachable(examiner.function)
        names, ids = names_used(reached), set(map(id, reached))
        is_in_reach = any(ours.__name__ in names or id(ours) in ids for ours in self._ours.values())
        if not (self.were_called or is_in_reach or self._exercise.may_borrow_some):
            return False
        # A dictionary may be full of answers that it borrowed earlier.
        tables = [each for each in reached if isinstance(each, dict) and each]
        emptied: list[dict[int, Any]] = [{id(table): {}} for table in tables]
        return any(self._leans_on_them(examiner, instead) for instead in [{}, *emptied])

    def _leans_on_them(self, examiner: Examiner, instead: dict[int, Any]) -> bool:
        def ours_for_theirs(old: Any, new: Function) -> Function:
            """A bot's idea stands in front of the learner's own `best_move`."""
            return self._ours.get(old.__name__, new) if self._exercise.may_borrow_some else new

        def fresh() -> Examiner:
            function = private_copy(examiner.function, ours_for_theirs, copy.deepcopy(instead))
            return replace(examiner, function=function)

        self._are_lying = True
        self._forget()
        try:
            if self._exercise.may_borrow_some:
                trials = map(fresh().attempt, self._exercise.all_cases)
                suspects = list(itertools.takewhile(lambda trial: trial.problem, trials))
                if len(suspects) < len(self._exercise.all_cases):
                    return False
            else:
                suspects = [t for t in try_all_cases(fresh()) if t.problem and not _objects(t)]
        finally:
            self._are_lying = False
            self._forget()
        honest = fresh()
        return any(not honest.attempt(trial.case).problem for trial in suspects[:ENOUGH_SUSPECTS])

    def _forget(self) -> None:
        """A cached answer would hide a call, or keep a lie."""
        for function in self._ours.values():
            if isinstance(function, CACHED):
                function.cache_clear()

    def _answer(self, original: Function, *args: Any, **options: Any) -> Any:
        is_inner_call = sys._getframe(2).f_globals.get("__name__", "").startswith(THE_HELPER)
        if not self._guard.is_calling() or (is_inner_call and original.__name__ not in self._jobs):
            return original(*args, **options)
        self.were_called = True
        if not self._are_lying:
            return original(*args, **options)
        self._are_lying = False  # or one lie could undo another
        try:
            # Some answers work by printing, or by changing the board.
            with contextlib.redirect_stdout(io.StringIO()):
                return _falsified(original(*copy.deepcopy(args), **options))
        finally:
            self._are_lying = True


@contextlib.contextmanager
def _diverted(function: FunctionType, to: Function) -> Iterator[None]:
    """Change the function itself, so that it does not matter how it was imported or wrapped."""
    code, defaults = function.__code__, function.__kwdefaults__
    original = FunctionType(code, function.__globals__, None, function.__defaults__)
    original.__kwdefaults__ = defaults

    def forward(*args: Any, _to: Any, _original: Any, **options: Any) -> Any:
        return _to(_original, *args, **options)

    function.__code__ = forward.__code__
    function.__kwdefaults__ = {"_to": to, "_original": original}
    try:
        yield
    finally:
        function.__code__, function.__kwdefaults__ = code, defaults


def _falsified(value: Any) -> Any:
    """A wrong value of the same shape, so that comparing with it does not crash."""
    match value:
        case bool():
            return not value
        case int():
            return value + 1
        case str():
            return "O" if value == "X" else "X"
        case tuple() if hasattr(value, "_fields"):
            return type(value)(*map(_falsified, value))
        case tuple():
            return -1, -1
        case dict():
            return {_falsified(key): item for key, item in value.items()}
        case list():
            return [_falsified(item) for item in value] or [(-1, -1)]
    return value


def _objects(trial: Trial) -> bool:
    if trial.fault is None:
        return False
    line = trial.fault.line.text if trial.fault.line else ""
    return trial.fault.error_type is AssertionError or line.startswith("raise")
