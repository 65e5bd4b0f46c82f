"""Plays a whole game, but with ai_move on both sides."""

from tttlib import ai_move, game_result, make_move, new_board


def play_game(x_player, o_player):
    board, mark = new_board(), "X"
    while game_result(board) is None:
        row, col = ai_move(board)  # the slip
        make_move(board, row, col, mark)
        mark = "O" if mark == "X" else "X"
    return game_result(board)
