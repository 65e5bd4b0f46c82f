"""Scores a copy of the board for each move with X to move next, and takes the highest."""

import tttlib as ttt
from tttlib import empty_cells


def mended_a(board):
    def worth(move):
        trial = [["O" if (r, c) == move else board[r][c] for c in range(3)] for r in range(3)]
        return ttt.minimax(trial, depth=1, is_maximizing=False)

    return sorted(empty_cells(board), key=worth).pop()
