"""Throws the shuffled list away and takes the same square every time."""

import random


def ai_move(board):
    spots = [divmod(n, 3) for n, v in enumerate(sum(board, [])) if v == " "]
    random.sample(spots, len(spots))
    return spots.pop()
