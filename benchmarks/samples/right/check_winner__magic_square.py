"""Numbers the squares as a magic square and looks for three of the player's that add up to 15."""

import itertools


MAGIC = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


def check_winner(board, player):
    mine = [MAGIC[r][c] for r in range(3) for c in range(3) if board[r][c] == player]
    return 15 in map(sum, itertools.combinations(mine, 3))
