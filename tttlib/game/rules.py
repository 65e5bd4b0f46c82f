"""The rules: what a board is, which moves are legal, and who has won."""

import operator
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Any

Board = list[list[str]]
Move = tuple[int, int]
Player = Callable[[Board], Move]

EMPTY = " "
OTHER = {"X": "O", "O": "X", EMPTY: EMPTY}
MAX_SIDE = 15


def new_board(rows: int = 3, cols: int = 3) -> Board:
    """Return an empty board."""
    require_size(rows, cols)
    return [[EMPTY] * cols for _ in range(rows)]


def empty_cells(board: Board) -> list[Move]:
    """Return the (row, col) of every empty square, in reading order."""
    return list(_survey(board).empty)


def is_full(board: Board) -> bool:
    """Return True if no square is empty."""
    return not _survey(board).empty


def is_valid_move(board: Board, row: int, col: int) -> bool:
    """Return True for an empty square, False for a taken one or one off the board."""
    return (row, col) in _survey(board).empty


def make_move(board: Board, row: int, col: int, player: str) -> bool:
    """Place the player's mark and return True, or change nothing and return False."""
    require_mark(player)
    if not is_valid_move(board, row, col):
        return False
    board[row][col] = player
    return True


def check_winner(board: Board, player: str, k: int | None = None) -> bool:
    """Return True if the player has k marks in a row. By default k is the shorter side."""
    if player != "X" and player != "O":
        require_mark(player)
    survey = _survey(board) if k is None else _survey_afresh(board, k)
    return player in survey.winners


def game_result(board: Board, k: int | None = None) -> str | None:
    """Return "X" or "O" for a winner, "draw" for a draw, and None while the game goes on."""
    survey = _survey(board) if k is None else _survey_afresh(board, k)
    return survey.result


@dataclass(frozen=True, slots=True)
class Survey:
    empty: tuple[Move, ...]
    winners: frozenset[str]
    result: str | None


_SURVEYS: dict[tuple[str, ...], Survey] = {}


def _survey(board: Board) -> Survey:
    """The empty squares and the winners of a board.

    A search asks a million times, so each 3x3 board is validated and surveyed only once.
    """
    match board:
        case [[a, b, c], [d, e, f], [g, h, i]]:
            key = (a, b, c, d, e, f, g, h, i)
            try:
                return _SURVEYS[key]
            except (KeyError, TypeError):  # a new board, or a square that holds a list
                pass
        case _:
            return _survey_afresh(board)
    _SURVEYS[key] = _survey_afresh(board)
    return _SURVEYS[key]


def _survey_afresh(board: Board, k: int | None = None) -> Survey:
    require_board(board)
    empty = [(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark == EMPTY]
    winners = frozenset([_owner(board, line) for line in full_lines(board, k)])
    if winners:
        return Survey(tuple(empty), winners, "X" if "X" in winners else "O")
    return Survey(tuple(empty), winners, None if empty else "draw")


def _owner(board: Board, line: tuple[Move, ...]) -> str:
    """The side that has filled the line, or "" if neither has."""
    row, col = line[0]
    first = board[row][col]
    for row, col in line:
        if first == EMPTY or board[row][col] != first:
            return ""
    return first


@lru_cache(maxsize=32)
def lines(rows: int, cols: int, k: int) -> tuple[tuple[Move, ...], ...]:
    """Every run of k squares: across, down, and along both diagonals."""
    runs = [
        tuple((row + i * down, col + i * across) for i in range(k))
        for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]
        for row in range(rows - (k - 1) * down)
        for col in range(cols)
        if 0 <= col + (k - 1) * across < cols
    ]
    return tuple(dict.fromkeys(runs))  # with k = 1, all four directions give the same run


def full_lines(board: Board, k: int | None = None) -> list[tuple[Move, ...]]:
    """The lines that one side has filled."""
    every = lines(len(board), len(board[0]), line_length(board, k))
    return [line for line in every if _owner(board, line)]


def line_length(board: Board, k: int | None) -> int:
    """How many in a row win on this board."""
    rows, cols = size_of(board)
    if k is None:
        return min(rows, cols)
    if not is_whole(k) or not 1 <= k <= max(rows, cols):
        raise ValueError(
            f"k must be a whole number from 1 to {max(rows, cols)} on a {rows}x{cols} board, "
            f"not {k!r}."
        )
    return k


def side_to_move(board: Board, player: str | None = None) -> str:
    """The given player, or else the side with fewer marks, or X when they are level."""
    if player is not None:
        require_mark(player)
        return player
    marks = [mark for row in board for mark in row]
    return "O" if marks.count("O") < marks.count("X") else "X"


def size_of(board: Board) -> tuple[int, int]:
    return len(board), len(board[0])


def copy_board(board: Board) -> Board:
    return [list(row) for row in board]


def after(board: Board, move: Move, player: str) -> Board:
    """A copy of the board with one more mark."""
    row, col = move
    child = copy_board(board)
    child[row][col] = player
    return child


def changed_square(before: Board, after: Board) -> Move | None:
    """The square in which two boards differ, if there is exactly one."""
    squares = [(row, col) for row, marks in enumerate(after) for col in range(len(marks))]
    changed = [(row, col) for row, col in squares if after[row][col] != before[row][col]]
    return changed[0] if len(changed) == 1 else None


def seen_by(board: Board, player: str) -> Board:
    """A copy in which the player's marks are O, because a player always thinks it is O."""
    if player == "O":
        return copy_board(board)
    return [[OTHER[mark] for mark in row] for row in board]


def as_move(value: Any) -> Move | None:
    """The value as a (row, col) pair of plain ints, or None if it is no such pair."""
    if isinstance(value, tuple | list) or getattr(value, "shape", None) == (2,):
        if len(value) == 2 and is_whole(value[0]) and is_whole(value[1]):
            return operator.index(value[0]), operator.index(value[1])
    return None


def is_whole(value: Any) -> bool:
    """True for Python's and NumPy's whole numbers."""
    if type(value) is int:  # isinstance would let True and False through
        return True
    numpy_type = getattr(value, "dtype", None)
    is_integer = getattr(numpy_type, "kind", None) in ("i", "u")  # signed or unsigned
    return is_integer and value.shape == ()


def as_number(value: Any) -> float | None:
    """Any kind of number that a float can hold, apart from True and False. Else None."""
    if type(value) is int:
        return value if abs(value) < 1e300 else None
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else None


def is_board(value: object) -> bool:
    try:
        require_board(value)
    except ValueError:
        return False
    return True


def is_grid_of_texts(value: Any) -> bool:
    try:
        require_size(*size_of(value))
        widths = {len(row) for row in value}
        return len(widths) == 1 and all(isinstance(text, str) for row in value for text in row)
    except (TypeError, LookupError, ValueError):
        return False


def require_mark(player: object) -> None:
    if not isinstance(player, str) or player not in ("X", "O"):
        raise ValueError(f'The player must be "X" or "O", not {reprlib.repr(player)}.')


def require_size(rows: int, cols: int) -> None:
    for side in (rows, cols):
        if not is_whole(side) or not 1 <= side <= MAX_SIDE:
            raise ValueError(
                f"A board has 1 to {MAX_SIDE} rows and columns, not {rows!r} by {cols!r}."
            )


def require_board(board: object) -> None:
    """Raise a ValueError that says what is wrong, unless this is a well-formed board."""
    if isinstance(board, str):
        raise ValueError("A board is a list of rows, not text. Use ttt.parse_board(text) first.")
    if not isinstance(board, list | tuple):
        raise ValueError(f"A board is a list of rows, but this is {reprlib.repr(board)}.")
    if not board:
        raise ValueError("The board is empty: it has no rows.")
    for r, row in enumerate(board):
        if not isinstance(row, list | tuple):
            raise ValueError(f"Row {r} should be a list of squares, but is {reprlib.repr(row)}.")
        if len(row) != len(board[0]):
            raise ValueError(
                f"The rows differ in length: row 0 has {len(board[0])} squares "
                f"and row {r} has {len(row)}."
            )
        if r == 0:  # the other rows have the same length
            require_size(len(board), len(row))
        for c, mark in enumerate(row):
            if not isinstance(mark, str) or mark not in OTHER:
                raise ValueError(
                    f"Square ({r}, {c}) holds {reprlib.repr(mark)}, but a square holds "
                    '"X", "O" or " " (one space).'
                )


def require_unfinished(result: str | None) -> None:
    if result:
        reason = "it is a draw" if result == "draw" else f"{result} has won"
        raise ValueError(f"The game is over ({reason}), so there is no move to make.")


def require_classic(board: Board, tool: str) -> None:
    require_board(board)
    if size_of(board) != (3, 3):
        raise ValueError(
            f"{tool} needs a 3x3 board, and this one is {len(board)}x{len(board[0])}. "
            'For other sizes there are ttt.opponent("hard") and ttt.solve.'
        )
