"""Which parameter of a search is which. Their names decide, in any order."""

import inspect
import re
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from tttlib.game.rules import Board
from tttlib.learner_code.inspection import Function
from tttlib.learner_code.recording import Record

USUAL_NAMES = {
    "depth": r"depth|ply|level",
    "side": r".*maximi[sz].*|is_?max.*|(is_)?os?_(turn|to_move)",
    "alpha": r"alpha",
    "beta": r"beta",
}


class Window(NamedTuple):
    """As it was passed, so alpha need not be below beta."""

    alpha: float
    beta: float

    @property
    def is_empty(self) -> bool:
        return not self.alpha < self.beta


@dataclass(frozen=True)
class Parameters:
    """The names that a search gives to its parameters. Only the side is a must."""

    signature: inspect.Signature
    side: str
    depth: str = ""
    alpha: str = ""
    beta: str = ""

    def first_call(self, board: Board, player: str) -> inspect.BoundArguments:
        call = self.signature.bind_partial(board)
        call.arguments[self.side] = player == "O"
        if self.depth:
            call.arguments[self.depth] = 0
        for name, widest in [(self.alpha, -inf), (self.beta, inf)]:
            if name and _is_required(self.signature.parameters[name]):
                call.arguments[name] = widest
        return call

    def player_in(self, record: Record) -> str:
        return "O" if record.arguments[self.side] else "X"

    def depth_in(self, record: Record) -> Any:
        return record.arguments.get(self.depth)

    def window_in(self, record: Record) -> Window | None:
        alpha, beta = (as_number(record.arguments.get(name)) for name in (self.alpha, self.beta))
        return None if alpha is None or beta is None else Window(alpha, beta)

    def can_read(self, record: Record, first: Board) -> bool:
        """True if the call got a board like the first, and True or False for the side."""
        side, board = record.arguments.get(self.side), record.board or [[]]
        is_truth = isinstance(side, int) and side in (True, False)
        return is_truth and (len(board), len(board[0])) == (len(first), len(first[0]))


def parameters_of(search: Function) -> Parameters | None:
    """None if no name tells the side to move, or if a parameter's name tells nothing."""
    signature = inspect.signature(search)
    names = list(signature.parameters)[1:]
    roles = {
        role: name
        for role, pattern in USUAL_NAMES.items()
        for name in reversed(names)
        if re.fullmatch(pattern, name, re.IGNORECASE)
    }
    others = [signature.parameters[name] for name in names if name not in roles.values()]
    can_be_called = "side" in roles and not any(map(_is_required, others))
    return Parameters(signature, **roles) if can_be_called else None


def as_number(value: Any) -> float | None:
    if not isinstance(value, Real):
        return None
    try:
        return float(value)
    except OverflowError:  # a whole number too large for a float
        return -inf if value < 0 else inf


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty
