"""Reads the recorded calls of a search, and finds its first wrong return."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from tttlib.ai import minimax_3x3
from tttlib.ai.search import Search
from tttlib.ai.tree import SCORING_SECONDS, WIDEST, Window
from tttlib.arena.referee import Referee
from tttlib.drawing.markup import brief
from tttlib.game.rules import Board, as_number, is_whole
from tttlib.learner_code.inspection import Function
from tttlib.learner_code.recording import Record

USUAL_NAMES = {
    "depth": r"depth|ply|level",
    "side": r".*maximi[sz].*|is_?max.*|(is_)?os?_(turn|to_move)",
    "alpha": r"alpha",
    "beta": r"beta",
}
ENDINGS = {1: "a win for O", 0: "a draw", -1: "a win for X"}


@dataclass(frozen=True)
class Parameters:
    """The names that a search gives to its parameters, in any order. Only the side is a must."""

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


def _is_required(parameter: inspect.Parameter) -> bool:
    return parameter.default is parameter.empty


class WrongReturn(NamedTuple):
    record: Record
    reason: str


class Claim(NamedTuple):
    """What a return says about its position, whatever the scale: the score is in this range."""

    record: Record
    worth: int  # with best play
    is_finished: bool
    score: float
    lowest: float
    highest: float

    @property
    def has_usual_sign(self) -> bool:
        return self.score == 0 if self.worth == 0 else self.score * self.worth > 0

    def clashes_with(self, other: "Claim") -> bool:
        worse, better = sorted([self, other], key=lambda claim: claim.worth)
        return worse.worth < better.worth and better.highest <= worse.lowest


class Judge:
    def __init__(self, root: Record, parameters: Parameters, referee: Referee) -> None:
        self._root, self._parameters, self._referee = root, parameters, referee
        self._is_classic = referee.game.is_classic
        self._by_rules = "by the usual rules" if self._is_classic else "by your rules"
        # Only lesson 6 prescribes a scale, and that one needs a depth.
        self._scale_is_free = not (self._is_classic and parameters.depth)
        self._search = Search(referee.game, SCORING_SECONDS)

    @property
    def standard(self) -> str:
        if self._scale_is_free:
            scale = (
                ". Any scale of numbers will do, if a win for O scores above a draw, "
                "and a draw above a win for X."
            )
        else:
            scale = (
                " and the scale of lesson 6: `10 - depth` if O wins, `depth - 10` if X wins, "
                "and `0` for a draw."
            )
        advice = " For another game, pass `check_winner=`." if self._is_classic else ""
        return f"Returns are judged {self._by_rules}{scale}{advice}"

    def first_wrong(self) -> WrongReturn | None:
        returns = list(_in_order_of_return(self._root))
        claims = {each: self._claim(each) for each in returns if self._scale_is_free}
        # Finished games set the scale, so they are witnesses before their turn has come.
        witnesses = [claim for claim in claims.values() if claim and claim.is_finished]
        for record in returns:
            reason = None
            if record.changed_board:
                reason = "because it leaves the board changed"
            elif not self._scale_is_free:
                reason = self._off_the_scale(record)
            elif record.value is None:
                reason = "because that is no score"
            elif claim := claims[record]:
                reason = self._out_of_order(claim, witnesses)
                witnesses.append(claim)
            if reason:
                return WrongReturn(record, reason)
        return None

    def _window(self, record: Record) -> Window:
        """Outside its window, alpha-beta only has to say on which side the score lies."""
        if record is self._root:  # its caller wants the score itself, whatever the defaults
            return WIDEST
        return self._parameters.window_in(record) or WIDEST

    def _off_the_scale(self, record: Record) -> str | None:
        assert record.board is not None
        depth, window = self._parameters.depth_in(record), self._window(record)
        if not is_whole(depth) or window.is_closed:
            return None

        def clamped(score: float) -> float:
            return min(max(score, window.alpha), window.beta)

        right = minimax_3x3.score(record.board, self._parameters.player_in(record), depth)
        score = as_number(record.value)
        if score is not None and clamped(score) == clamped(right):
            return None
        return f"where {self._by_rules} and lesson 6's scale the right score is `{right}`"

    def _claim(self, record: Record) -> Claim | None:
        assert record.board is not None
        score, window = as_number(record.value), self._window(record)
        if score is None or window.is_closed:
            return None
        player = self._parameters.player_in(record)
        return Claim(
            record,
            self._worth(record.board, player),
            self._referee.result(record.board) is not None,
            score,
            lowest=-inf if score <= window.alpha else min(score, window.beta),
            highest=inf if score >= window.beta else max(score, window.alpha),
        )

    def _out_of_order(self, claim: Claim, witnesses: list[Claim]) -> str | None:
        for other in filter(claim.clashes_with, witnesses):
            both_finished = claim.is_finished and other.is_finished
            if claim.is_finished and not both_finished:
                continue
            if both_finished and claim.has_usual_sign and not other.has_usual_sign:
                continue  # the other is the likelier slip, and its turn will come
            reason = (
                f"because {self._by_rules} this is {ENDINGS[claim.worth]}"
                f"{'' if claim.is_finished else ' with best play'}, but it scores no "
                f"{'higher' if claim.worth > other.worth else 'lower'} than "
                f"{ENDINGS[other.worth]} does, {brief(other.record.value)}"
            )
            return f"{reason}. One of those two scores has to change" if both_finished else reason
        return None

    def _worth(self, board: Board, player: str) -> int:
        """The result of best play, as a key of ENDINGS."""
        score = self._referee.run(self._search.score, board, player, seconds=2 * SCORING_SECONDS)
        return int(score > 0) - int(score < 0)


def _in_order_of_return(record: Record) -> Iterator[Record]:
    for child in record.children:
        yield from _in_order_of_return(child)
    if record.returned:
        yield record
