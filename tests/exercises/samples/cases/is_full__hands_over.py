"""Only hands the work to the library."""

import tttlib as ttt


def is_full(board):
    return ttt.is_full(board)
