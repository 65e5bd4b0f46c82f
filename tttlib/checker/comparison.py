"""`check(mine, against=theirs)`: an exercise whose right answers come from another function."""

import inspect
import random
from dataclasses import replace
from functools import cache

from tttlib.checker.all_cases import try_all_cases
from tttlib.checker.calls import code_to_try
from tttlib.checker.examination import examine, examining, not_attempted
from tttlib.checker.examiner import LEFT, PRINTED, RETURNED, Examiner
from tttlib.checker.exercise import Exercise, Judge, Only
from tttlib.checker.judges import every_position
from tttlib.checker.trial import Case, Problem, Trial
from tttlib.checker.verdict import Status, Verdict
from tttlib.drawing.markup import brief
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, seen_by
from tttlib.learner_code.inspection import Function, accepts, is_stub, name_of
from tttlib.learner_code.state import recursive_helpers

NAME = "the comparison"
EVERYWHERE = "all 5,478 positions, and on each again with X and O exchanged"
WORDS = {
    RETURNED: "returned {mine} here, but `{other}` returns {right}.",
    PRINTED: "printed {mine} here, but `{other}` prints {right}.",
    LEFT: "left the board as {mine}, but `{other}` leaves it as {right}.",
}


def compare(mine: Function, theirs: Function) -> Verdict:
    """First their function is tried on every position, and its trials become the cases."""
    questions = _questions_for(theirs)
    for function in (mine, theirs):
        if is_stub(function):
            return not_attempted(name_of(function))
    searches = bool(recursive_helpers(mine) or recursive_helpers(theirs))
    asking = replace(questions, judge=Judge(attempt=_any_answer), searches=searches)
    with examining(theirs, asking) as (examiner, _):
        chance = random.getstate()
        trials = try_all_cases(examiner, enough_failures=1)
        uses_chance = random.getstate() != chance
    other, last = name_of(theirs, "against"), trials[-1]
    cases = [
        t.case._replace(value=t.value, printed=t.printed, left=t.left)
        for t in trials
        if not t.fault
    ]
    if uses_chance or last.problem or not cases:
        reason = f"`{other}` uses chance, so it has no one answer to compare with."
        if last.fault and not uses_chance:
            reason = f"`{code_to_try(asking, other, last.case)}` {last.fault.what}."
        return Verdict(Status.FAILED, f"Nothing could be compared. {reason}")

    def attempt(examiner: Examiner, case: Case) -> Trial:
        trial = examiner.call(case)
        if trial.problem and trial.flaw in WORDS:
            trial.problem = Problem(WORDS[trial.problem.flaw], other=other, **trial.problem.facts)
        return trial

    in_order = Only(None, "Both give the same items, in another order.", _differs_only_in_order)
    judge = Judge(attempt=attempt, advice=[in_order])
    verdict = examine(mine, replace(asking, cases=cases, judge=judge), may_be_ours=True)
    scope = EVERYWHERE
    if refused := len(trials) - len(cases):
        scope = (
            f"{len(cases):,} cases. The other {refused:,} were left out, because "
            f"`{other}` raises an error there"
        )
    agreement = f"`{name_of(mine, NAME)}` agrees with `{other}` on {scope}."
    return replace(verdict, fact=agreement) if verdict.passed else verdict


def _any_answer(examiner: Examiner, case: Case) -> Trial:
    """Their function may refuse a position by raising an error."""
    trial = examiner.call(case)
    return trial if trial.was_stopped else replace(trial, problem=None)


def _differs_only_in_order(trial: Trial) -> bool:
    mine, theirs = trial.value, trial.expected
    are_lists = type(mine) is type(theirs) is list
    return are_lists and mine != theirs and sorted(map(repr, mine)) == sorted(map(repr, theirs))


def _questions_for(theirs: Function) -> Exercise:
    if not callable(theirs):
        raise ValueError(
            f"`against=` needs a function, but was given {brief(theirs)}. Write its name without "
            "brackets or quotes."
        )
    names = list(inspect.signature(theirs).parameters)
    if accepts(theirs, 2) and (not accepts(theirs, 1) or names[1:2] == ["player"]):
        cases = [(board, mark) for board in _boards() for mark in "XO"]
        return Exercise(NAME, lambda board, player: None, cases)
    if accepts(theirs, 1):
        return Exercise(NAME, lambda board: None, _boards())
    raise ValueError(
        f"`against=` needs a function of `(board)` or `(board, player)`, but `{name_of(theirs)}` "
        f"takes `({', '.join(names)})`."
    )


@cache
def _boards() -> list[Board]:
    both = [each for (board,) in every_position() for each in (board, seen_by(board, "X"))]
    return list({board_text(board): board for board in both}.values())
