"""Tests for a win on the board before the move, so winning moves count as forks."""

from tttlib import Board, Move, check_winner, empty_cells


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def winning_squares(board: Board, player: str) -> list[Move]:
    return [move for move in empty_cells(board) if check_winner(after(board, move, player), player)]


def find_forks(board, player):
    def is_fork(move):
        nxt = after(board, move, player)
        if check_winner(board, player):  # the slip
            return False
        return len(winning_squares(nxt, player)) > 1

    return list(filter(is_fork, empty_cells(board)))
