"""Uses for and else, and falls off the end while the game goes on."""

from tttlib import check_winner, is_full


def game_result(board):
    for mark in "OX":
        if check_winner(board, mark):
            break
    else:
        mark = "draw" if is_full(board) else ""
    if mark:
        return mark
