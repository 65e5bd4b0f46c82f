"""Calls the board full as soon as it has eight marks."""

def is_full(board):
    marks = 0
    for row in board:
        marks += row.count("X") + row.count("O")
    return marks >= 8  # the slip
