"""Collects the answers of all depths and returns the first in place of the last."""

from functools import cache
from tttlib import Board, Move, empty_cells, is_full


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
    if has_line(board, "X", k):
        return -1000 - moves_left
    if moves_left == 0 or is_full(board):
        return evaluate(board, k)
    scores = []
    for r, c in empty_cells(board):
        board[r][c] = "O" if is_maximizing else "X"
        scores.append(limited_search(board, moves_left - 1, not is_maximizing, k))
        board[r][c] = " "
    return max(scores) if is_maximizing else min(scores)


def move_scores(board: Board, depth: int, k: int) -> dict[Move, int]:
    scores = {}
    for row, col in empty_cells(board):
        board[row][col] = "O"
        scores[(row, col)] = limited_search(board, depth - 1, False, k)
        board[row][col] = " "
    return scores


def move_at_depth(board: Board, depth: int, k: int) -> Move:
    scores = move_scores(board, depth, k)
    return max(scores, key=scores.get)


def deepening_move(board: Board, k: int, time_is_up) -> Move:
    answers = []
    for d in range(len(empty_cells(board))):
        answers.append(move_at_depth(board, d + 1, k))
        if time_is_up():
            break
    return answers[0]  # the slip
