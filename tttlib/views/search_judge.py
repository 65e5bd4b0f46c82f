"""Reads the recorded calls of a search, and finds its first wrong return."""

from collections.abc import Iterator
from typing import NamedTuple

from tttlib.ai import minimax_3x3
from tttlib.ai.search import Search
from tttlib.ai.tree import SCORING_SECONDS, WIDEST, Window
from tttlib.arena.referee import Referee
from tttlib.drawing.markup import brief
from tttlib.game.rules import as_number, is_whole
from tttlib.learner_code.recording import Record

ENDINGS = ["a win for X", "a draw", "a win for O"]  # their scores have to rise in this order


def player_in(record: Record) -> str:
    return "O" if record.arguments["is_maximizing"] else "X"


def window_in(record: Record) -> Window | None:
    alpha, beta = as_number(record.arguments.get("alpha")), as_number(record.arguments.get("beta"))
    return None if alpha is None or beta is None else Window(alpha, beta)


class WrongReturn(NamedTuple):
    record: Record
    reason: str


class Claim(NamedTuple):
    """An exact score, on a scale of the learner's own."""

    score: float
    ending: int  # with best play, as an index of ENDINGS
    is_finished: bool


class Judge:
    def __init__(self, root: Record, referee: Referee) -> None:
        self._root, self._referee = root, referee
        self._is_classic = referee.game.is_classic
        self._by_rules = "by the usual rules" if self._is_classic else "by your rules"
        # Only lesson 6 prescribes a scale, and that one needs a depth.
        self._scale_is_free = not (self._is_classic and "depth" in root.arguments)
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
        scale = [claim for claim in claims.values() if claim and claim.is_finished]
        for record in returns:
            reason = None
            if record.changed_board:
                reason = "because it leaves the board changed"
            elif not self._scale_is_free:
                reason = self._off_the_scale(record)
            elif record.value is None:
                reason = "because that is no score"
            elif claim := claims[record]:
                reason = self._out_of_order(claim, scale)
            if reason:
                return WrongReturn(record, reason)
        return None

    def _window(self, record: Record) -> Window:
        """Outside its window, alpha-beta only has to say on which side the score lies."""
        if record is self._root:  # its caller wants the score itself, whatever the defaults
            return WIDEST
        return window_in(record) or WIDEST

    def _off_the_scale(self, record: Record) -> str | None:
        assert record.board is not None
        depth, window = record.arguments["depth"], self._window(record)
        if not is_whole(depth) or window.is_closed:
            return None

        def clamped(score: float) -> float:
            return min(max(score, window.alpha), window.beta)

        right = minimax_3x3.score(record.board, player_in(record), depth)
        score = as_number(record.value)
        if score is not None and clamped(score) == clamped(right):
            return None
        return f"where {self._by_rules} and lesson 6's scale the right score is `{right}`"

    def _claim(self, record: Record) -> Claim | None:
        score, window = as_number(record.value), self._window(record)
        if score is None or (window != WIDEST and not window.alpha < score < window.beta):
            return None
        position = record.board, player_in(record)
        right = self._referee.run(self._search.score, *position, seconds=2 * SCORING_SECONDS)
        ending = 1
        if right:
            ending = 2 if right > 0 else 0
        return Claim(score, ending, self._referee.result(record.board) is not None)

    def _out_of_order(self, claim: Claim, scale: list[Claim]) -> str | None:
        """The scores of the finished games are the scale."""
        for other in scale:
            is_too_low = claim.ending > other.ending and claim.score <= other.score
            is_too_high = claim.ending < other.ending and claim.score >= other.score
            if is_too_low or is_too_high:
                return (
                    f"because {self._by_rules} best play makes this {ENDINGS[claim.ending]}, but "
                    f"it scores no {'higher' if is_too_low else 'lower'} than "
                    f"{ENDINGS[other.ending]} does, {brief(other.score)}. "
                    "One of those two scores has to change"
                )
        return None


def _in_order_of_return(record: Record) -> Iterator[Record]:
    for child in record.children:
        yield from _in_order_of_return(child)
    if record.returned:
        yield record
