"""`play`: the clickable game."""

import copy
import time
from html import escape

import ipywidgets as widgets

from tttlib.ai.players import LEVELS
from tttlib.arena.record import Record
from tttlib.arena.referee import as_player
from tttlib.drawing.markup import brief, paragraphs
from tttlib.drawing.progress import Progress
from tttlib.game import rules
from tttlib.game.choice import game_of
from tttlib.game.game import Game, Position, Rule
from tttlib.game.rules import OTHER, Player
from tttlib.learner_code.inspection import name_of
from tttlib.views.match import Match, Numbers
from tttlib.views.match_view import Choice, MatchView
from tttlib.views.panel import Panel, button, side_column, status_line
from tttlib.views.replay import replay

TWO_PEOPLE = "two people"
# Clicks made during a slow reply wait in a queue, and arrive within milliseconds of its end.
SLOW_REPLY, QUEUE_DRAINS = 0.1, 0.15
HINTED_SQUARES = 9
SIZES = [Game(3, 3, 3), Game(4, 4, 4), Game(5, 5, 4), Game(9, 9, 5), Game(15, 15, 5)]
LEGEND = (
    "Each square shows where best play leads for the side to move. "
    "The count includes that move, and the moves of both sides."
)


def play(
    opponent: str | Player | None = "hard",
    *,
    you: str = "X",
    make_move: Rule | None = None,
    check_winner: Rule | None = None,
    board: Position = None,
    rows: int = 3,
    cols: int = 3,
    k: int | None = None,
    hints: bool = False,
    choose_size: bool = False,
    stand_in: str | Player | None = None,
    numbers: Numbers | None = None,
    game: Game | None = None,
) -> widgets.Widget:
    """Return a board to play on, against a level, a function of yours, or (None) a friend.

    A `game`, or `make_move` and `check_winner`, put your own rules in charge. Games start from
    `board`, or from an empty one of `rows` by `cols`. `hints` starts with the outlook of each
    square showing. `choose_size` adds a menu of boards, and `stand_in` a button that lets that
    player move for you. `numbers(board)` gives a dictionary to write on the moves. It is handed
    the board as a player is.
    """
    rules.require_mark(you)
    short = dict(rows=rows, cols=cols, k=k, make_move=make_move, check_winner=check_winner)
    game = game_of(game, board, **short)
    board = game.start() if board is None else copy.deepcopy(board)
    if not (game.make_move or game.check_winner):  # a learner's own may not work yet
        game.require_unfinished(board, game.whose_turn(board))
    for player in (opponent, stand_in):
        if player is not None:
            as_player(player, game)
    if numbers is not None and not callable(numbers):
        raise ValueError(f"numbers must be a function, without brackets, not {brief(numbers)}.")
    starts = [(game, board)]
    if choose_size and game.is_k_in_a_row:
        starts += [(other, other.start()) for other in SIZES]
    controls = Controls(opponent, you, starts, hints, stand_in, numbers)
    with Progress("") as progress:
        # The board cannot appear before this cell ends, so say so here.
        if controls.match.opponent_is_next:
            progress.say(f"{controls.match.now.player} is thinking about its first move...")
        controls.carry_on()
    return controls.panel


def _name(player: str | Player | None) -> str:
    if player is None:
        return TWO_PEOPLE
    return player if isinstance(player, str) else name_of(player)


class Controls:
    """They change a Match, and draw it after every change."""

    def __init__(
        self,
        opponent: str | Player | None,
        you: str,
        starts: list[tuple[Game, Position]],
        hints: bool,
        stand_in: str | Player | None,
        numbers: Numbers | None,
    ) -> None:
        self._numbers, self._deaf_until = numbers, 0.0
        self._starts: dict[str, tuple[Game, Position]] = {}
        for game, board in starts:
            self._starts.setdefault(f"{game.rows}x{game.cols}, {game.k} in a row", (game, board))
        self._opponents: dict[str, str | Player | None] = {level: level for level in LEVELS}
        self._opponents[TWO_PEOPLE] = None
        chosen = _name(opponent)
        if callable(opponent):
            if chosen in LEVELS:
                chosen += " (yours)"
            self._opponents = {chosen: opponent, **self._opponents}

        names = list(self._opponents)
        self._level = widgets.Dropdown(description="Opponent", options=names, value=chosen)
        self._side = widgets.Dropdown(description="You play", options=["X", "O"], value=you)
        self._size = widgets.Dropdown(description="Board", options=[*self._starts])
        self._hints = widgets.Checkbox(
            hints, description="Show where each square leads", indent=False
        )
        self._status = widgets.HTML()
        for choice in (self._level, self._side, self._size):
            choice.observe(self._change_match, "value")
        self._hints.observe(lambda _: self._redraw(), "value")

        self.match = self._new_match()
        game = self.match.game
        self._view = MatchView(game, self._choose)
        self._review = button("Replay this game", self._open_replay)
        self._replay = widgets.VBox(layout={"width": "100%"})
        usual = [button("New game", self._restart), button("Undo", self._undo), self._review]
        buttons = widgets.HBox(usual, layout={"flex_flow": "row wrap"})
        if stand_in is not None:
            helper = button(f"Let {_name(stand_in)} move for me", lambda: self._stand_in(stand_in))
            buttons.children += (helper,)
        if game.make_move or game.check_winner:  # a lesson's rule is on trial, so keep it plain
            choices = [] if opponent is None else [self._side]
        elif len(starts) > 1:
            choices = [self._level, self._side, self._size, self._hints]
        else:
            choices = [self._level, self._side, self._hints]
        column = side_column(self._status, self._view.moves, buttons, *choices, self._view.notes)
        self.panel = Panel(f"{game.title} board", self._view.grid.box, column, self._replay)

    def _new_match(self) -> Match:
        game, board = self._starts[self._size.value]
        opponent = self._opponents[self._level.value]
        player = None if opponent is None else as_player(opponent, game)
        return Match(game, board, game.whose_turn(board), player, self._side.value)

    def _change_match(self, _: object) -> None:
        self.match = self._new_match()
        self.carry_on()

    def _restart(self) -> None:
        self.match.notes.clear()
        self.match.restart()
        self.carry_on()

    def _undo(self) -> None:
        self.match.undo()
        self._redraw()

    def _redraw(self) -> None:
        self.match.notes.clear()
        self._draw()

    def _open_replay(self) -> None:
        match = self.match
        names = {match.you: "You", OTHER[match.you]: self._level.value}
        start, *later = match.turns
        if result := match.now.result:
            moves = [turn.move for turn in later]
            record = Record(match.game, names["X"], names["O"], moves, result, start=start.board)
            self._replay.children = [replay(record)]

    def _choose(self, choice: Choice) -> None:
        if time.monotonic() < self._deaf_until:
            self._deaf_until = max(self._deaf_until, time.monotonic() + QUEUE_DRAINS / 3)
        elif not self.match.now.result:
            moves = len(self.match.turns)
            self.match.notes.clear()
            choice(self.match)
            if len(self.match.turns) > moves:
                self.carry_on()
            else:
                self._draw()

    def _stand_in(self, player: str | Player) -> None:
        if time.monotonic() >= self._deaf_until and not self.match.now.result:
            self.match.notes.clear()
            self._think(as_player(player, self.match.game))
            self.carry_on()

    def carry_on(self) -> None:
        """Let the opponent move for as long as it is its turn, and show the outcome."""
        match = self.match
        if not match.opponent_is_next:
            self._draw()
        while match.opponent and match.opponent_is_next:
            before = match.now
            self._think(match.opponent)
            if match.now is before:  # it failed
                break

    def _think(self, player: Player) -> None:
        self._draw(thinking=True)
        was_deaf = time.monotonic() < self._deaf_until
        start, self._deaf_until = time.monotonic(), float("inf")
        try:
            self.match.let_move(player)
        finally:
            slow = was_deaf or time.monotonic() - start > SLOW_REPLY
            self._draw()
            self._deaf_until = time.monotonic() + QUEUE_DRAINS if slow else 0

    def _draw(self, thinking: bool = False) -> None:
        match, now = self.match, self.match.now
        has_hints = match.game.keeps_turn or match.game.rows * match.game.cols <= HINTED_SQUARES
        hints, numbers = {}, {}
        if not thinking:
            if has_hints and self._hints.value and not (now.result or match.opponent_is_next):
                hints = match.outlooks()
            numbers = {} if hints else match.labels_from(self._numbers)
        legend = ""
        if hints:
            legend = LEGEND
        elif numbers:
            legend = f"The numbers are for the moves of {now.player}."
        elif type(match.game) is not Game:
            legend = match.game.__doc__ or ""
        self._view.draw(match, hints or numbers, legend)
        self._hints.layout.display = None if has_hints else "none"
        has_lost = match.opponent and now.result == OTHER[match.you]
        self._review.layout.display = None if has_lost else "none"
        if not has_lost:
            self._replay.children = []
        self._side.disabled = match.opponent is None
        squares = [turn.last for turn in reversed(match.latest_run) if turn.last]
        played = " ".join(
            f"{match.turns[-2].player} played row {r}, column {c}." for r, c in squares
        )
        news = status_line(self._news(thinking)) + paragraphs(match.remark, now.caption)
        unseen = f'<span class="ttt-unseen">{played}</span>'
        self._status.value = unseen + news + self._score_line()

    def _score_line(self) -> str:
        match = self.match
        names = {"X": "X", "O": "O"}
        if match.opponent:
            names = {match.you: "You", OTHER[match.you]: escape(self._level.value)}
        names["draw"] = "Draws"
        tally = [f"{name} <b>{match.score[result]}</b>" for result, name in names.items()]
        return f'<div class="ttt-score">{" &nbsp;&middot;&nbsp; ".join(tally)}</div>'

    def _news(self, thinking: bool) -> str:
        match = self.match
        player, result = match.now.player, match.now.result
        if result == "draw":
            return "It is a draw."
        if match.opponent and result == match.you:
            return f"{result} wins. You won."
        if result:
            return f"{result} wins."
        if thinking:
            return f"{player} is thinking..."
        if match.opponent_is_next:
            return f"{player} could not move. Click a square for it, or start a new game."
        return f"Your turn. You are {player}." if match.opponent else f"{player} to move."
