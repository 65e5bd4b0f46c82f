"""Groups the moves by score and picks at random from the best group."""

import random
from tttlib import empty_cells, minimax


def best_move(board):
    groups = {}
    for r, c in empty_cells(board):
        board[r][c] = "O"
        groups.setdefault(minimax(board, 1, False), []).append((r, c))
        board[r][c] = " "
    return random.choice(groups[max(groups)])
