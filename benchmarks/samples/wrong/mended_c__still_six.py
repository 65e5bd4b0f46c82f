"""Writes "more than 5", which still trusts the habit with six empty squares."""

import tttlib as ttt
from tttlib import Board, Move, empty_cells


def mended_c(board: Board) -> Move:
    early = len(empty_cells(board)) > 5  # the slip
    if not early:
        return ttt.best_move(board)
    for mark in "OX":
        urgent = ttt.find_winning_move(board, mark)
        if urgent is not None:
            return urgent
    for row, col in [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2)]:
        if board[row][col] == " ":
            return (row, col)
