"""`plot_tree`: a game tree as a matplotlib figure."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from tttlib.ai import tree
from tttlib.drawing.boards import COLOURS, GREY, HIGHLIGHT, INK, PAPER
from tttlib.drawing.figure import SCREEN_DPI, NotebookFigure
from tttlib.game.rules import (
    Board,
    Move,
    as_move,
    full_lines,
    game_result,
    is_whole,
    require_classic,
    side_to_move,
)

MAX_COLUMNS = 32
WIDTH, LABEL_WIDTH = 950, 96  # pixels
LARGEST_BOARD = 66  # pixels
BEST = "#1a7f37"
Point = tuple[float, float]
CIRCLE = [(math.cos(i * math.pi / 10), math.sin(i * math.pi / 10)) for i in range(21)]
SHAPES = {"X": [[(-0.9, -0.9), (0.9, 0.9)], [(-0.9, 0.9), (0.9, -0.9)]], "O": [CIRCLE]}


class Stroke(NamedTuple):
    points: list[Point]
    colour: str
    thickness: float
    dashes: str = "-"
    opacity: float = 1


class Place(NamedTuple):
    """Where a node's board stands, in pixels. `x` is its middle."""

    x: float
    top: float
    size: float

    def pixel(self, across: float, down: float) -> Point:
        """A point that is given in squares from the board's top left corner."""
        return self.x + (across - 1.5) * self.size / 3, self.top + down * self.size / 3


def plot_tree(
    board: Board,
    *,
    player: str | None = None,
    depth: int | None = None,
    scores: str | None = "all",
    best_line: bool | None = None,
    prune: bool = False,
    order: Sequence[Move] = (),
) -> Figure:
    """Draw the games that can follow from a board, at most `depth` moves deep.

    `scores` is "all", "leaves" (finished games only) or None. The best line is stressed when all
    scores show, unless `best_line` says otherwise. `prune` fades what alpha-beta would skip,
    if it tried the squares in `order` first.
    """
    require_classic(board, "plot_tree")
    player = side_to_move(board, player)
    if scores not in ("all", "leaves", None):
        raise ValueError(f'scores must be "all", "leaves" or None, not {scores!r}.')
    if depth is not None and not (is_whole(depth) and depth >= 0):
        raise ValueError(f"depth must be a whole number, 0 or more, not {depth!r}.")
    first = []
    for square in order:
        move = as_move(square)
        if move is None:
            raise ValueError(f"order must be a list of (row, col) squares, not {order!r}.")
        first.append(move)
    fits = max(
        d for d in range(10) if tree.count_ends(board, player, d, MAX_COLUMNS) <= MAX_COLUMNS
    )
    depth = 9 if depth is None else min(depth, 9)
    if depth > fits:
        raise ValueError(
            f"This tree is too large to read: it is more than {MAX_COLUMNS} boards wide. Ask for "
            f"depth={fits}, start from a board with at most four empty squares, or walk the tree "
            "with ttt.explore(board)."
        )
    root = tree.grow(board, player, depth, first)
    if prune:
        tree.prune(root)
    if best_line is None:
        best_line = scores == "all"
    return _draw_tree(root, scores, _best_line(root) if best_line else [])


def _best_line(node: tree.Node) -> list[tree.Node]:
    """The positions that follow if both sides play their best."""
    line = []
    while node.children:
        node = next(child for child in node.children if child.score == node.score)
        line.append(node)
    return line


def _draw_tree(root: tree.Node, scores: str | None, best: list[tree.Node]) -> Figure:
    places, width, height = _place_nodes(root)
    inches = (width / SCREEN_DPI, height / SCREEN_DPI)
    figure = NotebookFigure(figsize=inches, dpi=SCREEN_DPI, facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    strokes, last_moves = [], []
    for node, place in places.items():
        strokes += _board_strokes(node, place)
        if node.move and not node.skipped:
            row, col = node.move
            corners = [(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)]
            last_moves.append([place.pixel(*corner) for corner in corners])
        bottom = place.top + place.size
        start = (place.x, bottom + 2)
        if scores and not node.skipped:
            font_size = 11 if place.size > 34 else 8.5
            _text(axes, place.x, bottom + 12, _score_label(node, scores), font_size, INK, "bold")
            start = (place.x, bottom + 22)
        for child in node.children:
            edge = [start, (places[child].x, places[child].top - 2)]
            if child in best:
                strokes.append(Stroke(edge, BEST, 3.0))
            else:
                strokes.append(Stroke(edge, GREY, 0.9, ":" if child.skipped else "-"))
    for nodes in _levels(root):
        _label_level(axes, nodes, places[nodes[0]], scores)

    axes.add_collection(PolyCollection(last_moves, facecolors=HIGHLIGHT))
    # One collection for all strokes is twenty times faster than an axes for each board.
    axes.add_collection(
        LineCollection(
            [stroke.points for stroke in strokes],
            colors=[(stroke.colour, stroke.opacity) for stroke in strokes],
            linewidths=[stroke.thickness for stroke in strokes],
            linestyles=[stroke.dashes for stroke in strokes],
        )
    )
    return figure


def _levels(root: tree.Node) -> list[list[tree.Node]]:
    """The nodes of each depth, from left to right."""
    levels, nodes = [], [root]
    while nodes:
        levels.append(nodes)
        nodes = [child for node in nodes for child in node.children]
    return levels


def _place_nodes(root: tree.Node) -> tuple[dict[tree.Node, Place], float, float]:
    """Each node's place, and the width and height of the whole picture."""
    columns, count = tree.lay_out(root)
    column_width = min(104, (WIDTH - LABEL_WIDTH) / count)
    sizes, tops, top = [], [], 12.0
    for nodes in _levels(root):
        # Levels with few boards have room for larger ones.
        gaps = [columns[right] - columns[left] for left, right in itertools.pairwise(nodes)]
        margins = [2 * min(columns[node], count - columns[node]) for node in nodes]
        size = min(LARGEST_BOARD, 0.86 * column_width * min(gaps + margins))
        sizes.append(size)
        tops.append(top)
        top += size + 56
    places = {
        node: Place(LABEL_WIDTH + column * column_width, tops[node.level], sizes[node.level])
        for node, column in columns.items()
    }
    return places, LABEL_WIDTH + count * column_width + 6, top - 28


def _score_label(node: tree.Node, scores: str) -> str:
    if scores == "all" or game_result(node.board):
        return node.bound + tree.signed(node.score)
    return "?"


def _label_level(axes: Axes, nodes: list[tree.Node], place: Place, scores: str | None) -> None:
    x, y = LABEL_WIDTH / 2, place.top + place.size / 2
    player = nodes[0].player
    if scores:
        _text(axes, x, y + 26, f"depth {nodes[0].level}", 8.5, INK)
    if all(game_result(node.board) for node in nodes):
        _text(axes, x, y + 4, "game over", 9.5, INK)
    else:
        turn, rule = tree.turn_label(player)
        _text(axes, x, y - 8, turn, 9.5, COLOURS[player], "bold")
        _text(axes, x, y + 9, rule, 9.5, INK)


def _board_strokes(node: tree.Node, place: Place) -> list[Stroke]:
    """The grid, the marks and the winning lines of one board."""

    def stroke(points: list[Point], colour: str, thickness: float) -> Stroke:
        pixels = [place.pixel(*point) for point in points]
        thickness = max(0.5, thickness * place.size / LARGEST_BOARD)
        return Stroke(pixels, colour, thickness, opacity=0.22 if node.skipped else 1)

    strokes = []
    for at in range(4):
        strokes += [stroke([(at, 0), (at, 3)], GREY, 0.7), stroke([(0, at), (3, at)], GREY, 0.7)]
    for r, row in enumerate(node.board):
        for c, mark in enumerate(row):
            for shape in SHAPES.get(mark, []):
                points = [(c + 0.5 + 0.29 * x, r + 0.5 + 0.29 * y) for x, y in shape]
                strokes.append(stroke(points, COLOURS[mark], 2.2))
    for line in full_lines(node.board):
        strokes.append(stroke([(c + 0.5, r + 0.5) for r, c in line], INK, 1.6))
    return strokes


def _text(
    axes: Axes, x: float, y: float, text: str, size: float, colour: str, weight: str = "normal"
) -> None:
    axes.text(x, y, text, size=size, color=colour, weight=weight, ha="center", va="center")
