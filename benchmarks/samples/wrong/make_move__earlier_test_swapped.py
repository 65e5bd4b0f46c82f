"""Helper: make_move is right, but is_valid_move reads the square with row and column exchanged."""

def is_valid_move(board, row, col):
    if min(row, col) < 0 or max(row, col) > 2:
        return False
    return board[col][row] == " "  # the slip


def make_move(board, row, col, player):
    allowed = is_valid_move(board, row, col)
    if allowed:
        board[row][col] = player
    return allowed
