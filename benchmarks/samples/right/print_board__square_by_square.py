"""Prints one square at a time, with dashes between the rows."""

def print_board(board):
    for n in range(9):
        print(board[n // 3][n % 3], end="|" if n % 3 < 2 else "\n")
        if n in (2, 5):
            print(5 * "-")
