"""A case as text: for a sentence, and as code that a learner can paste."""

from collections.abc import Collection
from typing import Any

from tttlib.checker.boards import is_a_grid
from tttlib.checker.exercise import Exercise
from tttlib.checker.trial import Case
from tttlib.game.notation import board_code

LONGEST = 40  # a longer argument goes by its parameter's name


def call_text(exercise: Exercise, name: str, case: Case) -> str:
    if exercise.judge.code:
        return f"{name}({', '.join(exercise.parameters)})"
    boards = [each for each, value in case.args._asdict().items() if is_a_grid(value)]
    return _call(name, case, [*_too_long(case), *exercise.changes, *boards[:1]])


def code_to_try(exercise: Exercise, name: str, case: Case, changed: Collection[str] = ()) -> str:
    """It also shows the arguments that the call has to change, or has `changed`."""
    if exercise.judge.code:
        return exercise.judge.code(name, *case.args)
    shown = list(dict.fromkeys([*exercise.changes, *changed]))
    named = dict.fromkeys([*_too_long(case), *shown])
    lines = [f"{each} = {_code(getattr(case.args, each))}" for each in named]
    between = ", " if exercise.returns else "\n"
    return "\n".join([*lines, between.join([_call(name, case, named), *shown])])


def _too_long(case: Case) -> list[str]:
    named = case.args._asdict()
    return [
        each for each in named if len(repr(named[each])) > LONGEST and not is_a_grid(named[each])
    ]


def _call(name: str, case: Case, named: Collection[str]) -> str:
    args = [each if each in named else _code(value) for each, value in case.args._asdict().items()]
    return f"{name}({', '.join(args)})"


def _code(value: Any) -> str:
    if is_a_grid(value):
        return board_code(value)
    text = repr(value)
    return text if '"' in text else text.replace("'", '"')  # as the lessons write texts
