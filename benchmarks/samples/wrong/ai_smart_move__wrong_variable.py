"""Returns the variable for the win, which is None, when it should block."""

from tttlib import Board, Move, ai_move, find_winning_move


def ai_smart_move(board: Board) -> Move:
    mine = find_winning_move(board, "O")
    theirs = find_winning_move(board, "X")
    if mine != None:
        move = mine
    elif theirs != None:
        move = mine  # the slip
    else:
        move = ai_move(board)
    return move
