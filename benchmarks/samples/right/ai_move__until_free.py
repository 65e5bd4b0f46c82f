"""Draws squares at random until one is empty."""

import random


def ai_move(board):
    while True:
        row, col = divmod(random.randrange(9), 3)
        if board[row][col] == " ":
            return row, col
