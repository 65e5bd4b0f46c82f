"""Several: uses ^ for squaring, and counts lines that hold both marks."""

from functools import cache
from tttlib import Board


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


def evaluate(board: Board, k: int) -> int:
    score = 0
    for line in all_lines(len(board), len(board[0]), k):
        marks = [board[r][c] for r, c in line]
        if "O" in marks:  # the slip
            score += marks.count("O") ^ 2  # the slip
        if "X" in marks:  # the slip
            score -= marks.count("X") ^ 2  # the slip
    return score
