"""Several: divides X's won games by all games, as if short and long games were equally likely."""

from fractions import Fraction
from tttlib import Board, Move, empty_cells, game_result


OTHER = {"X": "O", "O": "X"}


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def tally(board, player):
    if game_result(board) is not None:
        return [game_result(board)]
    endings = []
    for move in empty_cells(board):
        endings += tally(after(board, move, player), OTHER[player])  # the slip
    return endings


def win_chance(board, player):
    endings = tally(board, player)
    return Fraction(endings.count("X"), len(endings))  # the slip
