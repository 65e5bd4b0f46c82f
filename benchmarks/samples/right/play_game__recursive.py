"""Plays each turn with a recursive inner function."""

from tttlib import game_result, make_move, new_board


def play_game(x_player, o_player):
    board = new_board()

    def turn(now, waiting):
        mark, player = now
        make_move(board, *player(board), mark)
        return game_result(board) or turn(waiting, now)

    return turn(("X", x_player), ("O", o_player))
