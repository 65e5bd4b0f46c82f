"""The scoring helper negates 10 + depth, so X prefers slow wins and its scores are too low."""

from tttlib import check_winner, is_full


def leaf_score(board, depth):
    if check_winner(board, "X"):
        return -(10 + depth)  # the slip
    elif check_winner(board, "O"):
        return 10 - depth
    elif is_full(board):
        return 0


def minimax(board, depth, is_maximizing):
    best = leaf_score(board, depth)
    if best is not None:
        return best
    for i in range(3):
        for j in range(3):
            if board[i][j] == " ":
                board[i][j] = "O" if is_maximizing else "X"
                s = minimax(board, depth + 1, not is_maximizing)
                board[i][j] = " "
                if best is None or (is_maximizing and s > best) or (not is_maximizing and s < best):
                    best = s
    return best
