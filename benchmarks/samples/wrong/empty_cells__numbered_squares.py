"""Convention: squares are single numbers from 0 to 8."""

def empty_cells(board):
    flat = [mark for row in board for mark in row]
    return [i for i, mark in enumerate(flat) if mark == " "]
