"""A good move where the end of the game is out of reach: search as deep as time allows."""

import contextlib
import time
from math import inf

from tttlib.ai.threats import ANY_SQUARE, Lines, move_at, open_lines, tactics, take, weigh
from tttlib.game.rules import Board, Move, empty_cells

WON = 1e6
BASE = 4  # one more mark makes a line this many times as promising
TEMPO = 1.4  # the lines of the side to move count for more
FIRST_MOVES, LATER_MOVES = 14, 7  # only the most promising squares are tried
PROMISE = [BASE**-need for need in range(16)]


def look_ahead(board: Board, k: int, seconds: float) -> Move:
    """O's move by iterative deepening. Unlike `solve`, this can be wrong."""
    deadline = time.monotonic() + seconds
    mine, theirs = _near_the_marks(open_lines(board, "O", k), open_lines(board, "X", k), k)

    def value(mine: Lines, theirs: Lines, depth: int, alpha: float, beta: float) -> float:
        if time.monotonic() > deadline:
            raise TimeoutError
        winning, playable = tactics(mine, theirs)
        if winning or not playable:
            return WON + depth if winning else -WON - depth
        forced = playable > 0 and playable.bit_count() == 1
        # Never judge a position in the middle of a fight: that is the horizon effect.
        if not forced and (depth <= (0 if playable < 0 else -2) or not mine + theirs):
            return TEMPO * _promise(mine) - _promise(theirs)
        for square in [playable] if forced else _ranked(mine, theirs, playable)[:LATER_MOVES]:
            child = take(mine, theirs, square)
            alpha = max(alpha, -value(*child, depth - (not forced), -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    winning, playable = tactics(mine, theirs)
    squares = [winning] if winning else _ranked(mine, theirs, playable or ANY_SQUARE)[:FIRST_MOVES]
    if not squares:  # no line is open any more
        return empty_cells(board)[0]
    with contextlib.suppress(TimeoutError):
        for depth in range(len(empty_cells(board)) if len(squares) > 1 else 0):
            best = -inf
            for square in list(squares):
                score = -value(*take(mine, theirs, square), depth, -inf, -best)
                if score > best:
                    best = score
                    if score > -WON / 2:  # among lost moves, keep the one that lasted longest
                        squares.insert(0, squares.pop(squares.index(square)))
            if abs(best) > WON / 2:
                break
    return move_at(squares[0], board)


def _promise(needs: Lines) -> float:
    return float(sum([PROMISE[line.bit_count()] for line in needs]))


def _ranked(mine: Lines, theirs: Lines, playable: int) -> list[int]:
    weights = weigh(theirs, BASE, 1, weigh(mine, BASE, TEMPO, {}))
    squares = [square for square in weights if square & playable]
    return sorted(squares, key=weights.__getitem__, reverse=True)


def _near_the_marks(mine: Lines, theirs: Lines, k: int) -> tuple[Lines, Lines]:
    """Leave out the empty lines far from play, which are most of a large board's."""
    near = 0
    for line in mine + theirs:
        near |= line if line.bit_count() < k else 0
    if not near or len(mine) < 150:
        return mine, theirs

    def close(needs: Lines) -> Lines:
        return tuple(line for line in needs if 2 * (line & near).bit_count() > line.bit_count())

    return close(mine), close(theirs)
