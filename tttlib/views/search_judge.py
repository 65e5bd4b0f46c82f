"""Finds the first wrong return of a recorded search, and says what it was judged by."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from tttlib.ai import minimax_3x3
from tttlib.ai.search import Search
from tttlib.ai.tree import SCORING_SECONDS
from tttlib.arena.referee import Referee
from tttlib.drawing.markup import brief
from tttlib.game.rules import Board, is_whole
from tttlib.learner_code.recording import Record
from tttlib.views.search_calls import Parameters, Window, as_number

ENDINGS = {1: "a win for O", 0: "a draw", -1: "a win for X"}
WIDEST = Window(-inf, inf)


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
        claims = {each: self._claim(each) for each in returns} if self._scale_is_free else {}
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
        if not is_whole(depth) or window.is_empty:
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
        if score is None or window.is_empty:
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
