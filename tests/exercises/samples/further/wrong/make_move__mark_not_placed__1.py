"""Writes the mark into a copy of the row."""

def make_move(grid, r, c, symbol):
    if r not in (0, 1, 2) or c not in (0, 1, 2):
        return False
    line = list(grid[r])
    if line[c] in "XO":
        return False
    line[c] = symbol
    return True
