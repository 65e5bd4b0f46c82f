"""Leaves each row after its first empty square."""

from tttlib import Board, Move


def empty_cells(board: Board) -> list[Move]:
    found = []
    for y in range(3):
        for x in range(3):
            if board[y][x] != " ":
                continue
            found += [(y, x)]
            break  # the slip
    return found
