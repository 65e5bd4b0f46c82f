"""Chooses between the two moves with weights."""

import random
from tttlib import ai_move, best_move


def dial_move(board, skill):
    return random.choices([best_move(board), ai_move(board)], [skill, 1 - skill])[0]
