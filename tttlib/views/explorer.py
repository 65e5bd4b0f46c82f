"""`explore`: walk the game tree by clicks."""

import ipywidgets as widgets

from tttlib.ai import minimax_3x3, tree
from tttlib.drawing.boards import HIGHLIGHT, side_by_side
from tttlib.drawing.markup import paragraphs
from tttlib.game import rules
from tttlib.game.rules import Board, Move
from tttlib.views.grid import Grid
from tttlib.views.panel import Panel, button, side_column, status_line


def explore(board: Board | None = None, *, player: str | None = None) -> widgets.Widget:
    """Return a board that shows what each move leads to. Click a square to go down the tree."""
    board = rules.new_board() if board is None else board
    rules.require_classic(board, "explore")
    path = [tree.Node(rules.copy_board(board), rules.side_to_move(board, player))]
    status, trail = widgets.HTML(), widgets.HTML()

    def go_down(square: Move) -> None:
        if not rules.game_result(path[-1].board) and rules.is_valid_move(path[-1].board, *square):
            path.append(tree.child_of(path[-1], square))
            draw()

    def go_up(keep: int) -> None:
        del path[max(keep, 1) :]  # the root always stays
        draw()

    def draw() -> None:
        node, labels = path[-1], {}
        result = rules.game_result(node.board)
        if result:
            headline = "The game is over: " + ("a draw." if result == "draw" else f"{result} wins.")
            detail = "This is a leaf of the tree."
        else:
            for move, value in minimax_3x3.move_values(node.board, node.player).items():
                labels[move] = f"{minimax_3x3.outlook(value)}\n{_games(tree.child_of(node, move))}"
            headline = f"{node.player} to move: {_games(node)} from here."
            detail = (
                f"Each square shows where that move leads for {node.player} with best play, "
                "counting the moves of both sides, and how many games follow from it."
            )
        won = {square for line in rules.full_lines(node.board) for square in line}
        grid.draw(node.board, node.move, won, labels)
        status.value = status_line(headline) + paragraphs(detail)
        fills = [{step.move: HIGHLIGHT} if step.move else {} for step in path]
        trail.value = side_by_side([step.board for step in path], fills, cell=17).svg

    grid = Grid(go_down)
    back = button("Back up", lambda: go_up(len(path) - 1))
    top = button("To the top", lambda: go_up(1))
    column = side_column(status, widgets.HBox([back, top]), trail)
    draw()
    return Panel("Game tree explorer", grid.box, column)


def _games(node: tree.Node) -> str:
    count = minimax_3x3.count_games(node.board, node.player)
    return "1 game" if count == 1 else f"{count:,} games"
