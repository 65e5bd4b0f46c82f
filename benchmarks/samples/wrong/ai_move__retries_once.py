"""Draws again only once when the square is taken, so it can return a taken square."""

import random
from tttlib import Board, Move


def ai_move(board: Board) -> Move:
    r, c = random.randint(0, 2), random.randint(0, 2)
    if board[r][c] != " ":  # the slip
        r, c = random.randint(0, 2), random.randint(0, 2)
    return r, c
