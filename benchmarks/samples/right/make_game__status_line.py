"""Keeps the game in an object, shows a status line, and disables the buttons at the end."""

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


class Game:
    def __init__(self, opponent):
        self.opponent = opponent
        self.board = new_board()
        self.grid = new_grid()
        self.status = widgets.Label("Your move")
        for button in self.grid.children:
            button.on_click(self.click)

    def click(self, button):
        index = self.grid.children.index(button)
        take_turn(self.board, index // 3, index % 3, self.opponent)
        draw_board(self.board, self.grid.children)
        result = game_result(self.board)
        if result:
            self.status.value = "A draw" if result == "draw" else result + " wins"
            for b in self.grid.children:
                b.disabled = True


def make_game(opponent):
    game = Game(opponent)
    return widgets.VBox([game.grid, game.status])
