"""Walks backwards from each square until it has k squares or leaves the board."""

import itertools
from functools import cache


DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


@cache
def all_lines(rows, cols, k):
    squares = list(itertools.product(range(rows), range(cols)))
    lines = []
    for (r, c), (dr, dc) in itertools.product(squares, DIRECTIONS):
        line = []
        while (r, c) in squares and len(line) < k:
            line.append((r, c))
            r, c = r - dr, c - dc
        if len(line) == k:
            lines.append(line)
    return lines
