"""Reaches all eight versions by mirroring and transposing in turn."""

from tttlib import Board


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def canonical(board):
    texts = []
    for step in range(8):
        board = mirror(board) if step % 2 else [list(col) for col in zip(*board)]
        texts.append(as_text(board))
    return min(texts)
