"""Pushes the chances forwards one move at a time, without recursion."""

from fractions import Fraction
from tttlib import Board, Move, empty_cells, game_result


OTHER = {"X": "O", "O": "X"}


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def win_chance(board, player):
    won = Fraction(0)
    level = {tuple(map(tuple, board)): Fraction(1)}
    while level:
        following = {}
        for frozen, p in level.items():
            position = [list(row) for row in frozen]
            result = game_result(position)
            if result == "X":
                won += p
            elif result is None:
                moves = empty_cells(position)
                for move in moves:
                    key = tuple(map(tuple, after(position, move, player)))
                    following[key] = following.get(key, 0) + p / len(moves)
        level, player = following, OTHER[player]
    return won
