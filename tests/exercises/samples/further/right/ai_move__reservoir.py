"""Correct: picks a square by reservoir sampling."""

import random


def ai_move(grid):
    count = 0
    for n in range(9):
        if grid[n // 3][n % 3] == " ":
            count += 1
            if random.randrange(count) == 0:
                kept = [n // 3, n % 3]
    return kept
