"""Compares with the digit zero in place of the letter O, so an O square counts as free."""

from tttlib import Board


def is_valid_move(board: Board, row: int, col: int) -> bool:
    ok = True
    if row < 0 or row > 2 or col < 0 or col > 2:
        ok = False
    elif board[row][col] in ("X", "0"):  # the slip
        ok = False
    return ok
