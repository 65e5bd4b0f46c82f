"""`explore`: walk the game tree by clicks."""

import ipywidgets as widgets

from tttlib.ai.search import Search, outlook
from tttlib.ai.tree import SCORING_SECONDS, Node
from tttlib.arena.referee import Referee
from tttlib.drawing.boards import HIGHLIGHT, side_by_side
from tttlib.drawing.markup import paragraphs
from tttlib.game import rules
from tttlib.game.choice import game_of
from tttlib.game.game import BrokenRule, Game
from tttlib.game.rules import OTHER, Board, Move
from tttlib.learner_code.guard import Guard
from tttlib.views.panel import Grid, Panel, button, side_column, status_line

MOST_EMPTY = 9  # with more empty squares, a click would have to wait for the search


def explore(
    board: Board | None = None, *, player: str | None = None, game: Game | None = None
) -> widgets.Widget:
    """Return a board that shows what each move leads to. Click a square to go down the tree."""
    game = game_of(game, board)
    board = game.start() if board is None else board
    return Explorer(game, Node(rules.copy_board(board), rules.side_to_move(board, player)))


class Explorer(Panel):
    def __init__(self, game: Game, root: Node) -> None:
        self._game, self._path, self._grid = game, [root], Grid(self._go, game.look)
        self._status, self._trail = widgets.HTML(), widgets.HTML()
        back = button("Back up", lambda: self._go(keep=len(self._path) - 1))
        top = button("To the top", lambda: self._go(keep=1))
        column = side_column(self._status, widgets.HBox([back, top]), self._trail)
        super().__init__("Game tree explorer", self._grid.box, column)
        self._go()

    def _go(self, square: Move | None = None, keep: int | None = None) -> None:
        if keep is not None:
            del self._path[max(keep, 1) :]  # the root always stays
        try:
            with Guard() as guard:
                referee = Referee(self._game, guard)
                if square:
                    self._go_down(referee, square)
                headline, detail, labels = self._describe(referee, self._path[-1])
        except (BrokenRule, TimeoutError) as error:
            headline, detail, labels = "This position cannot be searched.", str(error), {}
        node, k = self._path[-1], self._game.k
        won = {square for line in rules.full_lines(node.board, k) for square in line}
        self._grid.draw(node.board, node.move, won if node.result else (), labels)
        self._status.value = status_line(headline) + paragraphs(detail)
        fills = [{step.move: HIGHLIGHT} if step.move else {} for step in self._path]
        self._trail.value = side_by_side([s.board for s in self._path], fills, k=k, cell=17).svg

    def _go_down(self, referee: Referee, square: Move) -> None:
        node = self._path[-1]
        move = None if node.result else referee.run(self._game.clicked, node.board, square)
        if move and (board := referee.children(node.board, node.player).get(move)):
            self._path.append(Node(board, OTHER[node.player], node.level + 1, move))

    def _describe(self, referee: Referee, node: Node) -> tuple[str, str, dict[Move, str]]:
        """A headline, a sentence, and a label for each move."""
        board, player = node.board, node.player
        children = referee.children(board, player)
        node.result = referee.result(board) or (None if children else "draw")
        if node.result:
            ending = "a draw" if node.result == "draw" else f"{node.result} wins"
            return f"The game is over: {ending}.", "This is a leaf of the tree.", {}
        if len(rules.empty_cells(board)) > MOST_EMPTY:
            detail = f"With {MOST_EMPTY} empty squares left, each will show where its move leads."
            return f"{player} to move.", detail, {}
        search = Search(self._game, SCORING_SECONDS)

        def games(start: Board, mover: str, depth: int) -> str:
            count = referee.run(search.count_games, start, mover, depth, seconds=SCORING_SECONDS)
            return "1 game" if count == 1 else f"{count:,.0f} games"

        values = referee.run(search.move_values, board, player, seconds=SCORING_SECONDS)
        labels = {
            move: f"{outlook(value)}\n{games(children[move], OTHER[player], 1)}"
            for move, value in values.items()
        }
        detail = (
            f"Each square shows where that move leads for {player} with best play, "
            "counting the moves of both sides, and how many games follow from it."
        )
        return f"{player} to move: {games(board, player, 0)} from here.", detail, labels
