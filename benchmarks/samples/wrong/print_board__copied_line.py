"""Prints the middle square of the middle row again in the bottom row."""

from tttlib import Board


def print_board(board: Board) -> None:
    print(board[0][0] + "|" + board[0][1] + "|" + board[0][2])
    print("-----")
    print(board[1][0] + "|" + board[1][1] + "|" + board[1][2])
    print("-----")
    print(board[2][0] + "|" + board[1][1] + "|" + board[2][2])  # the slip
