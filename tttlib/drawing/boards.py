"""Boards as SVG pictures. Each brings its own background, so it reads in any theme."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from tttlib.drawing.sketch import INK, PAPER, PIXELS_PER_POINT, Picture, Point, Sketch, Stroke, Text
from tttlib.game.choice import game_of
from tttlib.game.game import BrokenRule, Game, Position
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, Move, as_move, is_board, require_board

COLOURS = {"X": "#1a5fb4", "O": "#c64600"}
GREY, HIGHLIGHT, WOOD = "#8c959f", "#ffe9a3", "#9a6428"
TRAYS = {"stones": "#3f9d63", "sticks": "#eceef1", "pits": "#f8f1e6"}
STONES = {"X": INK, "O": PAPER}
CIRCLE = [(math.cos(i * math.pi / 10), math.sin(i * math.pi / 10)) for i in range(22)]
SHAPES: dict[str, list[list[Point]]] = {
    "X": [[(-0.9, -0.9), (0.9, 0.9)], [(-0.9, 0.9), (0.9, -0.9)]],
    "O": [CIRCLE],
    "|": [[(0, -1.3), (0, 1.3)]],
}
SQUARE = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
ROW_WIDTH = 780
Labels = Mapping[Move, object]


class Face(NamedTuple):
    """What there is to see of a position."""

    squares: Board
    lines: Sequence[Sequence[Move]]  # those that have ended the game
    look: str

    @property
    def text(self) -> str:
        if is_board(self.squares):
            return board_text(self.squares)
        return " / ".join(", ".join(map(spoken, filter(None, row))) for row in self.squares)

    def changes_from(self, earlier: "Face") -> dict[Move, str]:
        """A highlight for each square that was different before."""
        before = dict(each_square(earlier.squares))
        return {at: HIGHLIGHT for at, text in each_square(self.squares) if before.get(at) != text}


def face_of(game: Game, board: Position, is_over: bool) -> Face:
    given = game.by_rule("winning_lines", board) if is_over else []
    try:
        lines = [[(int(row), int(col)) for row, col in line] for line in given]
    except (TypeError, ValueError):
        raise BrokenRule("The game's `winning_lines` has to give lists of (row, col).") from None
    return Face(game.drawn_squares(board), lines, game.look)


def each_square(squares: Board) -> list[tuple[Move, str]]:
    return [((r, c), text) for r, row in enumerate(squares) for c, text in enumerate(row)]


def owner_and_sign(text: str) -> tuple[str, str]:
    """Of "X's pit: 4", these are "X" and "4"."""
    owner = re.match(r"[XO]\b", text)
    return owner[0] if owner else "", text.rpartition(": ")[2]


def spoken(text: str) -> str:
    return {"|": "stick", "": "empty"}.get(text.strip(), text)


@dataclass(frozen=True)
class Drawing:
    """Boards to draw side by side, as plain data. `marked` has the squares of each board."""

    boards: Sequence[Position]
    captions: Sequence[str] = ()
    marked: Sequence[Sequence[Move]] = ()
    coordinates: bool = False
    k: int | None = None
    game: Game | None = None

    def picture(self) -> Picture:
        faces = _faces(self.boards, self.k, self.game)
        fills = [
            {_on_board(face, square): HIGHLIGHT for square in squares}
            for face, squares in zip(faces, self.marked or [()] * len(faces), strict=True)
        ]
        return side_by_side(faces, fills, self.captions, None, self.coordinates)


def show(
    board: Position,
    *more: Position,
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
    faces = _faces([board, *more], k, game)
    numbers = {} if numbers is None else numbers
    if not isinstance(numbers, list | tuple):
        numbers = [numbers] * len(faces)  # type: ignore[list-item]
    if len(numbers) != len(faces) or not all(isinstance(each, Mapping) for each in numbers):
        raise ValueError(
            "numbers must be a dictionary, such as {(0, 0): 3, (1, 1): 4}, "
            "or a list with one for each board."
        )
    labels = [{_on_board(faces[0], square): each[square] for square in each} for each in numbers]
    highlights = {_on_board(faces[0], square): HIGHLIGHT for square in marked or ()}
    fills = [shades | highlights for shades in _heat(labels)] if heat else [highlights] * len(faces)
    return side_by_side(faces, fills, captions or (), labels, coordinates)


def _faces(boards: Sequence[Position], k: int | None, game: Game | None) -> list[Face]:
    faces = []
    for board in boards:
        if game is None:
            require_board(board)
        its_game = game_of(game, board, k=k)
        faces.append(face_of(its_game, board, bool(its_game.by_rule("result", board))))
    return faces


def _on_board(face: Face, square: object) -> Move:
    move = as_move(square)
    if move is None or move not in dict(each_square(face.squares)):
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
    faces: Sequence[Face],
    fills: Sequence[Mapping[Move, str]],
    captions: Sequence[str] = (),
    labels: Sequence[Labels] | None = None,
    coordinates: bool = False,
    cell: int | None = None,
) -> Picture:
    """Boards in rows that fit a notebook's width. `cell` is the side of a square, in pixels."""
    rows = max(len(face.squares) for face in faces)
    cols = max(len(face.squares[0]) for face in faces)
    if cell is None:
        largest = 56 if len(faces) < 4 else 40
        cell = max(26, min(largest, 330 // max(rows, cols)))
    margin = 26 if coordinates else 12
    width = margin + cols * cell + 12
    height = margin + rows * cell + (32 if captions else 12)
    most_across = max(1, ROW_WIDTH // width)
    down = math.ceil(len(faces) / most_across)
    across = math.ceil(len(faces) / down)  # eight boards stand as 4 and 4, not as 5 and 3
    text = "   ".join(face.text for face in faces)
    sketch = Sketch(across * width, down * height, text, line_ends="round")
    for i, face in enumerate(faces):
        row, col = divmod(i, across)
        x, y = col * width + margin, row * height + margin
        pen = BoardPen(sketch, (x, y), cell)
        pen.draw(face, fills[i], labels[i] if labels else {})
        if coordinates:
            for r in range(len(face.squares)):
                pen.write(str(r), (x - 12, y + (r + 0.5) * cell), 12)
            for c in range(len(face.squares[0])):
                pen.write(str(c), (x + (c + 0.5) * cell, y - 12), 12)
        if i < len(captions):
            pen.write(str(captions[i]), (x + cols * cell / 2, y + rows * cell + 16), 13)
    details = [str(each) for each in captions if each]
    details += [f"{at} shows {value}" for each in labels or () for at, value in each.items()]
    details += [f"{at} is marked" for each in fills for at in each if each[at] == HIGHLIGHT]
    return sketch.picture("; ".join(details))


@dataclass
class BoardPen:
    """Draws one board into a sketch. Sizes are in pixels."""

    sketch: Sketch
    top_left: Point
    cell: float
    opacity: float = 1

    def draw(self, face: Face, fills: Mapping[Move, str], labels: Labels) -> None:
        rows, cols = len(face.squares), len(face.squares[0])
        if face.look in TRAYS:
            corners = [(0, 0), (0, cols), (rows, cols), (rows, 0)]
            self._fill([self._at(row, col) for row, col in corners], TRAYS[face.look])
        for square, colour in fills.items():
            self._fill(self._around(square, SQUARE, 0.5), colour)
        if face.look not in ("sticks", "pits"):
            for c in range(cols + 1):
                self._stroke([self._at(0, c), self._at(rows, c)], GREY, 1)
            for r in range(rows + 1):
                self._stroke([self._at(r, 0), self._at(r, cols)], GREY, 1)
        for square, text in each_square(face.squares):
            self._draw_square(square, text.strip(), face.look)
            if square in labels:
                self._draw_label(square, labels[square], is_taken=bool(text.strip()))
        for line in face.lines:
            self._stroke([self._at(r + 0.5, c + 0.5) for r, c in line], INK, 0.07 * self.cell)

    def _draw_square(self, square: Move, text: str, look: str) -> None:
        owner, sign = owner_and_sign(text)
        if look == "stones" and sign in STONES:
            self._fill(self._around(square, CIRCLE, 0.4), STONES[sign])
            self._stroke(self._around(square, CIRCLE, 0.4), INK, 0.03 * self.cell)
        elif sign in SHAPES:
            for shape in SHAPES[sign]:
                colour = COLOURS.get(owner, WOOD)
                self._stroke(self._around(square, shape, 0.28), colour, 0.125 * self.cell)
        elif sign:
            colour = COLOURS.get(owner, INK) if self.opacity == 1 else GREY
            size = self.cell * min(0.6, 1.3 / len(sign))
            self.write(sign, self._at(square[0] + 0.5, square[1] + 0.5), size, colour)
            if look == "pits":
                self._stroke(self._around(square, CIRCLE, 0.46), colour, 0.04 * self.cell)

    def _draw_label(self, square: Move, value: object, is_taken: bool) -> None:
        """A label fills an empty square, and stands small in the corner of a taken one."""
        row, col = square
        label = f"{value:.3g}" if isinstance(value, float) else str(value)
        if is_taken:
            self.write(label, self._at(row + 0.14, col + 0.86), 11)
        else:
            size = self.cell * min(0.36, 1.55 / max(len(label), 1))
            self.write(label, self._at(row + 0.5, col + 0.5), size)

    def write(self, words: str, place: Point, size: float, colour: str = INK) -> None:
        self.sketch.texts.append(Text(place, words, size / PIXELS_PER_POINT, colour))

    def _at(self, row: float, col: float) -> Point:
        return self.top_left[0] + col * self.cell, self.top_left[1] + row * self.cell

    def _around(self, square: Move, shape: Sequence[Point], size: float) -> list[Point]:
        return [self._at(square[0] + 0.5 + size * y, square[1] + 0.5 + size * x) for x, y in shape]

    def _fill(self, points: list[Point], colour: str) -> None:
        self.sketch.fills.append((points, colour if self.opacity == 1 else f"{colour}38"))

    def _stroke(self, points: list[Point], colour: str, width: float) -> None:
        thickness = max(0.5, width / PIXELS_PER_POINT)
        self.sketch.strokes.append(Stroke(points, colour, thickness, opacity=self.opacity))
