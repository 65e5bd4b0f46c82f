"""Lists the two weights in the wrong order, so skill is the chance of a random move."""

import random
from tttlib import Board, Move, ai_move, best_move


def dial_move(board: Board, skill: float) -> Move:
    brain = random.choices([ai_move, best_move], weights=[skill, 1 - skill])[0]  # the slip
    return brain(board)
