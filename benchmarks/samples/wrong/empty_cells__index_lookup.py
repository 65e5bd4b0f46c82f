"""Looks up the column with index, which always gives the first empty square of the row."""

def empty_cells(board):
    free = []
    for r, row in enumerate(board):
        for square in row:
            if square == " ":
                free.append((r, row.index(square)))  # the slip
    return free
