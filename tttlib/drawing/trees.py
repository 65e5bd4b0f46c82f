"""`plot_tree` draws a game tree, and `plot_visits` the tree of a Monte Carlo tree search."""

import bisect
import copy
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tttlib.ai import tree
from tttlib.drawing.markup import brief
from tttlib.drawing.sketch import Picture, Text
from tttlib.drawing.tree_sketch import WIDEST_COLUMN, Layout
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position
from tttlib.game.rules import OTHER, as_move, is_whole, require_mark

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_SQUARES_ACROSS = 96  # 32 boards of 3x3
MOST_LEVELS = 20
MOST_VISITED, DEEPEST = 15, 9  # the columns and the depth of `plot_visits`
VISITS_WIDTH = 610  # pixels. JupyterLab does not shrink an SVG to fit the page
KEYS = ("board", "mover", "visits", "children")
SearchNode = Mapping[str, Any]


def plot_tree(
    board: Position,
    *,
    player: str | None = None,
    depth: int | None = None,
    scores: str | None = "all",
    best_line: bool | None = None,
    prune: bool = False,
    order: Sequence[AnyMove] = (),
    use_depth: bool = True,
    game: Game | None = None,
) -> "Figure":
    """Draw the games that can follow from a board, at most `depth` moves deep.

    `scores` is "all", "leaves" (finished games only) or None. The best line is stressed when all
    scores show, unless `best_line` says otherwise. `prune` fades what alpha-beta would skip,
    if it tried the squares in `order` first. With `use_depth=False` the scores are +1, 0 and -1.

    For a board you can give lists of numbers, such as [[3, 12], [2, 4]], with `player` "max" or
    "min". Where matplotlib is not installed, the result is a picture like that of `show`.
    """
    if scores not in ("all", "leaves", None):
        raise ValueError(f'scores must be "all", "leaves" or None, not {scores!r}.')
    if best_line is None:
        best_line = scores == "all"
    if game is None and is_no_board(board):
        if depth is not None or order:
            raise ValueError("depth and order are for boards, and not for a tree of numbers.")
        root = tree.of_numbers(board, player, MOST_SQUARES_ACROSS // 3)
    else:
        game = game_of(game, board)
        player = game.whose_turn(board, player)
        root = grown(game, board, player, _readable_depth(game, board, player, depth), order)
        try:
            if scores or prune or best_line:
                tree.scored(game, root, use_depth)
        except TimeoutError as error:
            raise ValueError(f"{error} Draw it without scores: scores=None.") from None
    if prune:
        tree.prune(root)
    searched = [node for node in root.walk() if not node.skipped]
    sketch = Layout(root, game).sketch(
        labels={node: _score_label(node, scores) for node in searched} if scores else {},
        faded=[node for node in root.walk() if node.skipped],
        stressed=_best_line(root) if best_line else [],
        show_depth=bool(scores) and use_depth,
        show_rule=bool(scores),
    )
    try:
        from tttlib.drawing.figure import figure_of
    except ModuleNotFoundError:  # a browser may have no matplotlib
        return sketch.picture()  # type: ignore[return-value]
    return figure_of(sketch)


def is_no_board(value: object) -> bool:
    return not isinstance(value, list | tuple | str) or tree.holds_numbers(value)


def grown(
    game: Game, board: Position, player: str, depth: int, order: Sequence[AnyMove]
) -> tree.Node:
    """The tree of a user's board, which they may go on changing."""
    root = tree.grow(game, copy.deepcopy(board), player, depth, order)
    if not (game.keeps_turn or all(map(as_move, order))):
        raise ValueError(f"order must be a list of squares, such as [(1, 1)], not {order!r}.")
    return root


def _readable_depth(game: Game, board: Position, player: str, depth: int | None) -> int:
    """The depth to draw. Raises if the tree would be too wide or too deep."""
    if depth is not None and not (is_whole(depth) and depth >= 0):
        raise ValueError(f"depth must be a whole number, 0 or more, not {depth!r}.")
    cols = len(game.drawn_squares(board)[0])
    widest = max(MOST_SQUARES_ACROSS // max(cols, 3), cols)
    for fits in range(MOST_LEVELS + 1):
        root = tree.grow(game, board, player, fits)
        if fits == depth or all(node.result or node.children for node in root.walk()):
            return fits
        if tree.count_ends(game, board, player, fits + 1, widest) > widest:
            break
    raise ValueError(
        f"This tree is too large to read: the limits are {widest} boards across, and {MOST_LEVELS} "
        f"moves down. Ask for depth={fits}, start nearer the end of the game, or walk the tree "
        "with ttt.explore."
    )


def _best_line(node: tree.Node) -> list[tree.Node]:
    """The positions that follow if both sides play their best."""
    line = []
    while node.children:
        node = next(child for child in node.children if child.score == node.score)
        line.append(node)
    return line


def _score_label(node: tree.Node, scores: str) -> str:
    if scores == "all" or node.result:
        return node.bound + tree.signed(node.score)
    return "?"


def plot_visits(root: SearchNode, *, game: Game | None = None) -> Picture:
    """Draw a tree of lesson 12's nodes, with each one's visits under its board.

    All of the root's children show. Below them, a large tree keeps only its most visited nodes.
    """
    _require_node(root)
    game = game_of(game, root["board"])

    def fits(least: int) -> bool:
        return tree.lay_out(_shown_part(root, least, {}))[1] <= MOST_VISITED

    least = bisect.bisect_left(range(root["visits"] + 1), True, key=fits)
    visits: dict[tree.Node, int] = {}
    shown = _shown_part(root, least, visits)
    labels = {node: f"{count:,}" for node, count in visits.items()}
    for node in shown.walk():
        node.result = game_of(game, node.board).situation(node.board, node.player).result
    layout = Layout(shown, game, min(WIDEST_COLUMN, VISITS_WIDTH / tree.lay_out(shown)[1]))
    sketch = layout.sketch(labels, [], _busiest_line(shown, visits), False, show_rule=False)
    note = "The numbers are visits."
    if least > 1:
        note += f" Below the root's children, positions with fewer than {least} are left out."
    elif least:
        note += " Below the root's children, positions with none are left out."
    sketch.width = max(sketch.width, 7.2 * len(note))
    sketch.texts.append(Text((sketch.width / 2, sketch.height + 12), note, 9.5))
    sketch.height += 30
    counts = ", ".join(f"{child.move}: {visits[child]:,}" for child in shown.children)
    at_root = f"Visits: {visits[shown]:,} at the root."
    sketch.description = f"The game tree of {layout.name(shown)}. {at_root} {counts}".rstrip()
    return sketch.picture()


def _shown_part(
    node: SearchNode,
    least: int,
    visits: dict[tree.Node, int],
    level: int = 0,
    move: AnyMove = None,
) -> tree.Node:
    """`visits` is filled in on the way."""
    shown = tree.Node(node["board"], OTHER[node["mover"]], level, move)
    visits[shown] = node["visits"]
    if level == DEEPEST:
        return shown
    for square, child in node["children"].items():
        _require_node(child)
        if level == 0 or child["visits"] >= least:
            shown.children.append(_shown_part(child, least, visits, level + 1, square))
    return shown


def _busiest_line(node: tree.Node, visits: Mapping[tree.Node, int]) -> list[tree.Node]:
    """It ends where no child has more visits than all the others."""
    line = []
    while node.children:
        counts = [visits[child] for child in node.children]
        if counts.count(max(counts)) > 1 or not max(counts):
            break
        node = node.children[counts.index(max(counts))]
        line.append(node)
    return line


def _require_node(node: object) -> None:
    if not isinstance(node, Mapping) or not set(KEYS) <= set(node):
        raise ValueError(
            f"plot_visits needs nodes as lesson 12's new_node makes them: dictionaries with the "
            f"keys {', '.join(KEYS)}. It found {brief(node)}."
        )
    require_mark(node["mover"])
    if not is_whole(node["visits"]) or not isinstance(node["children"], Mapping):
        raise ValueError("A node's visits are a whole number, and its children a dictionary.")
