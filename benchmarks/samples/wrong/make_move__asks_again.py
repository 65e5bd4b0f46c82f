"""Returns the validity test after the mark is placed, so it always returns False."""

def is_valid_move(board, row, col):
    return 0 <= row <= 2 and 0 <= col <= 2 and board[row][col] == " "


def make_move(board, row, col, player):
    if is_valid_move(board, row, col):
        board[row][col] = player
    return is_valid_move(board, row, col)  # the slip
