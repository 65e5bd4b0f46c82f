"""Puts what a check has found into a report."""

from collections.abc import Sequence
from typing import Any

from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.report import Report, Status
from tttlib.checker.trial import Case
from tttlib.drawing.boards import Drawing
from tttlib.drawing.markup import first_lines
from tttlib.game.rules import Board, require_board


def not_attempted(name: str) -> Report:
    task = f"Write the body of `{name}`, run its cell, and then run this check again."
    return Report(Status.NOT_ATTEMPTED, task)


def wrong_parameters(name: str, exercise: Exercise) -> Report:
    fact = (
        f"`{name}` has the wrong number of parameters. It is called with "
        f"{len(exercise.parameters)}, as in `{exercise.signature}`. "
        "Any further parameter needs a default value."
    )
    return Report(Status.FAILED, fact, mistake="wrong_parameters")


def success(name: str, seen: Evidence) -> Report:
    exercise = seen.examiner.exercise
    remarks = exercise.remarks(seen)
    if exercise.returns and any(trial.printed for trial in seen.trials):
        remarks.append("It also prints. That was hidden here, because it ran so many times.")
    fact = f"`{name}` is right on {exercise.scope}."
    return Report(Status.PASSED, fact, [f"Remark: {remark}" for remark in remarks])


def failure(
    name: str, exercise: Exercise, mistake: Mistake, earlier: Sequence[Case] = ()
) -> Report:
    """`earlier` are the calls that have to come first for the failure to show."""
    trial = mistake.trial
    assert trial is not None
    case, advice = trial.case, mistake.advice.strip()
    code = "\n".join(exercise.code_to_try(name, each) for each in [*earlier, case])
    position, illustration = None, mistake.drawing
    if case.position:
        marked = mistake.marked or exercise.squares_to_mark(case)
        position = Drawing([case.board()], marked=[marked], coordinates=True, k=case.k)
    if trial.changed_board is not None and not trial.fault:
        illustration = _before_and_after(case.board(), trial.changed_board)
        if not earlier:
            code = exercise.code_to_see_the_board(name, case)
    details = [trial.fault.where if trial.fault else "", advice]
    return Report(
        Status.FAILED,
        f"`{exercise.call_text(name, case)}` {trial.complaint()}",
        [sentence for sentence in details if sentence],
        mistake=mistake.name,
        advice=advice if mistake.name else "",
        position=position,
        illustration=illustration,
        printed=first_lines(trial.printed),
        code=code,
    )


def _before_and_after(board: Board, changed: Any) -> Drawing | None:
    try:
        require_board(changed)
    except ValueError:
        return None
    return Drawing([board, changed], ["before the call", "after it"])
