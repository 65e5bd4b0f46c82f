"""Draws before it takes the turn, so the picture is always one click behind."""

import ipywidgets as widgets
from tttlib import Player, game_result, make_move, new_board


def draw_board(board, buttons):
    for i in range(9):
        buttons[i].description = board[i // 3][i % 3]


def new_grid() -> widgets.GridBox:
    buttons = []
    for _ in range(9):
        size = {"width": "80px", "height": "80px"}
        buttons.append(widgets.Button(layout=size, style={"font_size": "40px"}))
    return widgets.GridBox(buttons, layout={"grid_template_columns": "repeat(3, 84px)"})


def take_turn(board, row, col, opponent):
    if game_result(board) is None and make_move(board, row, col, "X"):
        if game_result(board) is None:
            r, c = opponent(board)
            make_move(board, r, c, "O")


def make_game(opponent: Player) -> widgets.GridBox:
    state = new_board()
    box = new_grid()
    buttons = list(box.children)

    def on_press(button):
        row, col = divmod(buttons.index(button), 3)
        draw_board(state, buttons)  # the slip
        take_turn(state, row, col, opponent)  # the slip

    for b in buttons:
        b.on_click(on_press)
    return box
