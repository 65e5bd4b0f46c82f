"""Raises the button number once for each row, so only the first three buttons are set."""

def draw_board(board, buttons):
    n = 0
    for row in board:
        for mark in row:
            buttons[n].description = mark
        n += 1  # the slip
