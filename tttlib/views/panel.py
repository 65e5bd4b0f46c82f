"""What the widgets are made of: an outer box, a board of buttons, and small parts."""

from collections.abc import Callable, Mapping
from pathlib import Path

import anywidget
import ipywidgets as widgets

from tttlib.drawing.boards import each_square, owner_and_sign, spoken
from tttlib.game.rules import MAX_SIDE, Board, Move

FOLDER = Path(__file__).parent
OUTLOOKS = ("win", "draw", "loss")  # labels that have a colour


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


class Grid:
    """One button a square. None is ever disabled, because that would lose the keyboard focus."""

    def __init__(self, on_click: Callable[[Move], None], look: str = "marks") -> None:
        self._look = look
        self.box = widgets.GridBox()
        self._on_click = on_click
        self._buttons: dict[Move, widgets.Button] = {}
        self._squares: list[Move] = []
        # Shared, because each widget model adds to the time that a large board takes to appear.
        self._layout = widgets.Layout(width="100%", height="100%")
        self._style = widgets.ButtonStyle()

    def draw(
        self, board: Board, classes: Mapping[Move, list[str]], labels: Mapping[Move, str]
    ) -> None:
        """`classes` gives squares further CSS classes."""
        rows, cols = len(board), len(board[0])
        self._squares = [square for square, _ in each_square(board)]
        for square, text in each_square(board):
            owner, sign = owner_and_sign(text)
            label = labels.get(square, "")
            shown = looks(X=owner == "X", O=owner == "O", label=bool(label))
            shown += looks(stick=sign == "|", gap=not text, long=len(sign) > 2)
            shown += [f"ttt-{word}" for word in OUTLOOKS if label.startswith(word)]
            shown += classes[square]
            words = label if label and not text.strip() else f"{spoken(text)} {label}".strip()
            if "ttt-legal" in shown:
                words += ", can be played"
            # An empty square says " ". Given "", the browser would keep the old text.
            self._paint(square, f"{sign}\n{label}".strip() or " ", words, shown)
        with self.box.hold_sync():
            kinds = ("board", self._look, f"rows-{rows}", f"cols-{cols}")
            self.box._dom_classes = [f"ttt-{kind}" for kind in kinds]
            self.box.children = [self._buttons[square] for square in self._squares]

    def _paint(self, square: Move, text: str, words: str, classes: list[str]) -> None:
        tooltip = f"row {square[0]}, column {square[1]}: {words}"
        if square in self._buttons:
            button = self._buttons[square]
            with button.hold_sync():
                button.description, button.tooltip, button._dom_classes = text, tooltip, classes
            return
        self._buttons[square] = widgets.Button(
            description=text,
            tooltip=tooltip,
            _dom_classes=classes,
            layout=self._layout,
            style=self._style,
        )
        self._buttons[square].on_click(lambda _: self._clicked(square))

    def _clicked(self, square: Move) -> None:
        if square in self._squares:  # a click can arrive after the board has shrunk
            self._on_click(square)


def looks(**applies: bool) -> list[str]:
    """The CSS classes that apply."""
    return [f"ttt-{name}" for name, is_so in applies.items() if is_so]
