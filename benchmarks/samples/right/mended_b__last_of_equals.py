"""Uses the missing choice as the sign for "no score yet", and keeps the last of equal moves."""

import tttlib as ttt
from tttlib import empty_cells


def mended_b(board):
    best_score = choice = None
    for row, col in empty_cells(board):
        board[row][col] = "O"
        score = ttt.minimax(board, 1, False)
        board[row][col] = " "
        if not choice or score >= best_score:
            best_score, choice = score, (row, col)
    return choice
