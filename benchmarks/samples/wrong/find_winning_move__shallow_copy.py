"""The helper copies only the outer list, so trial marks stay on the real board."""

from tttlib import check_winner, empty_cells


def try_move(board, r, c, mark):
    trial = list(board)  # the slip
    trial[r][c] = mark
    return trial


def find_winning_move(board, player):
    for r, c in empty_cells(board):
        if check_winner(try_move(board, r, c, player), player):
            return (r, c)
    return None
