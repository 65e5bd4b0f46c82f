"""The helper tests the column against the number of rows, which is wrong on boards that are not
square."""

from functools import cache


DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def inside(square, rows, cols):
    r, c = square
    return 0 <= r < rows and 0 <= c < rows  # the slip


@cache
def all_lines(rows, cols, k):
    lines = []
    for dr, dc in DIRECTIONS:
        for r in range(rows):
            for c in range(cols):
                line = [(r + dr * n, c + dc * n) for n in range(k)]
                if all(inside(s, rows, cols) for s in line):
                    lines.append(line)
    return lines
