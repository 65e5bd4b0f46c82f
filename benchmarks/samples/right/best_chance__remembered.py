"""Remembers its answers, and uses statistics.mean for O's turn."""

import statistics
from fractions import Fraction
from tttlib import Board, Move, empty_cells, game_result, minimax


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def safe_moves(board, player):
    sign = 1 if player == "O" else -1
    return [m for m in empty_cells(board) if sign * minimax(after(board, m, player), 0, player == "X") >= 0]


known = {}


def best_chance(board, player):
    key = str(board) + player
    if key not in known:
        if game_result(board):
            known[key] = Fraction(game_result(board) == "X")
        elif player == "O":
            known[key] = statistics.mean([best_chance(after(board, m, "O"), "X") for m in empty_cells(board)])
        else:
            known[key] = max(best_chance(after(board, m, "X"), "O") for m in safe_moves(board, "X") or empty_cells(board))
    return known[key]
