"""Best play in any Game, by alpha-beta with a cache. It knows only what the rules tell it."""

import contextlib
import time
from math import inf

from tttlib.ai import minimax_3x3
from tttlib.game.game import Game
from tttlib.game.rules import OTHER, Board, Move


class Search:
    """Raises TimeoutError once its seconds are up.

    A game that lasts for more moves than its board has squares counts as a draw.
    """

    def __init__(self, game: Game, seconds: float) -> None:
        self._game, self._deadline = game, time.monotonic() + seconds
        self._squares, self._is_classic = game.rows * game.cols, game.is_classic
        self._bounds: dict[tuple[str, str, int], tuple[float, float]] = {}
        self._counts: dict[tuple[str, str, int], int] = {}

    def score(self, board: Board, player: str, depth: int = 0) -> int:
        """The minimax score. On nine squares O's win is 10 - depth, and on 42 it is 43 - depth."""
        if self._is_classic:
            return minimax_3x3.score(board, player, depth)
        value = int(self._value(board, player, self._squares - depth, -inf, inf))
        return value if player == "O" else -value

    def move_values(self, board: Board, player: str) -> dict[Move, int]:
        """What each move is worth to the player who makes it."""
        sign, children = 1 if player == "O" else -1, self._game.children(board, player)
        return {move: sign * self.score(children[move], OTHER[player], 1) for move in children}

    def outlook(self, value: int) -> str:
        """A move's value in words. The count includes that move, and the moves of both sides."""
        moves = self._squares + 1 - abs(value)
        return f"{'win' if value > 0 else 'loss'} in {moves}" if value else "draw"

    def count_games(self, board: Board, player: str, depth: int = 0) -> int:
        """How many different games can follow."""
        key = self._key(board, player, depth)
        if key not in self._counts:
            is_over = depth == self._squares or self._game.result(board)
            children = [] if is_over else self._game.children(board, player).values()
            counts = [self.count_games(child, OTHER[player], depth + 1) for child in children]
            self._counts[key] = sum(counts) or 1
        return self._counts[key]

    def best_moves(self, board: Board, most_moves: int | None = None) -> list[Move]:
        """O's best moves, looking one move further each time for as long as the time lasts."""
        children = self._game.children(board, "O")
        values = dict.fromkeys(children, 0.0)
        with contextlib.suppress(TimeoutError):
            for left in range(most_moves or self._squares):
                values = {m: -self._value(children[m], "X", left, -inf, inf) for m in children}
                if max(values.values()) != 0:
                    break
        return [move for move in values if values[move] == max(values.values())]

    def _value(self, board: Board, player: str, left: int, alpha: float, beta: float) -> float:
        """For the side to move, with so many moves left to look at. A sooner win is worth more."""
        key = self._key(board, player, left)
        low, high = self._bounds.get(key, (-inf, inf))
        if low >= beta or high <= alpha or low == high:
            return low if low >= beta else high
        if (result := self._game.result(board)) or left <= 0:
            return 0 if result in ("draw", None) else (left + 1) * (1 if result == player else -1)
        values: list[float] = []
        for child in self._game.children(board, player).values():
            floor = max([alpha, *values])
            values.append(-self._value(child, OTHER[player], left - 1, -beta, -floor))
            if values[-1] >= min(beta, left):  # nothing beats a win with the next move
                break
        best = max(values, default=0)
        self._bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best

    def _key(self, board: Board, player: str, moves: int) -> tuple[str, str, int]:
        if time.monotonic() > self._deadline:
            raise TimeoutError("This position is too far from the end of the game to be searched.")
        return "".join(map("".join, board)), player, moves
