"""Asks a player for a move, and says what is wrong if the answer is not one."""

from typing import Any, NamedTuple

from tttlib.ai.players import opponent
from tttlib.drawing.markup import brief
from tttlib.game.rules import EMPTY, Board, Move, Player, as_move, seen_by
from tttlib.learner_code.faults import Fault, FaultKind
from tttlib.learner_code.guard import Guard


class Reply(NamedTuple):
    move: Move | None
    printed: str
    fault: Fault | None


def as_player(player: Any, k: int | None = None) -> Player:
    """The player that a level's name or a function stands for."""
    if isinstance(player, str):
        return opponent(player, k=k)
    if not callable(player):
        raise ValueError(
            f"A player is a level's name or a function, not {brief(player)}. "
            "Pass a function by its name alone, without brackets after it."
        )
    return player  # type: ignore[no-any-return]


def patience(board: Board) -> float:
    """Seconds to wait for a move. Plain minimax can need 15 for the first on a slow laptop."""
    empty = sum(row.count(EMPTY) for row in board)
    if empty > 8:
        return 60
    if empty == 8:
        return 20
    return 10


def ask(guard: Guard, player: Player, board: Board, side: str) -> Reply:
    value, printed, fault = guard.call(player, [seen_by(board, side)], patience(board))
    if fault:
        return Reply(None, printed, fault)
    problem = move_problem(board, value)
    if problem:
        return Reply(None, printed, Fault(FaultKind.BAD_MOVE, f"{brief(value)}, but {problem}"))
    return Reply(as_move(value), printed, None)


def move_problem(board: Board, value: Any) -> str | None:
    move = as_move(value)
    if move is None:
        return "a move is a pair of whole numbers, (row, col)"
    row, col = move
    if not (0 <= row < len(board) and 0 <= col < len(board[0])):
        return "that square is off the board"
    if board[row][col] != EMPTY:
        return "that square is taken"
    return None
