"""Starts the count once for all lines, so a run carries over from one line to the next."""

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
    run = 0  # the slip
    for line in all_lines(len(board), len(board[0]), k):  # the slip
        for r, c in line:
            if board[r][c] == player:
                run += 1
            else:
                run = 0
            if run == k:
                return True
    return False
