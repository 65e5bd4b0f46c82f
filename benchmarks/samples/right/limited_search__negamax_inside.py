"""Searches with an inner negamax with pruning, and turns the score back to O's view."""

from functools import cache
from tttlib import empty_cells, is_full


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
    def nega(left, sign, a, b):
        if has_line(board, "O", k):
            return sign * (1000 + left)
        if has_line(board, "X", k):
            return -sign * (1000 + left)
        if left == 0 or is_full(board):
            return sign * evaluate(board, k)
        for r, c in empty_cells(board):
            board[r][c] = "O" if sign > 0 else "X"
            a = max(a, -nega(left - 1, -sign, -b, -a))
            board[r][c] = " "
            if a >= b:
                break
        return a

    if is_maximizing:
        return nega(moves_left, 1, alpha, beta)
    return -nega(moves_left, -1, -beta, -alpha)
