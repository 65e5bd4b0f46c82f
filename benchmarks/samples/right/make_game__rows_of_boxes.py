"""Lays the nine buttons out as three HBox rows in a VBox."""

import ipywidgets as widgets
from tttlib import game_result, make_move, new_board


def draw_board(board, buttons):
    for i in range(9):
        buttons[i].description = board[i // 3][i % 3]


def take_turn(board, row, col, opponent):
    if game_result(board) is None and make_move(board, row, col, "X"):
        if game_result(board) is None:
            r, c = opponent(board)
            make_move(board, r, c, "O")


def make_game(opponent):
    board = new_board()
    buttons, rows = [], []
    for r in range(3):
        for c in range(3):
            def press(_, r=r, c=c):
                take_turn(board, r, c, opponent)
                draw_board(board, buttons)

            buttons.append(widgets.Button(description=" ", layout=widgets.Layout(width="60px", height="60px")))
            buttons[-1].on_click(press)
        rows.append(widgets.HBox(buttons[-3:]))
    return widgets.VBox(rows)
