"""An experiment: does the function hand its work to an answer that already exists?

That answer is made to lie. A function that then goes wrong has borrowed it. One that stays right,
or objects as an `assert` does, only compares itself with it.
"""

import contextlib
import copy
import io
import itertools
from collections.abc import Iterator
from dataclasses import replace
from types import FunctionType
from typing import Any

from tttlib.ai import connect_four, players, solver
from tttlib.checker.all_cases import try_all_cases
from tttlib.checker.exercise import Examiner, Exercise
from tttlib.checker.trial import Trial
from tttlib.game import notation, rules
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, names_used
from tttlib.learner_code.state import private_copy, reachable

OURS = vars(rules) | vars(notation) | vars(solver) | vars(connect_four) | vars(players)
ENOUGH_SUSPECTS = 50


class Answers:
    """Our answers to one exercise. Inside `watched`, a call by the learner's code is noticed."""

    def __init__(self, exercise: Exercise, guard: Guard) -> None:
        self._guard, self._exercise = guard, exercise
        names = [exercise.name, *exercise.borrows]
        self._ours: dict[str, FunctionType] = {name: OURS[name] for name in names if name in OURS}
        self.were_called = self._are_lying = False

    @contextlib.contextmanager
    def watched(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            for function in self._ours.values():
                stack.enter_context(_diverted(function, self._answer))
            yield

    def do_the_work_of(self, examiner: Examiner) -> bool:
        """To be asked inside `watched`, after the function has been tried on its cases."""
        reached = reachable(examiner.function)
        names, ids = names_used(reached), set(map(id, reached))
        is_in_reach = any(name in names or id(ours) in ids for name, ours in self._ours.items())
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
        honest = fresh()
        return any(not honest.attempt(trial.case).problem for trial in suspects[:ENOUGH_SUSPECTS])

    def _answer(self, original: Function, *args: Any, **options: Any) -> Any:
        if not self._guard.is_calling():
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
        case list():
            return [_falsified(item) for item in value]
    return value


def _objects(trial: Trial) -> bool:
    if trial.fault is None:
        return False
    line = trial.fault.line.text if trial.fault.line else ""
    return trial.fault.error_type is AssertionError or line.startswith("raise")
