"""Passes beta and alpha to the recursive call in the wrong order."""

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
    if has_line(board, "O", k):
        return 1000 + moves_left
    elif has_line(board, "X", k):
        return -1000 - moves_left
    elif moves_left < 1 or is_full(board):
        return evaluate(board, k)
    moves = empty_cells(board)
    seen = []
    i = 0
    while i < len(moves):
        row, col = moves[i]
        board[row][col] = "O" if is_maximizing else "X"
        seen.append(limited_search(board, moves_left - 1, not is_maximizing, k, beta, alpha))  # the slip
        board[row][col] = " "
        if is_maximizing:
            alpha = max(alpha, seen[-1])
        else:
            beta = min(beta, seen[-1])
        if alpha >= beta:
            break
        i += 1
    return max(seen) if is_maximizing else min(seen)
