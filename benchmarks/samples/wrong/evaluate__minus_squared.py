"""The helper squares the negative count, so X's lines count in O's favour."""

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


def line_value(marks):
    o, x = marks.count("O"), marks.count("X")
    if o and x:
        return 0
    if o:
        return o ** 2
    return (-x) ** 2  # the slip


def evaluate(board, k):
    return sum(line_value([board[r][c] for r, c in line]) for line in all_lines(len(board), len(board[0]), k))
