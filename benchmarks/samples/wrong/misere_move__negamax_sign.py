"""Negamax with the minus sign left out where the move is chosen, so it picks the best move for X."""

import copy
import tttlib as ttt
from tttlib import Board, Move


def played(board, move, mark):
    new = copy.deepcopy(board)
    new[move[0]][move[1]] = mark
    return new


def negamax(board, me, you):
    if ttt.check_winner(board, you):
        return 1
    moves = ttt.empty_cells(board)
    if not moves:
        return 0
    best = -1
    for m in moves:
        best = max(best, -negamax(played(board, m, me), you, me))
        if best == 1:
            break
    return best


def misere_move(board: Board) -> Move:
    return max(ttt.empty_cells(board), key=lambda m: negamax(played(board, m, "O"), "X", "O"))  # the slip
