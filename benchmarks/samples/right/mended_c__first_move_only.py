"""Uses the habit only for O's first move, and searches after that."""

import tttlib as ttt


def mended_c(board):
    if all("O" not in row for row in board):
        return (1, 1) if board[1][1] == " " else (2, 2)
    return ttt.best_move(board)
