"""Helper: game_result is right, but is_full says yes when any one row is full."""

from tttlib import Board, check_winner


def is_full(board):
    return any(" " not in row for row in board)  # the slip


def game_result(board: Board) -> str | None:
    winners = [p for p in ("X", "O") if check_winner(board, p)]
    if winners:
        return winners[0]
    if is_full(board):
        return "draw"
    return None
