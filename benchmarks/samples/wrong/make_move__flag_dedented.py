"""Sets the success flag outside the if, so a refused move also returns True."""

from tttlib import Board


def is_valid_move(board, row, col):
    return 0 <= row <= 2 and 0 <= col <= 2 and board[row][col] == " "


def make_move(board: Board, row: int, col: int, player: str) -> bool:
    moved = False
    if is_valid_move(board, row, col) == True:
        board[row][col] = player
    moved = True  # the slip
    return moved
