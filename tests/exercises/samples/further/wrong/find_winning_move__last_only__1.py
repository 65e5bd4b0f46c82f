"""Resets the answer at each empty square, so only the last one counts."""

def has_won(grid, who):
    for k in range(3):
        if grid[k][0] == grid[k][1] == grid[k][2] == who:
            return True
        if grid[0][k] == grid[1][k] == grid[2][k] == who:
            return True
    if grid[0][0] == grid[1][1] == grid[2][2] == who:
        return True
    return grid[0][2] == grid[1][1] == grid[2][0] == who


def find_winning_move(grid, who):
    answer = None
    for y in range(3):
        for x in range(3):
            if grid[y][x] != " ":
                continue
            grid[y][x] = who
            answer = (y, x) if has_won(grid, who) else None
            grid[y][x] = " "
    return answer
