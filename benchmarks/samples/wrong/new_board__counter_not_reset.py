"""Sets the column counter only once, so the second and third rows are empty lists."""

from tttlib import Board


def new_board() -> Board:
    board = []
    c = 0  # the slip
    for r in range(3):
        row = []  # the slip
        while c < 3:
            row.append(" ")
            c += 1
        board.append(row)
    return board
