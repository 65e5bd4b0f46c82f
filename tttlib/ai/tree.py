"""Game trees, and where each node goes in a picture of one."""

import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from numbers import Real
from typing import Any, NamedTuple

from tttlib.ai.search import Search, sign
from tttlib.game.game import AnyMove, Game
from tttlib.game.notation import board_text
from tttlib.game.rules import OTHER, Board, Move, as_move

SCORING_SECONDS = 10
DEEPEST_NUMBERS = 6
EXAM_WORDS = {"O": "MAX", "X": "MIN", "board": "node", "boards": "nodes", "+": ""}
BEST: dict[str, Callable[..., float]] = {"O": max, "X": min}
SIDES = {"max": "O", "min": "X", "o": "O", "x": "X"}


@dataclass(eq=False)
class Node:
    board: Board  # empty in a tree of numbers
    player: str  # the side to move
    level: int = 0
    move: Move | None = None  # the move that led here
    result: str | None = None
    children: list["Node"] = field(default_factory=list)
    score: float = 0
    bound: str = ""  # "≤" or "≥" if pruning left the exact score unknown
    skipped: bool = False
    path: str = ""  # in a tree of numbers, such as "2.1" for the second child's first

    @property
    def name(self) -> str:
        if self.board:
            return board_text(self.board)
        return f"node {self.path}" if self.path else "the root"

    def worded(self, text: str) -> str:
        """What is said of boards, in the words of an exam if this is a tree of numbers."""
        if self.board:
            return text
        return re.sub(r"\b(O|X|boards?)\b|\+(?=\d)", lambda word: EXAM_WORDS[word[0]], text)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Window(NamedTuple):
    """The scores that can still matter to alpha-beta."""

    alpha: float = -inf
    beta: float = inf

    @property
    def is_closed(self) -> bool:
        return not self.alpha < self.beta

    def after(self, player: str, score: float) -> "Window":
        """The window once a move of this player has got its score."""
        if player == "O":
            return Window(max(self.alpha, score), self.beta)
        return Window(self.alpha, min(self.beta, score))


WIDEST = Window()


def grow(game: Game, board: Board, player: str, depth: int, order: Sequence[Move] = ()) -> Node:
    """The tree, `depth` moves deep. The squares in `order` are tried first."""
    first = _as_moves(order)
    root = Node(board, player)
    for node in root.walk():
        node.result, moves = game.situation(node.board, node.player)
        if node.level < depth:
            legal_first = [move for move in first if move in moves]
            for move in dict.fromkeys(legal_first + moves):
                child, next_player = game.take_move(node.board, move, node.player)
                node.children.append(Node(child, next_player, node.level + 1, move))
    return root


def scored(game: Game, root: Node, use_depth: bool = True) -> Node:
    """Give each node its minimax score. Without `use_depth`, every win is +1 or -1."""
    search = Search(game, SCORING_SECONDS)
    for node in root.walk():
        score = search.score(node.board, node.player, node.level)
        node.score = score if use_depth else sign(score)
    return root


def holds_numbers(value: Any) -> bool:
    """True for nested lists that are no board, because their first item is no text."""
    for _ in range(DEEPEST_NUMBERS + 2):
        if not isinstance(value, list | tuple) or not value:
            break
        value = value[0]
    return not isinstance(value, str) and value != []


def of_numbers(branches: Any, player: str | None, most_leaves: int) -> Node:
    """The scored tree of nested lists, whose numbers are its leaves."""
    if (side := SIDES.get(str(player or "max").lower())) is None:
        raise ValueError(f'player must be "max" or "min", not {player!r}.')
    if not isinstance(branches, list | tuple):
        raise ValueError("Give a board, or lists of numbers such as [[3, 12], [2, 4]].")
    root, leaves = Node([], side), []

    def fill(node: Node, held: Any) -> None:
        is_number = isinstance(held, Real) and not isinstance(held, bool)
        if is_number and abs(held) < 10**4:
            node.score, node.result = round(float(held), 6), "leaf"  # as many as can be typed
            leaves.append(node)
        elif not isinstance(held, list | tuple) or not held:
            raise ValueError(
                f"In this tree, {node.name} is {reprlib.repr(held)}. Each has to be a list with "
                "something in it, or a number of up to four digits."
            )
        if len(leaves) > most_leaves or node.level > DEEPEST_NUMBERS:
            raise ValueError(
                f"This tree is too large: the limits are {most_leaves} leaves, "
                f"and {DEEPEST_NUMBERS} levels below the root."
            )
        if node.result:
            return
        for number, below in enumerate(held, 1):
            path = f"{node.path}.{number}".lstrip(".")
            node.children.append(Node([], OTHER[node.player], node.level + 1, path=path))
            fill(node.children[-1], below)
        node.score = BEST[node.player](child.score for child in node.children)

    fill(root, branches)
    return root


def _as_moves(order: Sequence[AnyMove]) -> list[AnyMove]:
    if not isinstance(order, Iterable) or isinstance(order, str):
        raise ValueError(f"order must be a list of moves, such as [(1, 1)], not {order!r}.")
    return [as_move(move) or move for move in order]


def count_ends(game: Game, board: Board, player: str, depth: int, limit: int) -> int:
    """How many branches a tree of this depth ends in. Counting stops soon after `limit`."""
    if depth == 0:
        return 1
    total = 0
    for move in game.situation(board, player).moves:
        if total <= limit:
            total += count_ends(game, *game.take_move(board, move, player), depth - 1, limit)
    return total or 1


def prune(node: Node, window: Window = WIDEST) -> float:
    """Run alpha-beta over the tree, marking what it skips and which scores are only bounds."""
    narrowed, scores = window, []
    for child in node.children:
        if narrowed.is_closed:
            for unseen in child.walk():
                unseen.skipped = True
        else:
            scores.append(prune(child, narrowed))
            narrowed = narrowed.after(node.player, scores[-1])
    node.score = BEST[node.player](scores, default=node.score)
    if any(each.skipped for each in node.walk()):
        if node.score <= window.alpha:
            node.bound = "≤"
        elif node.score >= window.beta:
            node.bound = "≥"
    return node.score


def lay_out(
    root: Node, children: Callable[[Node], Sequence[Node]] = lambda node: node.children
) -> tuple[dict[Node, float], int]:
    """Each node's column, and the number of columns: one for each end of a branch."""
    columns: dict[Node, float] = {}
    used = 0

    def place(node: Node) -> float:
        nonlocal used
        below = [place(child) for child in children(node)]
        if below:
            columns[node] = (below[0] + below[-1]) / 2
        else:
            columns[node] = used + 0.5
            used += 1
        return columns[node]

    place(root)
    return columns, used


def signed(score: float) -> str:
    return f"{score:+.13g}".replace("-", "−").replace("inf", "∞") if score else "0"
