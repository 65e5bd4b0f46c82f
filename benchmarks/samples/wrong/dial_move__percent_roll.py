"""Compares a roll from 1 to 100 with a skill from 0 to 1, so it nearly always plays at random."""

import random
from tttlib import ai_move, best_move


def dial_move(board, skill):
    roll = random.randint(1, 100)
    if roll <= skill:  # the slip
        player = best_move
    else:
        player = ai_move
    return player(board)
