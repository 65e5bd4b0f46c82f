"""Starts from all moves and removes those that lose."""

from tttlib import Board, Move, empty_cells, minimax


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def safe_moves(board, player):
    sign = {"O": 1, "X": -1}[player]
    moves = empty_cells(board)
    for move in moves[:]:
        if sign * minimax(after(board, move, player), 1, sign < 0) < 0:
            moves.remove(move)
    return moves
