"""The search tests for a full board first, so a line made with the ninth move counts as a draw."""

import tttlib as ttt


def search(board, turn):
    if ttt.is_full(board):  # the slip
        return 0  # the slip
    if ttt.check_winner(board, "X"):
        return 1
    if ttt.check_winner(board, "O"):
        return -1
    scores = []
    for r, c in ttt.empty_cells(board):
        board[r][c] = turn
        scores.append(search(board, "X" if turn == "O" else "O"))
        board[r][c] = " "
    return max(scores) if turn == "O" else min(scores)


def misere_move(board):
    best, choice = -2, None
    for r, c in ttt.empty_cells(board):
        board[r][c] = "O"
        s = search(board, "X")
        board[r][c] = " "
        if s > best:
            best, choice = s, (r, c)
    return choice
