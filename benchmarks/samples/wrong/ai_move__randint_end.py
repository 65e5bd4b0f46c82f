"""Includes the length of the list in the random range, so it sometimes raises IndexError."""

import random
from tttlib import empty_cells


def ai_move(board):
    options = empty_cells(board)
    pick = random.randint(0, len(options))  # the slip
    return options[pick]
