"""Divides the total inside the loop, so early moves are divided again and again."""

from fractions import Fraction
from tttlib import Board, Move, empty_cells, game_result


OTHER = {"X": "O", "O": "X"}


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def win_chance(board, player):
    end = game_result(board)
    if end == "X":
        return Fraction(1)
    if end == "O" or end == "draw":
        return Fraction(0)
    moves = empty_cells(board)
    total = Fraction(0)
    for m in moves:
        total += win_chance(after(board, m, player), OTHER[player])
        total /= len(moves)  # the slip
    return total
