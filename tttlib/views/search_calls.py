"""Which parameter of a search is which: the depth, the side to move, alpha and beta."""

import inspect
import re
from dataclasses import dataclass
from inspect import Parameter
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from tttlib.game.rules import Board
from tttlib.learner_code.inspection import Function
from tttlib.learner_code.recording import Record

USUAL_NAMES = {
    "depth": r"depth|ply|level",
    "side": r".*maximi[sz].*|is_?max.*|.*turn|.*to_move",
    "alpha": r"alpha",
    "beta": r"beta",
}
COURSE_SIGNATURE = inspect.signature(lambda board, depth, is_maximizing, alpha=None, beta=None: 0)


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

    def can_read(self, record: Record) -> bool:
        """True if the call got a 3x3 board, and True or False for the side."""
        side = record.arguments.get(self.side)
        is_truth = isinstance(side, int) or getattr(side, "shape", None) == ()
        board = record.board or [[]]
        return is_truth and side in (True, False) and (len(board), len(board[0])) == (3, 3)


def parameters_of(search: Function) -> Parameters | None:
    """Go by the usual names, and then by the course's order. None if that leaves a gap."""
    try:
        signature = inspect.signature(search)
    except ValueError:  # no signature to read
        signature = COURSE_SIGNATURE
    named = [p for p in signature.parameters.values() if p.kind is not Parameter.VAR_KEYWORD]
    if any(p.kind is Parameter.VAR_POSITIONAL for p in named[:2]):  # a decorator hides the names
        return Parameters(COURSE_SIGNATURE, "is_maximizing", "depth", "alpha", "beta")
    if not named or named[0].kind is Parameter.KEYWORD_ONLY:
        return None
    left = [p for p in named[1:] if p.kind is not Parameter.VAR_POSITIONAL]
    roles: dict[str, str] = {}

    def assign(role: str, parameter: Parameter) -> None:
        roles[role] = parameter.name
        left.remove(parameter)

    for role, pattern in USUAL_NAMES.items():
        if matches := [p for p in left if re.fullmatch(pattern, p.name, re.IGNORECASE)]:
            assign(role, matches[0])
    truths = [p for p in left if isinstance(p.default, bool) or p.annotation is bool]
    if truths and "side" not in roles and truths[0] in named[:3]:
        assign("side", truths[0])
    if "side" in roles and "depth" not in roles:
        order = [p.name for p in named]
        if left and order.index(left[0].name) < order.index(roles["side"]):
            assign("depth", left[0])
    elif "side" not in roles and left:
        # The side and a window are an odd number, so an even number includes a depth.
        if "depth" not in roles and len(list(filter(_is_required, left)) or left) % 2 == 0:
            assign("depth", left[0])
        assign("side", left[0])
    bounds = [p for p in left if _is_required(p) or isinstance(p.default, Real)]
    if _look_like_a_window(bounds) and roles.keys().isdisjoint(["alpha", "beta"]):
        for role, parameter in zip(["alpha", "beta"], bounds, strict=True):
            assign(role, parameter)
    if "side" not in roles or any(map(_is_required, left)):
        return None
    return Parameters(signature, **roles)


def _look_like_a_window(bounds: list[Parameter]) -> bool:
    if len(bounds) != 2:
        return False
    low, high = bounds
    return _is_required(low) or _is_required(high) or low.default < 0 < high.default


def as_number(value: Any) -> float | None:
    if not isinstance(value, Real):
        return None
    try:
        return float(value)
    except OverflowError:  # a whole number too large for a float
        return -inf if value < 0 else inf


def _is_required(parameter: Parameter) -> bool:
    return parameter.default is Parameter.empty
