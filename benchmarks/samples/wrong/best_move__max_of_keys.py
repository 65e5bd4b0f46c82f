"""Takes the largest key of the dictionary, which is the last empty square."""

from tttlib import Board, Move, empty_cells, minimax


def best_move(board: Board) -> Move:
    worth = {}
    for move in empty_cells(board):
        trial = [row[:] for row in board]
        trial[move[0]][move[1]] = "O"
        worth[move] = minimax(trial, 1, False)
    return max(worth)  # the slip
