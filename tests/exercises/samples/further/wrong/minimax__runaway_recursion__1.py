"""Recurses on the old board instead of the copy with the new mark."""

from copy import deepcopy


def has_won(grid, who):
    for k in range(3):
        if grid[k][0] == grid[k][1] == grid[k][2] == who:
            return True
        if grid[0][k] == grid[1][k] == grid[2][k] == who:
            return True
    if grid[0][0] == grid[1][1] == grid[2][2] == who:
        return True
    return grid[0][2] == grid[1][1] == grid[2][0] == who


def minimax(position, depth, computer):
    for who, points in (("O", 10 - depth), ("X", depth - 10)):
        if has_won(position, who):
            return points
    outcomes = []
    for n in range(9):
        if position[n // 3][n % 3] == " ":
            future = deepcopy(position)
            future[n // 3][n % 3] = "O" if computer else "X"
            outcomes += [minimax(position, depth + 1, not computer)]
    return (max if computer else min)(outcomes, default=0)
