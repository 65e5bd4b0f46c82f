"""Looks the square up in a dictionary of all nine squares."""

def is_valid_move(board, row, col):
    squares = {(r, c): mark for r, line in enumerate(board) for c, mark in enumerate(line)}
    return squares.get((row, col)) == " "
