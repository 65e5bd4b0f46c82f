"""The one layout of a game tree, and its sketch."""

import itertools
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tttlib.ai import tree
from tttlib.ai.tree import Node
from tttlib.drawing.boards import COLOURS, GREY, INK
from tttlib.drawing.sketch import Point, Sketch, Stroke, Text
from tttlib.game.notation import board_text
from tttlib.game.rules import full_lines

WIDTH, LABEL_WIDTH = 950, 96  # pixels
LARGEST_BOARD, WIDEST_COLUMN = 66, 104  # pixels
BEST = "#1a7f37"
CIRCLE = [(math.cos(i * math.pi / 10), math.sin(i * math.pi / 10)) for i in range(21)]
SHAPES = {"X": [[(-0.9, -0.9), (0.9, 0.9)], [(-0.9, 0.9), (0.9, -0.9)]], "O": [CIRCLE]}


class Place(NamedTuple):
    """Where a node's board stands, in pixels. `x` is its middle."""

    x: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> Point:
        return self.x, self.top + self.height / 2

    @property
    def under(self) -> Point:
        """The middle of the board's score."""
        return self.x, self.bottom + 12


class Layout:
    """A place for the root, and for each node that `children` leads to."""

    def __init__(
        self,
        root: Node,
        k: int,
        widest_column: float = WIDEST_COLUMN,
        largest_board: float = LARGEST_BOARD,
        children: Callable[[Node], Sequence[Node]] = lambda node: node.children,
    ) -> None:
        self.root, self._k, self._children = root, k, children
        self._levels = [[root]]
        while below := [child for node in self._levels[-1] for child in children(node)]:
            self._levels.append(below)
        columns, count = tree.lay_out(root, children)
        column_width, top = min(widest_column, (WIDTH - LABEL_WIDTH) / count), 12.0
        self.places: dict[Node, Place] = {}
        for nodes in self._levels:
            # Levels with few boards have room for larger ones.
            gaps = [columns[right] - columns[left] for left, right in itertools.pairwise(nodes)]
            margins = [2 * min(columns[node], count - columns[node]) for node in nodes]
            width = min(largest_board, 0.86 * column_width * min(gaps + margins))
            height = width * len(root.board) / len(root.board[0])
            for node in nodes:
                x = LABEL_WIDTH + columns[node] * column_width
                self.places[node] = Place(x, top, width, height)
            top += height + 56
        self.width, self.height = LABEL_WIDTH + count * column_width + 6, top - 28

    def sketch(
        self,
        labels: Mapping[Node, str],
        faded: Collection[Node],
        stressed: Collection[Node],
        show_depth: bool,
        show_rule: bool = True,
    ) -> Sketch:
        """`labels` stand under the boards. The lines down to the `stressed` nodes are thick."""
        sketch = Sketch(self.width, self.height, f"The game tree of {board_text(self.root.board)}")
        for node in filter(self.places.get, self.root.walk()):
            place = self.places[node]
            self._draw_board(sketch, node, node in faded)
            if labels.get(node):
                size = 11 if place.width > 34 and len(labels[node]) < 7 else 8.5
                sketch.texts.append(Text(place.under, labels[node], size, bold=True))
            start = (place.x, place.bottom + (22 if node in labels else 2))
            for child in self._children(node):
                edge = [start, (self.places[child].x, self.places[child].top - 2)]
                if child in stressed:
                    sketch.strokes.append(Stroke(edge, BEST, 3.0))
                else:
                    sketch.strokes.append(Stroke(edge, GREY, 0.9, dotted=child in faded))
        for nodes in self._levels:
            sketch.texts += self._level_texts(nodes, show_depth, show_rule)
        return sketch

    def frame(self, sketch: Sketch, node: Node, colour: str = BEST) -> None:
        place = self.places[node]
        sketch.frame(place.middle, place.width + 3, place.height + 3, colour, 2)

    def _level_texts(self, nodes: list[Node], show_depth: bool, show_rule: bool) -> list[Text]:
        x, (_, y), player = LABEL_WIDTH / 2, self.places[nodes[0]].middle, nodes[0].player
        texts = [Text((x, y + 26), f"depth {nodes[0].level}", 8.5)] if show_depth else []
        if all(node.result for node in nodes):
            return [*texts, Text((x, y + 4), "game over", 9.5)]
        turn = Text((x, y - 8 * show_rule), f"{player} to move", 9.5, COLOURS[player], bold=True)
        rule = Text((x, y + 9), "max" if player == "O" else "min", 9.5)
        return [*texts, turn, rule] if show_rule else [*texts, turn]

    def _draw_board(self, sketch: Sketch, node: Node, is_faded: bool) -> None:
        """The grid, the marks and the winning lines. Points are in squares from the top left."""
        place, rows, cols = self.places[node], len(node.board), len(node.board[0])
        cell = place.width / cols

        def pixels(points: list[Point]) -> list[Point]:
            return [(place.x + (x - cols / 2) * cell, place.top + y * cell) for x, y in points]

        def stroke(points: list[Point], colour: str, thickness: float) -> None:
            thickness = max(0.5, thickness * 3 * cell / LARGEST_BOARD)
            opacity = 0.22 if is_faded else 1
            sketch.strokes.append(Stroke(pixels(points), colour, thickness, opacity=opacity))

        if node.move and not is_faded:
            r, c = node.move
            sketch.highlights.append(pixels([(c, r), (c + 1, r), (c + 1, r + 1), (c, r + 1)]))
        for c in range(cols + 1):
            stroke([(c, 0), (c, rows)], GREY, 0.7)
        for r in range(rows + 1):
            stroke([(0, r), (cols, r)], GREY, 0.7)
        for r, c in itertools.product(range(rows), range(cols)):
            for shape in SHAPES.get(mark := node.board[r][c], []):
                points = [(c + 0.5 + 0.29 * x, r + 0.5 + 0.29 * y) for x, y in shape]
                stroke(points, COLOURS[mark], 2.2)
        for line in full_lines(node.board, self._k) if node.result else ():
            stroke([(c + 0.5, r + 0.5) for r, c in line], INK, 1.6)
