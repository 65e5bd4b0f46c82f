"""An experiment: does the function look at a board from outside, and not at the one it is given?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tttlib.checker.boards import board_in
from tttlib.checker.examiner import Examiner
from tttlib.checker.trial import Mistake, Trial
from tttlib.game.rules import Board, is_board
from tttlib.learner_code.inspection import Function, outer_variables
from tttlib.learner_code.state import private_copy, with_helpers

ENOUGH_FAILURES = 50


def mistake(pristine: Examiner, failures: Sequence[Trial]) -> Mistake | None:
    if not board_in(failures[0].args[:1]):
        return None
    function = private_copy(pristine.function)
    for reader in with_helpers(function):
        for name, value in outer_variables(reader).items():
            if is_board(value):
                examiner = replace(pristine, function=_playing_on(value, function))
                if not any(examiner.attempt(t.case).problem for t in failures[:ENOUGH_FAILURES]):
                    advice = (
                        f"`{reader.__name__}` uses the outer variable `{name}`, which is not the "
                        "board that was handed in. When both are the same, this call is right."
                    )
                    return Mistake("outer_board", advice, failures[0])
    return None


def _playing_on(outer: Board, function: Function) -> Function:
    def with_one_board(board: Board, *args: Any) -> Any:
        outer[:] = board
        return function(board, *args)

    return with_one_board
