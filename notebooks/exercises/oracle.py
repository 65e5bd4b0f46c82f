"""The positions of the 3x3 game as strings of nine characters, and the usual sets of cases.

These rules share no code with the lessons or the players, so one slip cannot hide another.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tttlib import Board
from tttlib.judging import Trial, brief

Square = tuple[int, int]
START = " " * 9
RIVAL = {"X": "O", "O": "X"}
EXCHANGE = str.maketrans("XO", "OX")
LINES = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from top left to bottom right",
    (2, 4, 6): "the diagonal from top right to bottom left",
}
SQUARES = [divmod(index, 3) for index in range(9)]


def text(board: Board) -> str:
    return "".join(map("".join, board))


def board_of(position: str, cols: int = 3) -> Board:
    return [list(position[start : start + cols]) for start in range(0, len(position), cols)]


def position_in(trial: Trial) -> str:
    return text(trial.args.board)


def written(position: str) -> str:
    """As `parse_board` reads it, and as the lessons' tables have it for a key."""
    return f"{position[:3]}/{position[3:6]}/{position[6:]}".replace(" ", ".")


def quoted(board: Any) -> str:
    """What should be a board, for a message."""
    try:
        position = text(board)
    except TypeError:
        position = ""
    return (
        f"`{written(position)}`"
        if len(position) == 9 and board == board_of(position)
        else brief(board)
    )


def code_of(position: str) -> str:
    return f'ttt.parse_board("{written(position)}")'


def free(position: str) -> list[Square]:
    return list(moves(position, "O"))


def lines_of(position: str, mark: str) -> list[tuple[int, int, int]]:
    return [(a, b, c) for a, b, c in LINES if position[a] == position[b] == position[c] == mark]


@cache
def result(position: str) -> str | None:
    for a, b, c in LINES:
        if position[a] == position[b] == position[c] != " ":
            return position[a]
    return None if " " in position else "draw"


@cache
def moves(position: str, mark: str) -> dict[Square, str]:
    """Each empty square, and the position once the mark is on it."""
    return {
        SQUARES[i]: f"{position[:i]}{mark}{position[i + 1 :]}"
        for i, held in enumerate(position)
        if held == " "
    }


def winning_moves(position: str, mark: str) -> list[Square]:
    return [move for move, child in moves(position, mark).items() if result(child) == mark]


@cache
def _score(position: str, mark: str) -> int:
    if ending := result(position):
        return {"O": 10, "X": -10, "draw": 0}[ending]
    scores = [_score(child, RIVAL[mark]) for child in moves(position, mark).values()]
    best = max(scores) if mark == "O" else min(scores)
    return best - (best > 0) + (best < 0)


def score(position: str, mark: str, depth: int = 0) -> int:
    """The minimax score with `mark` to move."""
    value = _score(position, mark)
    return value - depth if value > 0 else value + depth if value < 0 else 0


def move_scores(position: str, mark: str = "O") -> dict[Square, int]:
    return {move: score(child, RIVAL[mark], 1) for move, child in moves(position, mark).items()}


def highest(worths: Mapping[Square, Any]) -> list[Square]:
    """The moves that are worth most. Rounding errors do not count."""
    top = max(worths.values())
    return [move for move, worth in worths.items() if worth >= top - 1e-9]


@cache
def histories() -> dict[str, tuple[Square, ...]]:
    """The 5,478 positions that a game begun by X can reach, each with one way to get there."""
    found: dict[str, tuple[Square, ...]] = {START: ()}
    waiting = [START]
    for position in waiting:
        if not result(position):
            history = found[position]
            for move, child in moves(position, "XO"[len(history) % 2]).items():
                if child not in found:
                    found[child] = (*history, move)
                    waiting.append(child)
    return found


@cache
def turns() -> list[tuple[str, str]]:
    """Every position with its side to move, and again with the marks exchanged. Early first."""
    pairs = []
    for position, history in histories().items():
        mark = "XO"[len(history) % 2]
        pairs += [(position, mark), (position.translate(EXCHANGE), RIVAL[mark])]
    return pairs


def positions() -> list[str]:
    return list(dict.fromkeys(position for position, _ in turns()))


def late_turns_first() -> list[tuple[str, str]]:
    """Finished games, then the rest from late to early: a child comes before its parent."""
    return sorted(turns(), key=lambda turn: 0 if result(turn[0]) else turn[0].count(" "))


def player_positions() -> list[str]:
    """The 4,520 unfinished positions with O to move."""
    return [position for position, mark in turns() if mark == "O" and not result(position)]


def transposed(position: str) -> str:
    return position[0::3] + position[1::3] + position[2::3]


# Sets of cases. Each docstring follows "is right on" in a verdict.


def every_position() -> list[Board]:
    """all 5,478 positions, and on each again with X and O exchanged"""
    return list(map(board_of, positions()))


def telling_first() -> list[Board]:
    """all 5,478 positions, and on each again with X and O exchanged"""
    # A picture of the empty one tells least.
    return list(map(board_of, dict.fromkeys(["XO  XO  X", *positions()])))


def every_turn() -> list[tuple[Board, str]]:
    """all 5,478 positions, and on each again with X and O exchanged"""
    return [(board_of(position), mark) for position, mark in late_turns_first()]


def open_for_both() -> list[tuple[Board, str]]:
    """all 4,520 unfinished positions, for X and for O"""
    return [(board_of(at), mark) for at in positions() if not result(at) for mark in "XO"]


def o_to_move() -> list[Board]:
    """all 4,520 positions in which it can be asked to move"""
    return list(map(board_of, player_positions()))


def o_to_move_late_first() -> list[Board]:
    """all 4,520 positions in which it can be asked to move"""
    return sorted(o_to_move(), key=lambda board: text(board).count(" "))
