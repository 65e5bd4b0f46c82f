"""The one layout of a game tree, and its sketch."""

import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from tttlib.ai import tree
from tttlib.ai.tree import Node
from tttlib.drawing.boards import COLOURS, GREY, BoardPen, face_of
from tttlib.drawing.sketch import INK, Point, Sketch, Stroke, Text
from tttlib.game.game import Game
from tttlib.game.rules import size_of

WIDTH, LABEL_WIDTH = 950, 96  # pixels
LARGEST_BOARD, WIDEST_COLUMN = 66, 104  # pixels
NODE, NODE_COLUMN = 40, 62  # pixels, in a tree of numbers
BEST = "#1a7f37"
RULES = {"O": "max", "X": "min"}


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
    """A place for the root, and for each node that `children` leads to.

    A tree of numbers has no `game`.
    """

    def __init__(
        self,
        root: Node,
        game: Game | None,
        widest_column: float = WIDEST_COLUMN,
        largest_board: float = LARGEST_BOARD,
        children: Callable[[Node], Sequence[Node]] = lambda node: node.children,
    ) -> None:
        self.root, self._children = root, children
        self._levels = [[root]]
        while below := [child for node in self._levels[-1] for child in children(node)]:
            self._levels.append(below)
        if game is None:
            self._faces, shape = {}, 0.8
            widest_column, largest_board = min(widest_column, NODE_COLUMN), NODE
        else:
            shown = itertools.chain(*self._levels)
            self._faces = {node: face_of(game, node.board, bool(node.result)) for node in shown}
            rows, cols = size_of(self._faces[root].squares)
            shape, zoom = rows / cols, min(2, max(1, cols / 4))  # a wide board needs more room
            widest_column, largest_board = zoom * widest_column, zoom * largest_board
        columns, count = tree.lay_out(root, children)
        column_width, top = min(widest_column, (WIDTH - LABEL_WIDTH) / count), 12.0
        self.places: dict[Node, Place] = {}
        for nodes in self._levels:
            # Levels with few boards have room for larger ones.
            gaps = [columns[right] - columns[left] for left, right in itertools.pairwise(nodes)]
            margins = [2 * min(columns[node], count - columns[node]) for node in nodes]
            width = min(largest_board, 0.86 * column_width * min(gaps + margins))
            height = shape * width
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
            if not self._faces:
                self._draw_node(sketch, node, node in faded)
            if labels.get(node) and (self._faces or node.children or node in faded):
                size = 11 if place.width > 34 and len(labels[node]) < 7 else 8.5
                sketch.texts.append(Text(place.under, self.worded(labels[node]), size, bold=True))
            start = (place.x, place.bottom + (22 if node in labels else 2))
            for child in self._children(node):
                x, y = self.places[child].x, self.places[child].top - 2
                if turn := self._turn_words(node, child):
                    sketch.texts.append(Text((x, y - 6), turn, 8, COLOURS[child.player], bold=True))
                edge = [start, (x, y - 13 if turn else y)]
                if child in stressed:
                    sketch.strokes.append(Stroke(edge, BEST, 3.0))
                else:
                    sketch.strokes.append(
                        Stroke(edge, GREY, 0.9, "1.3 2" if child in faded else "")
                    )
        for node in self._faces:
            self._draw_board(sketch, node, node in faded)
        for nodes in self._levels:
            sketch.texts += self._level_texts(nodes, show_depth, show_rule)
        return sketch

    def name(self, node: Node) -> str:
        return self._faces[node].text if self._faces else node.name

    def worded(self, text: str) -> str:
        return text if self._faces else self.root.worded(text)

    def frame(self, sketch: Sketch, node: Node, colour: str = BEST) -> None:
        place = self.places[node]
        sketch.frame(place.middle, place.width + 3, place.height + 3, colour, 2)

    def _description(self, labels: Mapping[Node, str]) -> str:
        root = self.root
        if not self._faces:
            return root.worded(
                f"A tree with {root.player} at the root and the leaves {_nested(root)}"
            )
        words = f"The game tree of {self.name(root)}"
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
        tip, base = (place.top, place.bottom) if node.player == "O" else (place.bottom, place.top)
        half = place.width / 2
        corners = [(place.x, tip), (place.x - half, base), (place.x + half, base)]
        colour = GREY if is_faded else COLOURS[node.player]
        sketch.strokes.append(Stroke([*corners, *corners[:2]], colour, 1.8))

    def _level_texts(self, nodes: list[Node], show_depth: bool, show_rule: bool) -> list[Text]:
        x, y = LABEL_WIDTH / 2, self.places[nodes[0]].middle[1]
        player = nodes[0].player
        if not self._faces:
            words = self.root.worded(player) if any(node.children for node in nodes) else ""
            return [Text((x, y), words, 11, COLOURS[player], bold=True)]
        texts = [Text((x, y + 26), f"depth {nodes[0].level}", 8.5)] if show_depth else []
        if not (movers := _movers(nodes)):
            return [*texts, Text((x, y + 4), "game over", 9.5)]
        if len(movers) > 1:
            for up, side in zip([8, -9], RULES, strict=True):
                words = f"{side}: {RULES[side]}" if show_rule else f"{side} to move"
                texts.append(Text((x, y - up), words, 9.5, COLOURS[side], bold=True))
            return texts
        player = movers.pop()
        if show_rule:
            turn = Text((x, y - 8), f"{player} to move", 9.5, COLOURS[player], bold=True)
            return [*texts, turn, Text((x, y + 9), RULES[player], 9.5)]
        return [*texts, Text((x, y), f"{player} to move", 9.5, COLOURS[player], bold=True)]

    def _turn_words(self, parent: Node, child: Node) -> str:
        """Whose turn it is, where the label of the level does not say it all."""
        if child.result or not self._faces:
            return ""
        if child.player == parent.player:
            return f"{child.player} again"
        return child.player if len(_movers(self._levels[child.level])) > 1 else ""

    def _draw_board(self, sketch: Sketch, node: Node, is_faded: bool) -> None:
        place, face = self.places[node], self._faces[node]
        parent = next((each for each in self._faces if node in each.children), node)
        top_left, cell = (place.x - place.width / 2, place.top), place.width / len(face.squares[0])
        pen = BoardPen(sketch, top_left, cell, 0.22 if is_faded else 1)
        pen.draw(face, {} if is_faded else face.changes_from(self._faces[parent]), {})


def _movers(nodes: list[Node]) -> set[str]:
    return {node.player for node in nodes if not node.result}


def _nested(node: Node) -> str:
    return f"[{', '.join(map(_nested, node.children))}]" if node.children else f"{node.score:g}"
