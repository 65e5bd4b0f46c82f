"""Passes False again after X's move, so X keeps moving."""

def has_won(grid, who):
    for k in range(3):
        if grid[k][0] == grid[k][1] == grid[k][2] == who:
            return True
        if grid[0][k] == grid[1][k] == grid[2][k] == who:
            return True
    if grid[0][0] == grid[1][1] == grid[2][2] == who:
        return True
    return grid[0][2] == grid[1][1] == grid[2][0] == who


def minimax(grid, level, ai_turn):
    if has_won(grid, "O"):
        return 10 - level
    elif has_won(grid, "X"):
        return level - 10
    elif all(" " not in row for row in grid):
        return 0

    if ai_turn:
        high = float("-inf")
        for y in range(3):
            for x in range(3):
                if grid[y][x] == " ":
                    grid[y][x] = "O"
                    high = max(high, minimax(grid, level + 1, False))
                    grid[y][x] = " "
        return high
    else:
        low = float("inf")
        for y in range(3):
            for x in range(3):
                if grid[y][x] == " ":
                    grid[y][x] = "X"
                    low = min(low, minimax(grid, level + 1, False))
                    grid[y][x] = " "
        return low
