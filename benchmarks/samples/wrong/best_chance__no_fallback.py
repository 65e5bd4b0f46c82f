"""Has no fallback when no move is safe, so X's chance there is 0."""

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


def best_chance(board: Board, player: str) -> Fraction:
    result = game_result(board)
    if result:
        return Fraction(1) if result == "X" else Fraction(0)
    if player == "O":
        cells = empty_cells(board)
        return sum(best_chance(after(board, c, "O"), "X") for c in cells) / len(cells)
    highest = Fraction(0)
    options = safe_moves(board, "X")  # the slip
    for move in options:
        chance = best_chance(after(board, move, "X"), "O")
        if chance > highest:
            highest = chance
    return highest
