"""Lists the empty squares column by column."""

def empty_cells(board):
    return [(r, c) for c, column in enumerate(zip(*board)) for r, mark in enumerate(column) if mark.isspace()]
