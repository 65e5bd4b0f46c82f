"""Correct: looks the square up in a dict."""

def is_valid_move(grid, y, x):
    return {(i, j): v for i, row in enumerate(grid) for j, v in enumerate(row)}.get((y, x)) == " "
