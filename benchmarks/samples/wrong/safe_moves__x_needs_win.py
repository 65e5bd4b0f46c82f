"""For X it keeps only winning moves and drops the drawing ones."""

from tttlib import Board, Move, empty_cells, minimax


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def safe_moves(board, player):
    safe = []
    if player == "O":
        for move in empty_cells(board):
            if minimax(after(board, move, "O"), 0, False) >= 0:
                safe.append(move)
    else:
        for move in empty_cells(board):
            if minimax(after(board, move, "X"), 0, True) < 0:  # the slip
                safe.append(move)
    return safe
