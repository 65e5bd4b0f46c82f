"""The lambdas share the loop variables, so every button plays the bottom right square."""

import ipywidgets as widgets
from tttlib import game_result, make_move, new_board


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


def make_game(opponent):
    grid = new_grid()
    board = new_board()

    def clicked(r, c):
        take_turn(board, r, c, opponent)
        draw_board(board, grid.children)

    for i, button in enumerate(grid.children):
        button.on_click(lambda b: clicked(i // 3, i % 3))  # the slip
    return grid
