"""A Match on the screen, for `play` and `explore`."""

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as widgets

from tttlib.drawing.markup import code_block, first_lines, panel, paragraphs
from tttlib.game.game import AnyMove, Game
from tttlib.views.match import Match
from tttlib.views.panel import Grid, button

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
        classes = {square: ["ttt-legal"] for square in now.clicks if match.game.keeps_turn}
        for turn in match.latest_run[1:]:
            if turn.last:
                classes.setdefault(turn.last, []).append("ttt-last")
        won = {square for line in now.face.lines for square in line}
        on_squares = {now.square_of(m) or m: labels[m] for m in labels if m not in now.unreached}
        self.grid.draw(now.face.squares, now.last, won, on_squares, classes)
        self.moves.children = [self._button(move, labels.get(move)) for move in now.unreached]
        html = ""
        for note in match.notes:
            html += paragraphs(note.text)
            if note.code:
                html += code_block(first_lines(note.code))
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
