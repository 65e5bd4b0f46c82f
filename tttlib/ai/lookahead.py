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
MANY_LINES = 150  # with fewer, there is time to weigh them all
PROMISE = [BASE**-need for need in range(16)]


def look_ahead(board: Board, k: int, seconds: float) -> Move:
    """O's move by iterative deepening. Unlike `solve`, this can be wrong."""
    deadline = time.monotonic() + seconds
    mine, theirs = _near_the_marks(open_lines(board, "O", k), open_lines(board, "X", k), k)
    winning, playable = tactics(mine, theirs)
    if winning:
        return move_at(winning, board)
    squares = _ranked(mine, theirs, playable or ANY_SQUARE)[:FIRST_MOVES]
    if not squares:  # no line is open any more
        return empty_cells(board)[0]
    if len(squares) == 1:
        return move_at(squares[0], board)
    # The best square so far is kept at the front, so there is an answer whenever time runs out.
    with contextlib.suppress(TimeoutError):
        for depth in range(len(empty_cells(board))):
            best = -inf
            for square in list(squares):
                score = -_value(*take(mine, theirs, square), depth, -inf, -best, deadline)
                if score > best:
                    best = score
                    if score > -WON / 2:  # among lost moves, keep the one that lasted longest
                        squares.remove(square)
                        squares.insert(0, square)
            if abs(best) > WON / 2:
                break
    return move_at(squares[0], board)


def _value(
    mine: Lines, theirs: Lines, depth: int, alpha: float, beta: float, deadline: float
) -> float:
    """What the position is worth to the side to move, by alpha-beta."""
    if time.monotonic() > deadline:
        raise TimeoutError
    winning, playable = tactics(mine, theirs)
    if winning:
        return WON + depth
    if not playable:
        return -WON - depth
    # Never judge a position in the middle of a fight: that is the horizon effect.
    # So a forced move costs no depth, and a side in danger looks two moves further.
    in_danger = playable != ANY_SQUARE
    horizon = -2 if in_danger else 0
    if in_danger and playable.bit_count() == 1:
        squares, next_depth = [playable], depth
    elif depth <= horizon or not (mine or theirs):
        return TEMPO * _promise(mine) - _promise(theirs)
    else:
        squares, next_depth = _ranked(mine, theirs, playable)[:LATER_MOVES], depth - 1
    for square in squares:
        score = -_value(*take(mine, theirs, square), next_depth, -beta, -alpha, deadline)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha


def _promise(needs: Lines) -> float:
    return float(sum([PROMISE[line.bit_count()] for line in needs]))


def _ranked(mine: Lines, theirs: Lines, playable: int) -> list[int]:
    weights = weigh(theirs, BASE, 1, weigh(mine, BASE, TEMPO, {}))
    squares = [square for square in weights if square & playable]
    return sorted(squares, key=lambda square: weights[square], reverse=True)


def _near_the_marks(mine: Lines, theirs: Lines, k: int) -> tuple[Lines, Lines]:
    """Leave out the empty lines far from play, which are most of a large board's."""
    near = 0
    for line in mine + theirs:
        if line.bit_count() < k:  # it holds a mark already
            near |= line
    if not near or len(mine) < MANY_LINES:
        return mine, theirs

    def close(needs: Lines) -> Lines:
        return tuple(line for line in needs if 2 * (line & near).bit_count() > line.bit_count())

    return close(mine), close(theirs)
