"""Matplotlib figures: game trees and tournament results."""

import io
import math
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from tttlib.ai import tree
from tttlib.drawing.boards import COLOURS, GREY, HIGHLIGHT, INK, PAPER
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
BEST = "#1a7f37"
Point = tuple[float, float]
CIRCLE = [(math.cos(i * math.pi / 10), math.sin(i * math.pi / 10)) for i in range(21)]
STROKES = {"X": [[(-0.9, -0.9), (0.9, 0.9)], [(-0.9, 0.9), (0.9, -0.9)]], "O": [CIRCLE]}


class NotebookFigure(Figure):
    """A figure that shows itself once, sharply, and without pyplot."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=150, metadata={"Software": None})
        return image.getvalue(), {"width": round(self.get_figwidth() * 100)}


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
    first = [move for square in order if (move := as_move(square))]
    if len(first) != len(order):
        raise ValueError(f"order must be a list of (row, col) squares, not {order!r}.")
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
    best = [root]
    while (scores == "all" if best_line is None else best_line) and best[-1].children:
        best.append(next(child for child in best[-1].children if child.score == best[-1].score))
    return _draw_tree(root, scores, best)


def _draw_tree(root: tree.Node, scores: str | None, best: list[tree.Node]) -> Figure:
    columns, count = tree.lay_out(root)
    step = min(104, (WIDTH - LABEL_WIDTH) / count)
    # Levels with few boards have room for larger ones.
    levels = [[n for n in columns if n.level == level] for level in range(10)]
    sizes, tops, height = [], [], 12.0
    for nodes in filter(None, levels):
        gaps = [columns[b] - columns[a] for a, b in zip(nodes, nodes[1:], strict=False)]
        edges = [2 * min(columns[n], count - columns[n]) for n in nodes]
        sizes.append(min(66, 0.86 * step * min(gaps + edges)))
        tops.append(height)
        height += sizes[-1] + 56
    width, height = LABEL_WIDTH + count * step + 6, height - 28
    figure = NotebookFigure(figsize=(width / 100, height / 100), dpi=100, facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    # One collection for all strokes is twenty times faster than an axes for each board.
    strokes: list[tuple[list[Point], Any, float, str]] = []
    last_moves = []
    for node, column in columns.items():
        x, top, size = LABEL_WIDTH + column * step, tops[node.level], sizes[node.level]
        alpha = 0.22 if node.skipped else 1
        for points, colour, thickness in _board_strokes(node.board):
            placed = [(x + (px - 1.5) * size / 3, top + py * size / 3) for px, py in points]
            strokes.append((placed, (colour, alpha), max(0.5, thickness * size / 66), "-"))
        if node.move and not node.skipped:
            left, up = x + (node.move[1] - 1.5) * size / 3, top + node.move[0] * size / 3
            corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
            last_moves.append([(left + a * size / 3, up + b * size / 3) for a, b in corners])
        scored = scores == "all" or (scores == "leaves" and game_result(node.board))
        if scores and not node.skipped:
            label = node.bound + tree.signed(node.score) if scored else "?"
            _text(axes, x, top + size + 12, label, 11 if size > 34 else 8.5, INK, "bold")
        for child in node.children:
            start = (x, top + size + (22 if scores and not node.skipped else 2))
            edge = [start, (LABEL_WIDTH + columns[child] * step, tops[child.level] - 2)]
            style = (
                (BEST, 3.0, "-") if child in best else (GREY, 0.9, ":" if child.skipped else "-")
            )
            strokes.append((edge, *style))
    for nodes, top, size in zip(levels, tops, sizes, strict=False):
        turn, rule = tree.turn_label(nodes[0].player)
        if scores:
            _text(axes, 48, top + size / 2 + 26, f"depth {nodes[0].level}", 8.5, INK)
        if all(game_result(node.board) for node in nodes):
            _text(axes, 48, top + size / 2 + 4, "game over", 9.5, INK)
        else:
            _text(axes, 48, top + size / 2 - 8, turn, 9.5, COLOURS[nodes[0].player], "bold")
            _text(axes, 48, top + size / 2 + 9, rule, 9.5, INK)
    paths, colours, widths, styles = zip(*strokes, strict=True)
    axes.add_collection(PolyCollection(last_moves, facecolors=HIGHLIGHT))
    axes.add_collection(LineCollection(paths, colors=colours, linewidths=widths, linestyles=styles))
    return figure


def _board_strokes(board: Board) -> list[tuple[list[Point], str, float]]:
    """The lines of one board, in units of one square."""
    strokes: list[tuple[list[Point], str, float]] = []
    for at in range(4):
        strokes += [([(at, 0), (at, 3)], GREY, 0.7), ([(0, at), (3, at)], GREY, 0.7)]
    for r, row in enumerate(board):
        for c, mark in enumerate(row):
            for shape in STROKES.get(mark, []):
                points = [(c + 0.5 + 0.29 * x, r + 0.5 + 0.29 * y) for x, y in shape]
                strokes.append((points, COLOURS[mark], 2.2))
    for line in full_lines(board):
        strokes.append(([(c + 0.5, r + 0.5) for r, c in line], INK, 1.6))
    return strokes


def _text(
    axes: Axes, x: float, y: float, text: str, size: float, colour: str, weight: str = "normal"
) -> None:
    axes.text(x, y, text, size=size, color=colour, weight=weight, ha="center", va="center")


def plot_results(results: Mapping[tuple[str, str], tuple[int, int, int]]) -> Figure:
    figure = NotebookFigure(figsize=(8, 1 + 0.45 * len(results)), layout="constrained")
    axes = figure.add_subplot(xlim=(0, 100), xlabel="share of games (%)")
    rows, left = range(len(results)), [0.0] * len(results)
    parts = [("X wins", COLOURS["X"], PAPER), ("draws", "#d8dee4", INK)]
    for i, (label, colour, ink) in enumerate([*parts, ("O wins", COLOURS["O"], PAPER)]):
        shares = [100 * counts[i] / sum(counts) for counts in results.values()]
        bars = axes.barh(rows, shares, left=left, color=colour, label=label, edgecolor=PAPER)
        texts = [f"{label} {s:.0f}%" if s > 18 else f"{s:.0f}%" * (s > 5) for s in shares]
        axes.bar_label(bars, texts, label_type="center", color=ink)
        left = [a + b for a, b in zip(left, shares, strict=True)]
    axes.set_yticks(rows, [f"X: {x}   O: {o}" for x, o in results], parse_math=False)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return figure
