"""Collects squares in a mutable default, so earlier boards' squares stay in it."""

import random


def ai_move(grid, options=[]):
    for y, line in enumerate(grid):
        options.extend((y, x) for x, v in enumerate(line) if v == " ")
    return random.choice(options)
