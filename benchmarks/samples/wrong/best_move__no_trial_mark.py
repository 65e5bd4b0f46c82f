"""Several: scores the board without placing O's mark, and starts the best score at 0."""

from tttlib import empty_cells, minimax


def best_move(board):
    top = 0  # the slip
    move = None
    for cell in empty_cells(board):  # the slip
        value = minimax(board, 1, False)
        if value > top:
            top, move = value, cell
    return move
