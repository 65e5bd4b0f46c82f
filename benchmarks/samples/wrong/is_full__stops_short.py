"""The while loop stops before the bottom row."""

from tttlib import Board


def is_full(board: Board) -> bool:
    r = 0
    while r < len(board) - 1:  # the slip
        if " " in board[r]:
            return False
        r = r + 1
    return True
