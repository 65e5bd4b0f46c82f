"""`check(mine, against=theirs)`: an exercise whose right answers come from another function."""

import inspect
import math
import random
from dataclasses import replace
from typing import Any

from tttlib.checker.all_cases import moves_left, try_all_cases
from tttlib.checker.examination import examine, examining, not_attempted
from tttlib.checker.exercise import Examiner, Exercise, Only
from tttlib.checker.trial import CHANGED_BOARD, Case, Problem, Trial
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.markup import brief
from tttlib.exercises import oracle
from tttlib.game.rules import as_number
from tttlib.learner_code.inspection import Function, accepts, is_stub, name_of
from tttlib.learner_code.state import recursive_helpers


def compare(mine: Function, theirs: Function) -> Verdict:
    comparison = Comparison(mine, theirs)
    for function in (mine, theirs):
        if is_stub(function):
            return not_attempted(name_of(function))
    with examining(theirs, comparison) as (examiner, _):
        chance = random.getstate()
        trials = try_all_cases(examiner, enough_failures=1)
        uses_chance = random.getstate() != chance
    other, last = comparison.other, trials[-1]
    answered = [trial for trial in trials if not trial.fault]
    if uses_chance:
        reason = f"`{other}` uses chance, so it has no one answer to compare with."
    elif last.problem or not answered:
        reason = f"`{comparison.code_to_try(other, last.case)}` {last.fault and last.fault.what}."
    else:
        comparison.expect(answered)
        return examine(mine, comparison, may_be_ours=True)
    return Verdict(Status.FAILED, f"Nothing could be compared. {reason}")


def _differs_only_in_order(trial: Trial) -> bool:
    mine, theirs = trial.value, trial.expected.value
    are_lists = type(mine) is type(theirs) is list
    return are_lists and mine != theirs and sorted(map(repr, mine)) == sorted(map(repr, theirs))


class Comparison(Exercise):
    """First it collects the other function's trials, and then each is the right answer to its case.

    The other may refuse a position by raising an error. If it never returns anything, what it
    prints is compared.
    """

    keeps_the_board = False
    usual = [Only(None, "Both give the same items, in another order.", _differs_only_in_order)]

    def __init__(self, mine: Function, theirs: Function) -> None:
        self.name, self.other, self.wrong = "the comparison", name_of(theirs, "against"), ()
        self.parameters = _parameters_of(theirs)
        self.searches = bool(recursive_helpers(mine) or recursive_helpers(theirs))
        self.scope = str(oracle.every_position.__doc__)
        sides = [("X",), ("O",)] if "player" in self.parameters else [()]
        cases = [Case(position, side) for position in oracle.boards() for side in sides]
        self.all_cases = sorted(cases, key=moves_left) if self.searches else cases

    def expect(self, answered: list[Trial]) -> None:
        if refused := len(self.all_cases) - len(answered):
            self.scope = (
                f"{len(answered):,} cases. The other {refused:,} were left out, because "
                f"`{self.other}` raises an error there"
            )
        self.returns = any(trial.value is not None for trial in answered)
        self._prints = not self.returns and any(trial.printed for trial in answered)
        self.all_cases = [trial.case._replace(expected=trial) for trial in answered]

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        trial = examiner.call(case)
        return trial if case.expected or trial.was_stopped else replace(trial, problem=None)

    def is_right(self, trial: Trial, expected: Trial | None) -> bool:
        return expected is None or not self._difference(trial, expected)

    def problem(self, trial: Trial) -> Problem:
        flaw, *both = self._difference(trial, trial.expected)
        mine, theirs = map(brief, both)
        return Problem(flaw, other=self.other, mine=mine, theirs=theirs)

    def _difference(self, mine: Trial, theirs: Trial) -> tuple[Any, ...]:
        if mine.changed_board is not None and theirs.changed_board is None:
            return CHANGED_BOARD, None, None
        if not _are_equal(mine.value, theirs.value):
            return "returned {mine} here, but `{other}` returns {theirs}.", mine.value, theirs.value
        if self._prints and _lines(mine.printed) != _lines(theirs.printed):
            flaw = "printed {mine} here, but `{other}` prints {theirs}."
            return flaw, mine.printed, theirs.printed
        if mine.changed_board != theirs.changed_board:
            flaw = "left the board as {mine}, but `{other}` leaves it as {theirs}."
            return flaw, mine.changed_board or mine.case.board(), theirs.changed_board
        return ()

    def success_text(self, name: str) -> str:
        return f"`{name}` agrees with `{self.other}` on {self.scope}."


def _parameters_of(theirs: Function) -> list[str]:
    if not callable(theirs):
        raise ValueError(
            f"`against=` needs a function, but was given {brief(theirs)}. Write its name without "
            "brackets or quotes."
        )
    names = list(inspect.signature(theirs).parameters)
    if accepts(theirs, 2) and (not accepts(theirs, 1) or names[1:2] == ["player"]):
        return ["board", "player"]
    if accepts(theirs, 1):
        return ["board"]
    raise ValueError(
        f"`against=` needs a function of `(board)` or `(board, player)`, but `{name_of(theirs)}` "
        f"takes `({', '.join(names)})`."
    )


def _are_equal(mine: Any, theirs: Any) -> bool:
    """As `==`, but a tuple equals a list, and rounding errors do not count."""
    if isinstance(mine, list | tuple) and isinstance(theirs, list | tuple):
        return len(mine) == len(theirs) and all(map(_are_equal, mine, theirs))
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return mine.keys() == theirs.keys() and all(_are_equal(mine[k], theirs[k]) for k in mine)
    numbers = as_number(mine), as_number(theirs)
    if numbers[0] is not None and numbers[1] is not None and float in (type(mine), type(theirs)):
        return math.isclose(numbers[0], numbers[1], abs_tol=1e-9)
    return bool(mine == theirs)


def _lines(printed: str) -> list[str]:
    """Spaces at the end of a line cannot be seen, so they do not count."""
    return [line.rstrip() for line in printed.rstrip().splitlines()]
