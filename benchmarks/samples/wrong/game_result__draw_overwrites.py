"""A separate if for the full board overwrites a win on the ninth move."""

from tttlib import check_winner, is_full


def game_result(board):
    result = None
    if check_winner(board, "X"):
        result = "X"
    elif check_winner(board, "O"):
        result = "O"
    if is_full(board):  # the slip
        result = "draw"
    return result
