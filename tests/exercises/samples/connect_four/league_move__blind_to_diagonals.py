# expected: fails: it never sees a diagonal, so with O to move on ......./......./......./...OX../..OXX../.OXXO.. it misses the win at (2, 4)
import tttlib as ttt
GAME = ttt.CONNECT_FOUR


def run_length(board, square, mark, down, across):
    length = 1
    for sign in (1, -1):
        row, col = square[0] + sign * down, square[1] + sign * across
        while 0 <= row < 6 and 0 <= col < 7 and board[row][col] == mark:
            length += 1
            row, col = row + sign * down, col + sign * across
    return length


def league_move(board, seconds=0.2):
    options = GAME.moves(board)
    for mark in "OX":
        for square in options:
            if run_length(board, square, mark, 0, 1) >= 4 or run_length(board, square, mark, 1, 0) >= 4:
                return square
    return options[0]
