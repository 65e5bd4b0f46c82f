"""Turns recorded calls into the steps of a story, and draws each step on the game tree."""

from dataclasses import dataclass, field
from numbers import Real

from tttlib.ai import minimax_3x3, tree
from tttlib.ai.tree import Node
from tttlib.drawing.boards import COLOURS, GREY, HIGHLIGHT, INK, draw_board, draw_card, draw_text
from tttlib.drawing.markup import brief
from tttlib.game.rules import empty_cells, game_result, is_whole
from tttlib.learner_code.recording import Record

WIDTH, LABEL_WIDTH, WHOLE_TREE_COLUMNS = 920, 92, 16
ACTIVE, WRONG = "#1a7f37", "#cf222e"


@dataclass
class Step:
    path: list[Node]  # from the first call to the current one
    sentence: str


@dataclass
class Story:
    steps: list[Step] = field(default_factory=list)
    first_wrong: int | None = None
    called_at: dict[Node, int] = field(default_factory=dict)
    returned_at: dict[Node, int] = field(default_factory=dict)
    values: dict[Node, str] = field(default_factory=dict)

    def tell(self, record: Record, above: list[Node]) -> Node:
        """Add the steps of one call, and of all the calls below it."""
        assert record.board is not None
        depth, maximizing = record.args[:2]
        node = Node(record.board, "O" if maximizing else "X", len(above))
        path = [*above, node]
        if above:
            placed = set(empty_cells(above[-1].board)) - set(empty_cells(node.board))
            node.move = placed.pop() if len(placed) == 1 else None
        tried = f"{above[-1].player} tries {node.move}" if node.move else "A call begins"
        window = f", between {record.window[0]:g} and {record.window[1]:g}" if record.window else ""
        self.called_at[node] = len(self.steps)
        self.steps.append(
            Step(
                path,
                f"{tried}: what is this worth at depth {depth}, "
                f"with {node.player} to move{window}?",
            )
        )
        node.children = [self.tell(child, path) for child in record.children]
        if not record.returned:
            return node

        self.returned_at[node] = len(self.steps)
        value = record.value
        self.values[node] = (
            tree.signed(float(value)) if isinstance(value, Real) else brief(value)[1:-1][:8]
        )
        sentence = f"{self._reason(node)}, and the call returns {brief(value)}."
        if self.first_wrong is None and (error := _error(record, node)):
            self.first_wrong = len(self.steps)
            sentence = f"{sentence[:-1]}: the first wrong return, {error}."
        self.steps.append(Step(path, sentence))
        return node

    def _reason(self, node: Node) -> str:
        result = game_result(node.board)
        if not node.children:
            endings = {None: "No move is tried here", "draw": "The game is a draw"}
            return endings.get(result, f"{result} has won")
        scores = ", ".join(self.values.get(child, "?") for child in node.children)
        reason = (
            f"{node.player} wants the {'highest' if node.player == 'O' else 'lowest'} of {scores}"
        )
        tried = [child.move for child in node.children]
        if not result and all(tried):
            skipped = [tree.child_of(node, m) for m in empty_cells(node.board) if m not in tried]
            for child in skipped:
                child.skipped = True
            node.children += skipped
            reason += f", skips {len(skipped)} more" if skipped else ""
        return reason

    def picture(self, index: int) -> str:
        path = self.steps[index].path
        root = path[0]
        columns, count = tree.lay_out(root)
        if count > WHOLE_TREE_COLUMNS:  # then only the calls in progress show their children
            columns, count = tree.lay_out(root, lambda node: node.children if node in path else [])
            shift = max(0, WHOLE_TREE_COLUMNS - count) / 2
            columns = {node: column + shift for node, column in columns.items()}
            count = max(count, WHOLE_TREE_COLUMNS)
        step = min(104, (WIDTH - LABEL_WIDTH) / count)
        levels = 1 + max(node.level for node in root.walk())
        size = min(60 if levels < 5 else 45, 0.84 * step)
        pitch = size + 44

        def place(node: Node) -> tuple[float, float]:
            return LABEL_WIDTH + columns[node] * step, 12 + node.level * pitch

        parts = []
        for node in columns:
            x, y = place(node)
            for child in filter(columns.__contains__, node.children):
                x2, y2 = place(child)
                colour, width = (ACTIVE, 3) if child in path else (GREY, 1)
                gone = child.skipped and self.returned_at[node] <= index
                seen = gone or self.called_at.get(child, len(self.steps)) <= index
                parts.append(
                    f'<path d="M{x:.0f} {y + size + 21:.0f}L{x2:.0f} {y2 - 2:.0f}" '
                    f'stroke="{colour}" stroke-width="{width}" opacity="{1 if seen else 0.2}" '
                    f'stroke-dasharray="{"3 3" if gone else "none"}"/>'
                )
                parts += [draw_text("skipped", x2, y2 + size + 11, 11)] if gone else []
            parts.append(self._node(node, index, x, y, size))
        for node in path:
            turn, rule = tree.turn_label(node.player)
            y = place(node)[1] + size / 2
            parts += [
                draw_text(turn, 42, y - 8, 13, COLOURS[node.player]),
                draw_text(rule, 42, y + 9, 13),
            ]
        return draw_card(parts, LABEL_WIDTH + count * step + 8, levels * pitch - 4, "The game tree")

    def _node(self, node: Node, index: int, x: float, y: float, size: float) -> str:
        drawn = draw_board(
            node.board, x - size / 2, y, size / 3, {node.move: HIGHLIGHT} if node.move else {}
        )
        if self.called_at.get(node, index + 1) > index:
            return f'<g opacity="0.2">{drawn}</g>'
        returned = self.returned_at.get(node, index + 1) <= index
        wrong = returned and self.returned_at[node] == self.first_wrong
        if wrong or node is self.steps[index].path[-1]:
            drawn += (
                f'<rect x="{x - size / 2 - 3:.0f}" y="{y - 3:.0f}" width="{size + 6:.0f}" rx="3" '
                f'height="{size + 6:.0f}" fill="none" stroke="{WRONG if wrong else ACTIVE}" '
                'stroke-width="3"/>'
            )
        label = self.values[node] if returned else "?"
        if wrong:
            label += " wrong"
        text = draw_text(label, x, y + size + 13, 14, WRONG if wrong else INK)
        return f'{drawn}<g font-weight="bold">{text}</g>'


def _error(record: Record, node: Node) -> str | None:
    if record.changed_board:
        return "because it leaves the board changed"
    depth, *_ = record.args
    if not is_whole(depth):
        return None
    right = minimax_3x3.score(node.board, node.player, depth)
    # Outside its window, alpha-beta only has to say on which side the score lies.
    low, high = record.window or (float("-inf"), float("inf"))
    if isinstance(record.value, Real):
        if min(max(float(record.value), low), high) == min(max(right, low), high):
            return None
    return f"where the right score is `{right}`"
