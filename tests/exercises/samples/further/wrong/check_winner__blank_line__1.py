"""Takes three blanks for the finished line and stops looking."""

def check_winner(board, player):
    f = board[0] + board[1] + board[2]
    for start, step in [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)]:
        if f[start] == f[start + step] == f[start + 2 * step]:
            return f[start] == player
    return False
