"""Puts a New game button above the grid, which starts again with a fresh board."""

import ipywidgets as widgets
from functools import partial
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
    board = new_board()
    grid = new_grid()
    again = widgets.Button(description="New game")

    def handle(row, col, clicked):
        take_turn(board, row, col, opponent)
        draw_board(board, grid.children)

    def restart(clicked):
        nonlocal board
        board = new_board()
        draw_board(board, grid.children)

    again.on_click(restart)
    for index, button in enumerate(grid.children):
        button.on_click(partial(handle, *divmod(index, 3)))
    return widgets.VBox([again, grid])
