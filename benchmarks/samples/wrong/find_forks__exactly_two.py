"""Accepts exactly two threats, so it misses a move that leaves three."""

from tttlib import Board, Move, check_winner, empty_cells


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def winning_squares(board: Board, player: str) -> list[Move]:
    return [move for move in empty_cells(board) if check_winner(after(board, move, player), player)]


def find_forks(board: Board, player: str) -> list[Move]:
    wins = winning_squares(board, player)
    return [
        m
        for m in empty_cells(board)
        if m not in wins
        and len(winning_squares(after(board, m, player), player)) == 2  # the slip
    ]
