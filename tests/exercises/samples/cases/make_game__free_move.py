"""A click on X's own mark gives O a move. Three clicks on the centre, and O has won."""

from functools import partial

import ipywidgets as widgets

from tttlib import game_result, make_move, new_board


def make_game(opponent):
    board = new_board()
    buttons = [widgets.Button(description=" ") for _ in range(9)]

    def handle(row, col, clicked):
        if game_result(board) is not None or board[row][col] == "O":  # the slip
            return
        board[row][col] = "X"
        if game_result(board) is None:
            make_move(board, *opponent(board), "O")
        for number, button in enumerate(buttons):
            button.description = board[number // 3][number % 3]

    for number, button in enumerate(buttons):
        button.on_click(partial(handle, number // 3, number % 3))
    return widgets.GridBox(buttons)
