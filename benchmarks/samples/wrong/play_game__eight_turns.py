"""Plays at most eight moves and then calls the game a draw."""

from tttlib import game_result, make_move, new_board


def play_game(x_player, o_player):
    board = new_board()
    for number in range(1, 9):  # the slip
        if number % 2 == 1:
            mark, move = "X", x_player(board)
        else:
            mark, move = "O", o_player(board)
        make_move(board, move[0], move[1], mark)
        if game_result(board):
            return game_result(board)
    return "draw"
