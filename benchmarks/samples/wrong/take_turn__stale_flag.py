"""Does not ask for the result again after X's move, so O replies in a finished game."""

from tttlib import game_result


def take_turn(board, row, col, opponent):
    playing = game_result(board) is None
    if playing and board[row][col] == " ":
        board[row][col] = "X"  # the slip
        if playing:
            r, c = opponent(board)
            board[r][c] = "O"
