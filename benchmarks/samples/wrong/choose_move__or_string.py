"""The test for medium is always true, so hard plays like medium."""

from tttlib import ai_move, ai_smart_move, best_move


def choose_move(board, level):
    if level == "easy":
        return ai_move(board)
    elif level == "medium" or "Medium":  # the slip
        return ai_smart_move(board)
    else:
        return best_move(board)
