"""The one layout of a game tree, and its sketch."""

import itertools
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tttlib.ai import tree
from tttlib.ai.tree import Node
from tttlib.drawing.boards import COLOURS, GREY, INK
from tttlib.drawing.sketch import Point, Sketch, Stroke, Text
from tttlib.game.rules import full_lines

WIDTH, LABEL_WIDTH = 950, 96  # pixels
LARGEST_BOARD, WIDEST_COLUMN = 66, 104  # pixels
NODE, NODE_COLUMN = 40, 62  # pixels, in a tree of numbers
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
        if not root.board:
            widest_column, largest_board = min(widest_column, NODE_COLUMN), NODE
        columns, count = tree.lay_out(root, children)
        column_width, top = min(widest_column, (WIDTH - LABEL_WIDTH) / count), 12.0
        self.places: dict[Node, Place] = {}
        for nodes in self._levels:
            # Levels with few boards have room for larger ones.
            gaps = [columns[right] - columns[left] for left, right in itertools.pairwise(nodes)]
            margins = [2 * min(columns[node], count - columns[node]) for node in nodes]
            width = min(largest_board, 0.86 * column_width * min(gaps + margins))
            height = width * len(root.board) / len(root.board[0]) if root.board else 0.8 * width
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
        sketch = Sketch(self.width, self.height, self._description(labels))
        for node in filter(self.places.get, self.root.walk()):
            place = self.places[node]
            (self._draw_board if node.board else self._draw_node)(sketch, node, node in faded)
            if labels.get(node) and (node.board or node.children or node in faded):
                size = 11 if place.width > 34 and len(labels[node]) < 7 else 8.5
                sketch.texts.append(Text(place.under, node.worded(labels[node]), size, bold=True))
            start = (place.x, place.bottom + (22 if node in labels else 2))
            for child in self._children(node):
                edge = [start, (self.places[child].x, self.places[child].top - 2)]
                if child in stressed:
                    sketch.strokes.append(Stroke(edge, BEST, 3.0))
                else:
                    sketch.strokes.append(
                        Stroke(edge, GREY, 0.9, "1.3 2" if child in faded else "")
                    )
        for nodes in self._levels:
            sketch.texts += self._level_texts(nodes, show_depth, show_rule)
        return sketch

    def frame(self, sketch: Sketch, node: Node, colour: str = BEST) -> None:
        place = self.places[node]
        sketch.frame(place.middle, place.width + 3, place.height + 3, colour, 2)

    def _description(self, labels: Mapping[Node, str]) -> str:
        root = self.root
        if not root.board:
            return root.worded(
                f"A tree with {root.player} at the root and the leaves {_nested(root)}"
            )
        words = f"The game tree of {root.name}"
        if root.children:
            words += f" with {root.player} to move, and {len(root.children)} moves"
        scores = [labels.get(node) or "?" for node in root.children]
        if set(scores) - {"?"}:
            words += f". They score {', '.join(scores)}"
        return words

    def _draw_node(self, sketch: Sketch, node: Node, is_faded: bool) -> None:
        """As in textbooks: max points up, min points down, and a leaf is a box with its number."""
        place, ink = self.places[node], GREY if is_faded else INK
        if not node.children:
            sketch.frame(place.middle, place.width, place.height, ink, 0.9)
            number = node.worded(tree.signed(node.score))
            size = min(11, 1.1 * place.width / len(number))
            sketch.texts.append(Text(place.middle, number, size, ink, bold=not is_faded))
            return
        tip, base = (place.top, place.bottom)[:: 1 if node.player == "O" else -1]
        corners = [(place.x, tip), *((place.x + side * place.width / 2, base) for side in (-1, 1))]
        colour = GREY if is_faded else COLOURS[node.player]
        sketch.strokes.append(Stroke([*corners, *corners[:2]], colour, 1.8))

    def _level_texts(self, nodes: list[Node], show_depth: bool, show_rule: bool) -> list[Text]:
        x, (_, y), player = LABEL_WIDTH / 2, self.places[nodes[0]].middle, nodes[0].player
        if not self.root.board:
            words = self.root.worded(player) if any(node.children for node in nodes) else ""
            return [Text((x, y), words, 11, COLOURS[player], bold=True)]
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


def _nested(node: Node) -> str:
    return f"[{', '.join(map(_nested, node.children))}]" if node.children else f"{node.score:g}"
