"""A board of buttons, and the small parts that the widgets share."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from tttlib.rules import EMPTY, Board, Move


class Grid:
    """One button a square. None is ever disabled, because that would lose the keyboard focus."""

    def __init__(self, on_click: Callable[[Move], None]) -> None:
        self.box = widgets.GridBox().add_class("ttt-board")
        self._on_click = on_click
        self._buttons: list[widgets.Button] = []
        self._shape = (0, 0)
        # Shared, because each widget model adds to the time that a large board takes to appear.
        self._looks = {"layout": widgets.Layout(width="100%", height="100%")}
        self._looks["style"] = widgets.ButtonStyle()

    def draw(
        self,
        board: Board,
        last: Move | None = None,
        won: Collection[Move] = (),
        labels: Mapping[Move, str] | None = None,
    ) -> None:
        self._resize(len(board), len(board[0]))
        for index, button in enumerate(self.box.children):
            row, col = square = divmod(index, len(board[0]))
            mark, label = board[row][col], (labels or {}).get(square, "")
            classes = [] if mark == EMPTY else [mark]
            classes += ["last"] * (square == last) + ["won"] * (square in won)
            classes += ["label", label.split()[0]] if label else []
            with button.hold_sync():
                button.description = label or mark.strip()
                button.tooltip = f"row {row}, column {col}: {button.description or 'empty'}"
                button._dom_classes = tuple(f"ttt-{name}" for name in classes)

    def _resize(self, rows: int, cols: int) -> None:
        if self._shape == (rows, cols):
            return
        self._shape = (rows, cols)
        while len(self._buttons) < rows * cols:
            self._buttons.append(widgets.Button(**self._looks))
            self._buttons[-1].on_click(partial(self._clicked, len(self._buttons) - 1))
        side = max(rows, cols)
        size, pixels = ("large", 104) if side < 5 else ("medium", 68) if side < 8 else ("small", 36)
        self.box._dom_classes = ("ttt-board", f"ttt-{size}")
        self.box.layout.grid_template_columns = f"repeat({cols}, {pixels}px)"
        self.box.layout.grid_auto_rows = f"{pixels}px"
        self.box.children = self._buttons[: rows * cols]

    def _clicked(self, index: int, _: object) -> None:
        if index < len(self.box.children):
            self._on_click(divmod(index, self._shape[1]))


def button(text: str, action: Callable[[], None]) -> widgets.Button:
    made = widgets.Button(description=text, layout={"width": "auto", "min_width": "96px"})
    made.on_click(lambda _: action())
    return made


def status_line(html: str) -> str:
    return f'<div class="ttt-status" role="status">{html}</div>'


class Panel(widgets.Box):  # type: ignore[misc]
    """The outer box of a tool, with the style sheet. Its text form is short and stable."""

    def __init__(self, name: str, *parts: Any) -> None:
        css = (files("tttlib.widgets") / "style.css").read_text(encoding="utf-8")
        sheet = widgets.HTML(f"<style>{css}</style>", layout={"display": "none"})
        super().__init__([*parts, sheet])
        self._name = name
        self.add_class("ttt")

    def __repr__(self) -> str:
        return f"<{self._name}: run this cell in JupyterLab to use it>"


def side_column(*parts: Any) -> widgets.VBox:
    return widgets.VBox(parts).add_class("ttt-side")
