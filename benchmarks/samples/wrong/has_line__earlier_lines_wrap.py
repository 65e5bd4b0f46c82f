"""Helper: has_line is right, but all_lines lets a diagonal run into negative columns."""

from functools import cache


DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


@cache
def all_lines(rows, cols, k):
    found = []
    for row in range(rows):
        for col in range(cols):
            for down, across in DIRECTIONS:
                line = [(row + s * down, col + s * across) for s in range(k)]
                if line[-1][0] < rows and line[-1][1] < cols:  # the slip
                    found.append(line)
    return found


def has_line(board, player, k):
    lines = all_lines(len(board), len(board[0]), k)
    return any(all(board[r][c] == player for r, c in line) for line in lines)
