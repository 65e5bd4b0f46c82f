"""A board made of buttons."""

from collections.abc import Callable, Collection, Mapping

import ipywidgets as widgets

from tttlib.game.rules import EMPTY, Board, Move

OUTLOOKS = ("win", "draw", "loss")  # labels that have a colour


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
        self,
        board: Board,
        last: Move | None = None,
        won: Collection[Move] = (),
        labels: Mapping[Move, str] | None = None,
        classes: Mapping[Move, Collection[str]] | None = None,
    ) -> None:
        """`classes` gives squares further CSS classes."""
        rows, cols = len(board), len(board[0])
        self._squares = [(row, col) for row in range(rows) for col in range(cols)]
        for square in self._squares:
            row, col = square
            mark, label = board[row][col], (labels or {}).get(square, "")
            self._paint(
                square,
                # An empty square says " ". Given "", the browser would keep the old text.
                text=label or mark,
                classes=[
                    *_classes(mark, label, is_last=square == last, is_won=square in won),
                    *(classes or {}).get(square, ()),
                ],
            )
        with self.box.hold_sync():
            self.box._dom_classes = (
                "ttt-board",
                f"ttt-{self._look}",
                f"ttt-rows-{rows}",
                f"ttt-cols-{cols}",
            )
            self.box.children = [self._buttons[square] for square in self._squares]

    def _paint(self, square: Move, text: str, classes: list[str]) -> None:
        tooltip = f"row {square[0]}, column {square[1]}: {text.strip() or 'empty'}"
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


def _classes(mark: str, label: str, is_last: bool, is_won: bool) -> list[str]:
    classes = []
    if mark != EMPTY:
        classes.append(f"ttt-{mark}")
    if is_last:
        classes.append("ttt-last")
    if is_won:
        classes.append("ttt-won")
    if label:
        classes.append("ttt-label")
    if label.startswith(OUTLOOKS):
        classes.append(f"ttt-{label.split()[0]}")
    return classes
