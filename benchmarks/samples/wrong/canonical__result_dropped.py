"""Calls rotate without keeping its result, so only the board and its mirror are compared."""

from tttlib import Board


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def rotate(board):
    return [[board[2][c], board[1][c], board[0][c]] for c in range(3)]


def canonical(board):
    texts = set()
    turns = 0
    while turns < 4:
        texts.add(as_text(board))
        texts.add(as_text(mirror(board)))
        rotate(board)  # the slip
        turns += 1
    return sorted(texts)[0]
