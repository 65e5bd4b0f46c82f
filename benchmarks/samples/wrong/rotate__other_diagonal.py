"""Reverses the new column as well as the new row, which mirrors the board along a diagonal."""

from tttlib import new_board


def rotate(board):
    turned = new_board()
    for r in range(3):
        for c in range(3):
            turned[2 - c][2 - r] = board[r][c]  # the slip
    return turned
