"""Tests the limit before the wins, so a win on the last move searched is only evaluated."""

from functools import cache
from tttlib import empty_cells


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
    total = 0
    for line in all_lines(len(board), len(board[0]), k):
        marks = [board[r][c] for r, c in line]
        if "X" not in marks:
            total += marks.count("O") ** 2
        if "O" not in marks:
            total -= marks.count("X") ** 2
    return total


def has_line(board, player, k):
    for line in all_lines(len(board), len(board[0]), k):
        if [board[r][c] for r, c in line].count(player) == k:
            return True
    return False


def limited_search(board, moves_left, is_maximizing, k, alpha=-9999, beta=9999):
    free = empty_cells(board)
    if moves_left == 0 or not free:  # the slip
        return evaluate(board, k)  # the slip
    for mark, sign in (("O", 1), ("X", -1)):
        if has_line(board, mark, k):
            return sign * (1000 + moves_left)
    found = []
    for r, c in free:
        board[r][c] = "O" if is_maximizing else "X"
        found.append(limited_search(board, moves_left - 1, not is_maximizing, k))
        board[r][c] = " "
    found.sort()
    return found[-1] if is_maximizing else found[0]
