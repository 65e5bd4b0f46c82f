"""Takes the first entry of a wish list that is not None."""

from tttlib import ai_move, find_winning_move


def ai_smart_move(board):
    wishes = [find_winning_move(board, mark) for mark in "OX"] + [ai_move(board)]
    return next(move for move in wishes if move is not None)
