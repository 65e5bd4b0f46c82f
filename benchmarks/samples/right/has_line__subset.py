"""Tests whether any line is a subset of the player's squares."""

from functools import cache


DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


@cache
def all_lines(rows, cols, k):
    lines = []
    for r in range(rows):
        for c in range(cols):
            for dr, dc in DIRECTIONS:
                line = [(r + i * dr, c + i * dc) for i in range(k)]
                if line[-1][0] < rows and 0 <= line[-1][1] < cols:
                    lines.append(line)
    return lines


def has_line(board, player, k):
    mine = {(r, c) for r, row in enumerate(board) for c, mark in enumerate(row) if mark == player}
    return any(map(mine.issuperset, all_lines(len(board), len(board[0]), k)))
