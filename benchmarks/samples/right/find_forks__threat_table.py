"""Counts the threats after each move in a dictionary, and lists the forks backwards."""

from tttlib import Board, Move, check_winner, empty_cells


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def winning_squares(board: Board, player: str) -> list[Move]:
    return [move for move in empty_cells(board) if check_winner(after(board, move, player), player)]


def find_forks(board, player):
    threats = {m: len(winning_squares(after(board, m, player), player)) for m in empty_cells(board)}
    for win in winning_squares(board, player):
        del threats[win]
    return sorted((m for m, n in threats.items() if n > 1), reverse=True)
