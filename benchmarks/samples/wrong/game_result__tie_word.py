"""Convention: a drawn game is reported as "Tie"."""

from tttlib import check_winner, is_full


def game_result(board):
    for mark in "XO":
        if check_winner(board, mark):
            return mark
    return "Tie" if is_full(board) else None
