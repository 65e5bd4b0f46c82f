"""Starts X's best score at 0, so X's turn never scores above a draw."""

from tttlib import check_winner, empty_cells, is_full


def minimax(board, depth, is_maximizing):
    if check_winner(board, "O"):
        return 10 - depth
    if check_winner(board, "X"):
        return -10 + depth
    if is_full(board):
        return 0
    if is_maximizing:
        bestScore = -1000
        for i, j in empty_cells(board):
            board[i][j] = "O"
            bestScore = max(bestScore, minimax(board, depth + 1, False))
            board[i][j] = " "
        return bestScore
    else:
        bestScore = 0  # the slip
        for i, j in empty_cells(board):
            board[i][j] = "X"
            bestScore = min(bestScore, minimax(board, depth + 1, True))
            board[i][j] = " "
        return bestScore
