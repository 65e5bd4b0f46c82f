"""Runs both half turns through one loop."""

from tttlib import game_result, make_move


def take_turn(board, row, col, opponent):
    for mark, ask in (("X", lambda b: (row, col)), ("O", opponent)):
        if game_result(board) is not None or not make_move(board, *ask(board), mark):
            break
