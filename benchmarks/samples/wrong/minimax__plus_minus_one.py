"""Convention: a win for O scores 1 and a win for X scores -1, whatever the depth."""

import math
from tttlib import empty_cells, game_result


SCORES = {"O": 1, "X": -1, "draw": 0}


def minimax(board, depth, is_maximizing):
    winner = game_result(board)
    if winner is not None:
        return SCORES[winner]
    value = -math.inf if is_maximizing else math.inf
    for i, j in empty_cells(board):
        board[i][j] = "O" if is_maximizing else "X"
        score = minimax(board, depth + 1, not is_maximizing)
        board[i][j] = " "
        value = max(score, value) if is_maximizing else min(score, value)
    return value
