"""Perfect play on 3x3: minimax with a cache, on boards packed into bits.

One side's marks are a whole number with a bit for each square. So `marks | square` adds a mark,
and `marks & square` asks for one.
"""

from functools import cache

from tttlib.game.rules import OTHER, Board, Move, after, empty_cells, lines

SQUARES = [1 << index for index in range(9)]  # in reading order
LINES = [sum(SQUARES[3 * row + col] for row, col in line) for line in lines(3, 3, 3)]
HAS_LINE = [any((marks & line) == line for line in LINES) for marks in range(2**9)]


def _bits(board: Board, player: str) -> int:
    return sum(SQUARES[3 * r + c] for r in range(3) for c in range(3) if board[r][c] == player)


@cache
def _value(mine: int, theirs: int) -> int:
    """For the side to move: 10 less the moves until it wins, the negative for a loss, or 0."""
    if HAS_LINE[theirs]:
        return -10
    if HAS_LINE[mine]:
        return 10
    options = [mine | square for square in SQUARES if not (mine | theirs) & square]
    for marks in options:
        if HAS_LINE[marks]:
            return 9
    if not options:
        return 0
    worst_for_them = min([_value(theirs, marks) for marks in options])
    return later(-worst_for_them, 1)


def later(score: int, moves: int) -> int:
    """The score of the same result, reached some moves later."""
    if score > 0:
        return score - moves
    if score < 0:
        return score + moves
    return 0


def score(board: Board, player: str, depth: int = 0) -> int:
    """The minimax score (high is good for O) with `player` to move."""
    value = later(_value(_bits(board, player), _bits(board, OTHER[player])), depth)
    return value if player == "O" else -value


def move_values(board: Board, player: str) -> dict[Move, int]:
    """What each move is worth to the player who makes it."""
    sign = 1 if player == "O" else -1
    return {
        move: sign * score(after(board, move, player), OTHER[player], 1)
        for move in empty_cells(board)
    }
