"""Best play in any Game, by alpha-beta with a cache. It knows only what the rules tell it.

A value is high if it is good for O. A win is worth WON or a little more, and a sooner one the most.
"""

import contextlib
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from math import inf
from numbers import Real
from typing import NamedTuple

from tttlib.ai import minimax_3x3
from tttlib.game.game import AnyMove, BrokenRule, Game, Position, key_of

WON = 1_000_000
DEEPEST = 120  # Python in a browser has room for few more levels of recursion
SIGNS = {"O": 1, "X": -1, "draw": 0}
TIE = 1e-9
TOO_FAR = "This position is too far from the end of the game to be searched."


class TooDeep(TimeoutError):
    """The game goes round in a circle, or is very long."""


class Search:
    """Gives only what it has proved. Raises TimeoutError once its seconds are up."""

    def __init__(self, game: Game, seconds: float) -> None:
        self._game, self._deadline = game, time.monotonic() + seconds
        self._bounds: dict[Hashable, tuple[float, float]] = {}
        self._favourites: dict[Hashable, AnyMove] = {}
        self._cuts: dict[str, Counter[AnyMove]] = {"X": Counter(), "O": Counter()}
        self._worked_out: dict[Hashable, int] = {}
        self._counts: dict[Hashable, float] = {}

    def score(self, board: Position, player: str, depth: int = 0) -> int:
        """The minimax score. On nine squares O's win is 10 - depth, and on 42 it is 43 - depth."""
        if self._game.is_classic:
            return minimax_3x3.score(board, player, depth)
        if (value := self._exact(board, player)) == 0:
            return 0
        size = max(1, top_score(self._game) - depth - moves_to_the_end(value))
        return size if value > 0 else -size

    def move_values(self, board: Position, player: str, widest: float = inf) -> dict[AnyMove, int]:
        """What each move is worth to its player. With `widest=1`, only the signs are sure."""
        values = {}
        for move in self._game.situation(board, player).moves:
            value = self._exact(*self._game.take_move(board, move, player), widest)
            values[move] = SIGNS[player] * minimax_3x3.later(value, 1)
        return values

    def count_games(self, board: Position, player: str, depth: int = 0) -> float:
        """How many different games can follow. Infinity if a position can come back."""
        key = self._key(board, player)
        if key not in self._counts:
            if depth > DEEPEST:
                raise TooDeep("This game is too long for its games to be counted.")
            self._counts[key], total = inf, 0.0
            for move in self._game.situation(board, player).moves:
                total += self.count_games(*self._game.take_move(board, move, player), depth + 1)
            self._counts[key] = total or 1
        return self._counts[key]

    def _exact(self, board: Position, player: str, widest: float = inf) -> int:
        key = self._key(board, player)
        if key not in self._worked_out:
            with contextlib.suppress(TooDeep):
                return int(self._value(board, player, DEEPEST, inf, -widest, widest))
            from tttlib.ai.backwards import work_backwards  # few games need it

            self._worked_out |= work_backwards(self._game, board, player, WON + DEEPEST, self._key)
        return self._worked_out[key]

    def _value(
        self, board: Position, player: str, left: int, turns: float, alpha: float, beta: float
    ) -> float:
        """It looks at most `left` moves ahead, in which the side changes at most `turns` times."""
        key = self._key(board, player)
        low, high = self._bounds.get((key, left, turns), (-inf, inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        result, moves = self._game.situation(board, player)
        if result:
            return SIGNS[result] * (WON + left)
        side = SIGNS[player]
        if left == 0 or turns == 0:
            return self._guess(board, side * len(moves))
        # First the move that was best here, and then those that were often good enough elsewhere.
        favourite, cuts = self._favourites.get(key), self._cuts[player]
        moves.sort(key=lambda move: (move != favourite, -cuts[move]))
        best, floor, ceiling = -side * inf, alpha, beta
        for move in moves:
            child, following = self._game.take_move(board, move, player)
            turns_left = turns if following == player else turns - 1
            value = self._value(child, following, left - 1, turns_left, floor, ceiling)
            if side * value > side * best:
                best, self._favourites[key] = value, move
            if player == "O":
                floor = max(floor, value)
            else:
                ceiling = min(ceiling, value)
            if floor >= ceiling or side * best == WON + left - 1:  # nothing beats a win at once
                cuts[move] += 1
                break
        if best > alpha:
            low = best
        if best < beta:
            high = best
        self._bounds[key, left, turns] = low, high
        return best

    def _guess(self, board: Position, freedom: int) -> float:
        raise TooDeep

    def _key(self, board: Position, player: str) -> Hashable:
        if time.monotonic() > self._deadline:
            raise TimeoutError(TOO_FAR)
        return key_of(board), player


class Choice(NamedTuple):
    moves: list[AnyMove]  # the best ones
    value: float  # for the side that makes them
    is_proved: bool


class LimitedSearch(Search):
    """Where it has to stop, it takes the game's estimate. Of equals, it likes more choice."""

    tie_break = 1e-6  # for each move that the side to move has there

    def choose(self, board: Position, player: str, most_moves: int = DEEPEST) -> Choice:
        """Look one turn further each time, until the result is proved or the time is up."""
        moves = self._game.situation(board, player).moves
        choice = Choice(moves, 0, is_proved=False)
        with contextlib.suppress(TimeoutError):
            for turns in range(1, most_moves + 1):
                moves = sorted(moves, key=lambda move: move not in choice.moves)
                for better in self._best_of(moves, board, player, most_moves, turns):
                    choice = better
                if choice.is_proved:
                    break
        return choice

    def _best_of(
        self, moves: list[AnyMove], board: Position, player: str, left: int, turns: int
    ) -> Iterator[Choice]:
        """Gives each move that beats those before it, since time may run out. Then the best."""
        self._bounds.clear()  # they would hide the guesses that they rest on
        self._has_guessed, values, best = False, {}, -inf
        for move in moves:
            child, following = self._game.take_move(board, move, player)
            turns_left = turns if following == player else turns - 1
            window = (best - TIE, inf) if player == "O" else (-inf, TIE - best)
            value = self._value(child, following, left - 1, turns_left, *window)
            values[move] = SIGNS[player] * value
            if -inf < best < values[move]:
                yield Choice([move], values[move], is_proved=False)
            best = max(best, values[move])
        is_proved = abs(best) >= WON or not self._has_guessed
        yield Choice([move for move in moves if values[move] == best], best, is_proved)

    def _guess(self, board: Position, freedom: int) -> float:
        self._has_guessed = True
        estimate = self._game.by_rule("estimate", board)
        if not isinstance(estimate, Real) or not abs(float(estimate)) < WON / 2:
            raise BrokenRule(f"The game's `estimate` gave {estimate!r}, and not a small number.")
        return float(estimate) + self.tie_break * freedom


def sign(value: float) -> int:
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def top_score(game: Game) -> int:
    """What a win at depth 0 scores: one more than there are squares."""
    return 1 + sum(map(len, game.drawn_squares(game.start())))


def moves_to_the_end(value: int) -> int:
    return WON + DEEPEST - abs(value)


def outlook(value: int) -> str:
    """A move's value in words. The count includes that move, and the moves of both sides."""
    if value == 0:
        return "draw"
    return f"{'win' if value > 0 else 'loss'} in {moves_to_the_end(value)}"
