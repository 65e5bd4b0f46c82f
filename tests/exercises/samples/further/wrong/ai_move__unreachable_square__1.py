"""Draws from one fewer than the free squares, so the last is not picked while others remain."""

import random


def ai_move(grid):
    free = [n for n in range(9) if grid[n // 3][n % 3] == " "]
    pick = int(random.random() * (len(free) - 1))
    return divmod(free[pick], 3)
