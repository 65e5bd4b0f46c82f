"""Asks about X before O, so it blocks when it could win."""

from tttlib import ai_move, find_winning_move


def ai_smart_move(board):
    for letter in ["X", "O"]:  # the slip
        spot = find_winning_move(board, letter)
        if spot:
            return spot
    return ai_move(board)
