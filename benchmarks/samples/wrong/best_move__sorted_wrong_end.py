"""Sorts the moves by score and takes the first, which is the worst."""

from tttlib import empty_cells, minimax


def best_move(board):
    rated = []
    for r, c in empty_cells(board):
        board[r][c] = "O"
        rated.append((minimax(board, 1, False), (r, c)))
        board[r][c] = " "
    rated.sort()  # the slip
    return rated[0][1]
