"""Returns False inside the loop, after the first row and column."""

def check_winner(grid, mark):
    goal = [mark] * 3
    if goal in ([grid[0][0], grid[1][1], grid[2][2]], [grid[0][2], grid[1][1], grid[2][0]]):
        return True
    n = 0
    while n < 3:
        if grid[n] == goal or [row[n] for row in grid] == goal:
            return True
        n += 1
        return False
