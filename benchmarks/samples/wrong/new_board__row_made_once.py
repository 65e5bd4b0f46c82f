"""Builds one row before the loop and adds that same row three times."""

def new_board():
    grid = []
    line = [" " for _ in range(3)]  # the slip
    while len(grid) < 3:
        grid.append(line)
    return grid
