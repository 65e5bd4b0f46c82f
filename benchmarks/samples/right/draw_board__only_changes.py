"""Sets only the buttons whose text differs from the board."""

import itertools


def draw_board(board, buttons):
    for button, mark in zip(buttons, itertools.chain(*board)):
        if button.description != mark:
            button.description = mark
