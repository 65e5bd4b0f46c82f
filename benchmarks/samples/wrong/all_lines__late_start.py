"""Starts the down-left diagonals one column too far to the right."""

from functools import cache
from tttlib import Move


@cache
def all_lines(rows: int, cols: int, k: int) -> list[list[Move]]:
    out = []
    for r in range(rows):
        for c in range(cols - k + 1):
            out.append([(r, c + i) for i in range(k)])
    for r in range(rows - k + 1):
        for c in range(cols):
            out.append([(r + i, c) for i in range(k)])
        for c in range(cols - k + 1):
            out.append([(r + i, c + i) for i in range(k)])
        for c in range(k, cols):  # the slip
            out.append([(r + i, c - i) for i in range(k)])
    return out
