"""Picks the player with a match statement."""

import random
import tttlib as ttt
from tttlib import ai_smart_move, best_move


def choose_move(board, level):
    match level.lower():
        case "hard":
            return best_move(board)
        case "medium":
            return ai_smart_move(board)
        case "easy":
            return random.choice(ttt.empty_cells(board))
    raise ValueError(level)
