"""Starts the best score at -1, so it returns None when every move loses."""

import tttlib as ttt
from tttlib import Board, Move, empty_cells


def mended_b(board: Board) -> Move:
    # The bug in bot B is: 0 counts as no score
    best_score = -1  # the slip
    choice = None
    for row, col in empty_cells(board):
        board[row][col] = "O"
        score = ttt.minimax(board, 1, False)
        board[row][col] = " "
        if score > best_score:
            best_score = score
            choice = (row, col)
    return choice
