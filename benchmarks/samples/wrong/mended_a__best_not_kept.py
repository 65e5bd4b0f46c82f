"""Mends whose turn it is, but loses the line that stores the best score."""

import tttlib as ttt
from tttlib import Board, Move, empty_cells


def mended_a(board: Board) -> Move:
    # The bug in bot A is: it lets O move twice
    best_score = -100
    choice = None
    for row, col in empty_cells(board):
        board[row][col] = "O"
        score = ttt.minimax(board, 1, False)
        board[row][col] = " "
        if score > best_score:  # the slip
            choice = (row, col)
    return choice
