"""Turns recorded calls into the steps of a story, with a sentence and a picture for each."""

from math import inf
from typing import NamedTuple

from tttlib.ai import tree
from tttlib.ai.tree import Node
from tttlib.arena.referee import Referee
from tttlib.drawing.markup import brief
from tttlib.drawing.sketch import Text
from tttlib.drawing.tree_sketch import Layout
from tttlib.game.rules import EMPTY, OTHER, as_number, changed_square
from tttlib.learner_code.recording import Record
from tttlib.views.search_judge import WrongReturn, player_in, window_in

LONGEST_LABEL, WHOLE_TREE_COLUMNS = 8, 16
WRONG = "#cf222e"


class Step(NamedTuple):
    path: list[Node]  # from the first call to the current one
    sentence: str


class Story:
    def __init__(self, root: Record, referee: Referee, wrong: WrongReturn | None) -> None:
        self.steps: list[Step] = []
        self.first_wrong: int | None = None
        self.called_at: dict[Node, int] = {}
        self.returned_at: dict[Node, int] = {}
        self.values: dict[Node, str] = {}
        self._referee, self._wrong = referee, wrong
        self._tell(root, [])

    def picture(self, step: int) -> str:
        """The whole tree if it fits. Otherwise only the calls in progress show their children."""
        path, game = self.steps[step].path, self._referee.game
        if tree.lay_out(path[0])[1] <= WHOLE_TREE_COLUMNS:
            layout = Layout(path[0], game, largest_board=52)
        else:
            layout = Layout(
                path[0], game, 54, 45, lambda node: node.children if node in path else []
            )
        called = [node for node in layout.places if self.called_at.get(node, inf) <= step]
        labels = dict.fromkeys(called, "?")
        returned = [node for node in called if self.returned_at.get(node, inf) <= step]
        wrong = [node for node in returned if self.returned_at[node] == self.first_wrong]
        for node in returned:
            labels[node] = "" if node in wrong else self.values[node]
            labels |= {child: "skipped" for child in node.children if child.skipped}
        sketch = layout.sketch(labels, layout.places.keys() - called, path, show_depth=False)
        layout.frame(sketch, path[-1])
        for node in wrong:
            layout.frame(sketch, node, WRONG)
            words = f"{self.values[node]} wrong"
            sketch.texts.append(Text(layout.places[node].under, words, 10, WRONG, bold=True))
        return sketch.picture().svg

    def _tell(self, record: Record, above: list[Node]) -> Node:
        """Add the steps of one call, and of all the calls below it."""
        assert record.board is not None
        node = Node(record.board, player_in(record), len(above))
        node.move = changed_square(above[-1].board, node.board) if above else None
        path = [*above, node]
        node.result = self._referee.result(node.board)
        self.called_at[node] = len(self.steps)
        self.steps.append(Step(path, f"{_opening(node)}: {_question(record, node)}"))
        node.children = [self._tell(child, path) for child in record.children]
        if not record.returned:
            return node

        self.returned_at[node] = len(self.steps)
        self.values[node] = _label(record.value)
        sentence = self._reason(node)
        if skipped := self._skipped_moves(node):
            node.children += skipped
            sentence += f", skips {len(skipped)} more"
        sentence += f", and the call returns {brief(record.value)}"
        if self._wrong and self._wrong.record is record:
            self.first_wrong = len(self.steps)
            sentence += f": the first wrong return, {self._wrong.reason}"
        self.steps.append(Step(path, f"{sentence}."))
        return node

    def _reason(self, node: Node) -> str:
        result = node.result
        ending = "The game is a draw" if result == "draw" else f"{result} has won"
        if not node.children:
            return ending if result else "No move is tried here"
        scores = ", ".join(self.values.get(child, "?") for child in node.children)
        if result:
            return f"{ending}, but the search goes on and gets {scores}"
        best = "highest" if node.player == "O" else "lowest"
        return f"{node.player} wants the {best} of {scores}"

    def _skipped_moves(self, node: Node) -> list[Node]:
        if node.result or not node.children:
            return []
        legal = list(self._referee.children(node.board, node.player).values())
        tried = [child.board for child in node.children]
        if not all(board in legal for board in tried):  # then it is not clear what was left out
            return []
        left_out = [board for board in legal if board not in tried]
        return [Node(board, OTHER[node.player], node.level + 1, skipped=True) for board in left_out]


def _question(record: Record, node: Node) -> str:
    depth = f" at depth {record.arguments['depth']}" if "depth" in record.arguments else ""
    if node.result:
        question = f"what is this finished game worth{depth}?"
    else:
        question = f"what is this worth{depth}, with {node.player} to move?"
    if window := window_in(record):
        question += f" Alpha is `{window.alpha:g}` and beta is `{window.beta:g}`."
    return question


def _opening(node: Node) -> str:
    """Go by the mark on the board, which in a faulty search is not that of the side to move."""
    if node.move:
        row, col = node.move
        if node.board[row][col] != EMPTY:
            return f"{node.board[row][col]} tries {node.move}"
    return "A call begins"


def _label(value: object) -> str:
    number = as_number(value)
    if number is None:
        return brief(value).strip("`")[:LONGEST_LABEL]
    return tree.signed(round(number, 4))
