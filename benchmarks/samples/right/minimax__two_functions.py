"""Hands the work to two functions that call each other, one for each side."""

import math
from tttlib import empty_cells, game_result


def ended(board, depth):
    return {"O": 10 - depth, "X": depth - 10, "draw": 0}.get(game_result(board))


def o_value(board, depth):
    v = ended(board, depth)
    if v is None:
        v = -math.inf
        for r, c in empty_cells(board):
            board[r][c] = "O"
            v = max(v, x_value(board, depth + 1))
            board[r][c] = " "
    return v


def x_value(board, depth):
    v = ended(board, depth)
    if v is None:
        v = math.inf
        for r, c in empty_cells(board):
            board[r][c] = "X"
            v = min(v, o_value(board, depth + 1))
            board[r][c] = " "
    return v


def minimax(board, depth, is_maximizing):
    return o_value(board, depth) if is_maximizing else x_value(board, depth)
