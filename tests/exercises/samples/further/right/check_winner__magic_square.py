"""Correct: looks for three magic-square numbers that add up to 15."""

from itertools import combinations


def check_winner(board, who):
    held = [n for n, v in zip((2, 7, 6, 9, 5, 1, 4, 3, 8), sum(board, [])) if v == who]
    return 15 in map(sum, combinations(held, 3))
