"""Takes only three of the four turns of the board and of its mirror image."""

from tttlib import Board


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def rotate(board):
    return [[board[2][c], board[1][c], board[0][c]] for c in range(3)]


def canonical(board: Board) -> str:
    smallest = as_text(board)
    for version in (board, mirror(board)):
        for _ in range(3):  # the slip
            if as_text(version) < smallest:
                smallest = as_text(version)
            version = rotate(version)
    return smallest
