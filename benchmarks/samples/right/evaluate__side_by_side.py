"""Adds up each side's open lines apart, and subtracts."""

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


def evaluate(board, k):
    texts = ["".join(board[r][c] for r, c in line) for line in all_lines(len(board), len(board[0]), k)]

    def promise(me, you):
        return sum(pow(text.count(me), 2) for text in texts if you not in text)

    return promise("O", "X") - promise("X", "O")
