"""`explore`: walk the game tree by clicks."""

import copy
from math import inf

import ipywidgets as widgets

from tttlib.ai.search import Search, outlook
from tttlib.ai.tree import SCORING_SECONDS
from tttlib.arena.referee import Referee
from tttlib.drawing.boards import Face, side_by_side
from tttlib.drawing.markup import paragraphs
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position
from tttlib.game.rules import empty_cells
from tttlib.views.match import SEARCH_SECONDS, Match
from tttlib.views.match_view import Choice, MatchView
from tttlib.views.panel import Panel, button, side_column, status_line

MOST_EMPTY = 9  # with more empty squares, a click would have to wait for the search


def explore(
    board: Position = None, *, player: str | None = None, game: Game | None = None
) -> widgets.Widget:
    """Return a board that shows what each move leads to. Click a square to go down the tree."""
    game = game_of(game, board)
    board = game.start() if board is None else copy.deepcopy(board)
    return Explorer(Match(game, board, game.whose_turn(board, player)))


class Explorer(Panel):
    def __init__(self, match: Match) -> None:
        self._match, self._view = match, MatchView(match.game, self._go)
        self._status, self._trail = widgets.HTML(), widgets.HTML()
        back = button("Back up", lambda: self._go(Match.undo))
        top = button("To the top", lambda: self._go(Match.restart))
        buttons = widgets.HBox([back, top])
        column = side_column(self._status, self._view.moves, self._view.notes, buttons, self._trail)
        super().__init__("Game tree explorer", self._view.grid.box, column)
        self._go(Match.restart)

    def _go(self, choice: Choice) -> None:
        match = self._match
        match.notes.clear()
        choice(match)
        described = match.with_referee(self._describe)
        headline, detail, labels = described or (f"{match.now.player} to move.", "", {})
        self._view.draw(match, labels)
        self._status.value = status_line(headline) + paragraphs(
            match.remark, match.now.caption, detail
        )
        faces = [turn.face for turn in match.turns]
        fills = list(map(Face.changes_from, faces, [faces[0], *faces]))
        self._trail.value = side_by_side(faces, fills, cell=17).svg

    def _describe(self, referee: Referee) -> tuple[str, str, dict[AnyMove, str]]:
        """A headline, a sentence, and a label for each move."""
        game, (board, player, result, *_) = self._match.game, self._match.now
        if result:
            ending = "a draw" if result == "draw" else f"{result} wins"
            return f"The game is over: {ending}.", "This is a leaf of the tree.", {}
        if not game.keeps_turn and len(empty_cells(board)) > MOST_EMPTY:
            detail = f"With {MOST_EMPTY} empty squares left, each will show where its move leads."
            return f"{player} to move.", detail, {}
        search = Search(game, SEARCH_SECONDS if game.keeps_turn else SCORING_SECONDS)

        def games(start: Position, mover: str) -> str:
            count = search.count_games(start, mover)
            return {1: "1 game", inf: "countless games"}.get(count, f"{count:,.0f} games")

        def label_moves() -> dict[AnyMove, str]:
            return {
                move: f"{outlook(value)}\n{games(*game.take_move(board, move, player))}"
                for move, value in search.move_values(board, player).items()
            }

        labels = referee.run(label_moves, seconds=SCORING_SECONDS)
        detail = (
            f"Each square shows where that move leads for {player} with best play, "
            "counting the moves of both sides, and how many games follow from it."
        )
        return f"{player} to move: {referee.run(games, board, player)} from here.", detail, labels
