# expected: fails: once the centre is full it returns (-1, 3), which forfeits a league game
import tttlib as ttt
GAME = ttt.CONNECT_FOUR


def urgent(board):
    for mark in "OX":
        for square in GAME.moves(board):
            if GAME.result(GAME.after(board, square, mark)) == mark:
                return square
    return None


def league_move(board, seconds=0.2):
    height = sum(row[3] != " " for row in board)
    return urgent(board) or (5 - height, 3)
