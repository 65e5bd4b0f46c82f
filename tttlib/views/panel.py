"""The outer box of a widget, and the small parts that the widgets share."""

from collections.abc import Callable
from pathlib import Path

import anywidget
import ipywidgets as widgets

from tttlib.game.rules import MAX_SIDE

FOLDER = Path(__file__).parent


class Keys(anywidget.AnyWidget):
    """Draws nothing. Its script handles the keyboard for the panel around it."""

    _esm = (FOLDER / "keys.js").read_text(encoding="utf-8")


class Panel(widgets.Box):  # type: ignore[misc]
    """The outer box of a tool, with the style sheet. Its text form is short and stable."""

    def __init__(self, name: str, *parts: widgets.Widget) -> None:
        # Hidden, so that a front end which cannot load the script shows no error about it.
        hidden = widgets.Box([widgets.HTML(_style_sheet()), Keys()], layout={"display": "none"})
        super().__init__([*parts, hidden])
        self._name = name
        self.add_class("ttt")

    def __repr__(self) -> str:
        return f"<{self._name}: run this cell in JupyterLab to use it>"


def _style_sheet() -> str:
    # A widget can be given a class, but not a CSS variable.
    sizes = "".join(
        f".ttt-rows-{n} {{ --rows: {n}; }} .ttt-cols-{n} {{ --cols: {n}; }}\n"
        for n in range(1, MAX_SIDE + 1)
    )
    return f"<style>{(FOLDER / 'style.css').read_text(encoding='utf-8')}{sizes}</style>"


def button(text: str, action: Callable[[], None]) -> widgets.Button:
    made = widgets.Button(description=text, layout={"width": "auto", "min_width": "96px"})
    made.on_click(lambda _: action())
    return made


def status_line(html: str) -> str:
    return f'<div class="ttt-status" role="status">{html}</div>'


def side_column(*parts: widgets.Widget) -> widgets.VBox:
    return widgets.VBox(parts).add_class("ttt-side")
