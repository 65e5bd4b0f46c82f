"""Boards as SVG pictures. Each brings its own background, so it reads in any theme."""

import base64
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any

from tttlib.game.choice import game_of
from tttlib.game.game import Game
from tttlib.game.notation import board_text
from tttlib.game.rules import EMPTY, Board, Move, as_move, full_lines, require_board

COLOURS = {"X": "#1a5fb4", "O": "#c64600"}
INK, GREY, PAPER, HIGHLIGHT = "#24292f", "#8c959f", "#ffffff", "#ffe9a3"
ROW_WIDTH = 780
Labels = Mapping[Move, Any]


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that Jupyter shows, with plain text for everywhere else."""

    svg: str
    text: str
    details: str = ""  # what else it shows, for a screen reader

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return image_html(self.svg.encode(), "image/svg+xml", f"{self.text} {self.details}".strip())

    def __repr__(self) -> str:
        return self.text


def image_html(content: bytes, kind: str, description: str, width: int | None = None) -> str:
    """JupyterLab gives a plain image no alternative text."""
    source, size = base64.b64encode(content).decode(), f' width="{width}"' if width else ""
    return f'<img alt="{escape(_spoken(description))}"{size} src="data:{kind};base64,{source}">'


def _spoken(text: str) -> str:
    """With each board in words, for a screen reader."""

    def in_words(board: re.Match[str]) -> str:
        rows = [", ".join(row).replace(".", "empty") for row in board[0].split("/")]
        return f"a board ({'; '.join(f'row {i}: {row}' for i, row in enumerate(rows))})"

    return re.sub(r"[XO.]{2,}(/[XO.]{2,})+", in_words, text)


@dataclass(frozen=True)
class Drawing:
    """Boards to draw side by side, as plain data. `marked` has the squares of each board."""

    boards: Sequence[Board]
    captions: Sequence[str] = ()
    marked: Sequence[Sequence[Move]] = ()
    coordinates: bool = False
    k: int | None = None

    def picture(self) -> Picture:
        marked = self.marked or [()] * len(self.boards)
        fills = [
            {_on_board(board, square): HIGHLIGHT for square in squares}
            for board, squares in zip(self.boards, marked, strict=True)
        ]
        return side_by_side(self.boards, fills, self.captions, None, self.coordinates, self.k)


def show(
    board: Board,
    *more: Board,
    coordinates: bool = True,
    marked: Iterable[Move] = (),
    numbers: Labels | Sequence[Labels] | None = None,
    heat: bool = False,
    captions: Sequence[str] | None = (),
    k: int | None = None,
    game: Game | None = None,
) -> Picture:
    """Draw one board, or several side by side. A line of k marks is struck through.

    `marked` squares are highlighted. `numbers` maps squares to a number or a short text,
    and `heat` shades the squares with larger numbers more strongly. A list of such dictionaries
    gives each board its own numbers, shaded on one scale.
    """
    boards = [board, *more]
    for each in boards:
        require_board(each)
    k = k if game is None else game_of(game, board, k=k).k
    numbers = {} if numbers is None else numbers
    if not isinstance(numbers, list | tuple):
        numbers = [numbers] * len(boards)  # type: ignore[list-item]
    if len(numbers) != len(boards) or not all(isinstance(each, Mapping) for each in numbers):
        raise ValueError(
            "numbers must be a dictionary, such as {(0, 0): 3, (1, 1): 4}, "
            "or a list with one for each board."
        )
    labels = [{_on_board(board, square): each[square] for square in each} for each in numbers]
    highlights = {_on_board(board, square): HIGHLIGHT for square in marked or ()}
    fills = [shades | highlights for shades in _heat(labels if heat else [{}] * len(boards))]
    return side_by_side(boards, fills, captions or (), labels, coordinates, k)


def _on_board(board: Board, square: Any) -> Move:
    move = as_move(square)
    if move is None or not (0 <= move[0] < len(board) and 0 <= move[1] < len(board[0])):
        raise ValueError(f"{square!r} is not a (row, col) square of this board.")
    return move


def _heat(labels: Sequence[Labels]) -> list[dict[Move, str]]:
    every = [float(value) for each in labels for value in each.values() if isinstance(value, Real)]
    low, high = min(every, default=0), max(every, default=0)
    spread = high - low or 1  # equal numbers must not divide by zero
    return [
        {
            square: f"hsl(150,50%,{95 - 38 * (float(value) - low) / spread:.0f}%)"
            for square, value in each.items()
            if isinstance(value, Real)
        }
        for each in labels
    ]


def side_by_side(
    boards: Sequence[Board],
    fills: Sequence[Mapping[Move, str]],
    captions: Sequence[str] = (),
    labels: Sequence[Labels] | None = None,
    coordinates: bool = False,
    k: int | None = None,
    cell: int | None = None,
) -> Picture:
    """Boards in rows that fit a notebook's width. `cell` is the side of a square, in pixels."""
    rows, cols = max(map(len, boards)), max(len(board[0]) for board in boards)
    if cell is None:
        largest = 56 if len(boards) < 4 else 40
        cell = max(26, min(largest, 330 // max(rows, cols)))
    margin = 26 if coordinates else 12
    width = margin + cols * cell + 12
    height = margin + rows * cell + (32 if captions else 12)
    most_across = max(1, ROW_WIDTH // width)
    down = math.ceil(len(boards) / most_across)
    across = math.ceil(len(boards) / down)  # eight boards stand as 4 and 4, not as 5 and 3
    parts = []
    for i, board in enumerate(boards):
        row, col = divmod(i, across)
        x, y = col * width + margin, row * height + margin
        parts.append(draw_board(board, x, y, cell, fills[i], k))
        parts += _draw_labels(board, x, y, cell, labels[i] if labels else {})
        if coordinates:
            parts += [draw_text(r, x - 12, y + (r + 0.5) * cell, 12) for r in range(len(board))]
            parts += [draw_text(c, x + (c + 0.5) * cell, y - 12, 12) for c in range(len(board[0]))]
        if i < len(captions):
            parts.append(draw_text(captions[i], x + cols * cell / 2, y + rows * cell + 16, 13))
    text = "   ".join(map(board_text, boards))
    details = [str(each) for each in captions if each]
    details += [f"{at} shows {value}" for each in labels or () for at, value in each.items()]
    details += [f"{at} is marked" for each in fills for at in each if each[at] == HIGHLIGHT]
    return Picture(draw_card(parts, across * width, down * height, text), text, "; ".join(details))


def _draw_labels(board: Board, x: float, y: float, cell: float, labels: Labels) -> list[str]:
    """A label fills an empty square, and stands small in the corner of a taken one."""
    parts = []
    for (r, c), value in labels.items():
        label = f"{value:.3g}" if isinstance(value, float) else str(value)
        if r < len(board) and c < len(board[0]) and board[r][c] != EMPTY:
            parts.append(draw_text(label, x + (c + 0.86) * cell, y + (r + 0.14) * cell, 11))
        else:
            size = min(cell * 0.36, cell * 1.55 / max(len(label), 1))
            parts.append(draw_text(label, x + (c + 0.5) * cell, y + (r + 0.5) * cell, size))
    return parts


def draw_card(parts: Iterable[str], width: float, height: float, description: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" role="img" '
        f'aria-label="{escape(_spoken(description))}" '
        'style="max-width:100%;height:auto" font-family="sans-serif" text-anchor="middle">'
        f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def draw_text(text: object, x: float, y: float, size: float, colour: str = INK) -> str:
    return (
        f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}" font-size="{size:.0f}" fill="{colour}">'
        f"{escape(str(text))}</text>"
    )


def draw_board(
    board: Board, x: float, y: float, cell: float, fills: Mapping[Move, str], k: int | None = None
) -> str:
    """One board with its top left corner at (x, y). Inside, a square is 10 units wide."""
    width, height = 10 * len(board[0]), 10 * len(board)
    parts = [f'<rect width="{width}" height="{height}" fill="{PAPER}"/>']
    for (r, c), fill in fills.items():
        parts.append(f'<rect x="{10 * c}" y="{10 * r}" width="10" height="10" fill="{fill}"/>')
    grid = [f"M{at} 0V{height}" for at in range(0, width + 1, 10)]
    grid += [f"M0 {at}H{width}" for at in range(0, height + 1, 10)]
    parts.append(f'<path d="{"".join(grid)}" stroke="{GREY}" stroke-width="{10 / cell:.2f}"/>')
    shapes = {"X": "m-2.4-2.4l4.8 4.8m0-4.8l-4.8 4.8", "O": "m-2.7 0a2.7 2.7 0 1 1 0 .01z"}
    for player, shape in shapes.items():
        squares = [(r, c) for r, row in enumerate(board) for c, m in enumerate(row) if m == player]
        path = "".join(f"M{10 * c + 5} {10 * r + 5}{shape}" for r, c in squares)
        parts.append(f'<path d="{path}" stroke="{COLOURS[player]}" stroke-width="1.15"/>')
    for line in full_lines(board, k):
        ends = "L".join(f"{10 * c + 5} {10 * r + 5}" for r, c in (line[0], line[-1]))
        parts.append(f'<path d="M{ends}" stroke="{INK}" stroke-width=".7"/>')
    return (
        f'<g transform="translate({x:.1f} {y:.1f}) scale({cell / 10:.2f})" fill="none" '
        f'stroke-linecap="round">{"".join(parts)}</g>'
    )
