"""Stops the allowed range at 1, so the last row and column are refused."""

def is_valid_move(grid, y, x):
    allowed = range(0, 2)
    if y in allowed and x in allowed:
        if grid[y][x] == " ":
            return True
    return False
