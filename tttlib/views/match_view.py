"""A Match on the screen, for `play` and `explore`."""

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as widgets

from tttlib.drawing.boards import each_square
from tttlib.drawing.markup import code_block, first_lines, panel, paragraphs
from tttlib.game.game import AnyMove, Game
from tttlib.views.match import Match
from tttlib.views.panel import Grid, button, looks

Choice = Callable[[Match], None]


class MatchView:
    """`on_choice` gets what the user wants done to the match."""

    def __init__(self, game: Game, on_choice: Callable[[Choice], None]) -> None:
        self._on_choice = on_choice
        self.grid = Grid(lambda at: on_choice(partial(Match.click, square=at)), game.look)
        self.moves = widgets.HBox(layout={"flex_flow": "row wrap"})  # those without a square
        self.notes = widgets.HTML()
        self._buttons: dict[AnyMove, widgets.Button] = {}

    def draw(self, match: Match, labels: Mapping[AnyMove, str], legend: str = "") -> None:
        now = match.now
        last = [turn.last for turn in match.latest_run]
        won = {square for line in now.face.lines for square in line}
        legal = now.clicks if match.game.keeps_turn else {}
        classes = {
            at: looks(last=at in last, won=at in won, legal=at in legal)
            for at, _ in each_square(now.face.squares)
        }
        on_squares = {at: labels[move] for move in labels if (at := now.square_of(move))}
        self.grid.draw(now.face.squares, classes, on_squares)
        self.moves.children = [self._button(move, labels.get(move)) for move in now.unreached]
        html = ""
        for note, code in match.notes.items():
            html += paragraphs(note)
            if code:
                html += code_block(first_lines(code))
        self.notes.value = paragraphs(legend) + (panel(html, "#d4a72c") if html else "")

    def _button(self, move: AnyMove, label: str | None) -> widgets.Button:
        """A move keeps its button, so that the button keeps the keyboard focus."""

        def choose(match: Match) -> None:
            if move in match.now.unreached:  # a click can arrive late
                match.move(move)

        if move not in self._buttons:
            self._buttons[move] = button("", lambda: self._on_choice(choose))
            self._buttons[move].button_style = "primary"
        text = str(move) if label is None else f"{move}: {label}"
        self._buttons[move].description = text.replace("\n", ", ")
        return self._buttons[move]
