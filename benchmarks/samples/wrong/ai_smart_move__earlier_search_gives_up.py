"""Helper: ai_smart_move is right, but find_winning_move gives up after the first empty square."""

import copy
from tttlib import ai_move, check_winner, empty_cells


def find_winning_move(board, player):
    for r, c in empty_cells(board):
        trial = copy.deepcopy(board)
        trial[r][c] = player
        if check_winner(trial, player):
            return r, c
        return None  # the slip


def ai_smart_move(board):
    return find_winning_move(board, "O") or find_winning_move(board, "X") or ai_move(board)
