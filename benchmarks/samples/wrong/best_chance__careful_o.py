"""Restricts both sides to their safe moves, although O should play at random."""

from fractions import Fraction
from tttlib import Board, Move, empty_cells, game_result, minimax


OTHER = {"X": "O", "O": "X"}


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def safe_moves(board, player):
    sign = 1 if player == "O" else -1
    return [m for m in empty_cells(board) if sign * minimax(after(board, m, player), 0, player == "X") >= 0]


def best_chance(board, player):
    if game_result(board) is not None:
        return Fraction(int(game_result(board) == "X"))
    moves = safe_moves(board, player) or empty_cells(board)  # the slip
    odds = [best_chance(after(board, m, player), OTHER[player]) for m in moves]
    if player == "X":
        return max(odds)
    return sum(odds) / len(odds)
