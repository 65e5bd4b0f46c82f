"""`replay`: a game that has been played, move by move."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from tttlib.arena.losses import Loss
from tttlib.arena.record import Record
from tttlib.arena.referee import Referee
from tttlib.arena.review import MOST_SECONDS
from tttlib.arena.tournament import Table
from tttlib.drawing.markup import brief
from tttlib.learner_code.guard import Guard
from tttlib.views.panel import Panel
from tttlib.views.replay_data import SCRIPT, STYLE, replay_data, review_data


def replay(game: Any, loser: str | None = None, number: int = 0) -> widgets.Widget | None:
    """Step through one game of a tournament, or the one that `find_loss` found.

    `replay(table, "mine", 2)` is the third game that "mine" lost.
    It points out the move that lost, and says whether that is proved or an estimate.
    """
    if isinstance(game, Table) and loser is not None:
        losses = game.losses(loser)
        if number not in range(len(losses)):
            print(f"There is no loss number {number!r}. {loser} has {len(losses)}, counted from 0.")
            return None
        game = losses[number]
    record = game.game if isinstance(game, Loss) else game
    if not isinstance(record, Record):
        raise ValueError(
            f"replay needs one game that has been played, not {brief(game)}. "
            "Try `table.games[0]`, or what `find_loss` gives if it finds a loss."
        )
    return Panel("replay", Replay(record))


class Replay(anywidget.AnyWidget):
    _esm, _css = SCRIPT, STYLE
    game = traitlets.Dict().tag(sync=True)
    review = traitlets.Dict().tag(sync=True)

    def __init__(self, record: Record) -> None:
        with Guard() as guard:
            data = Referee(record.game, guard).run(replay_data, record)
        super().__init__(game=data, layout={"width": "100%"})
        self._record = record
        self.on_msg(self._add_review)  # the page asks once it is drawn, so nobody waits for that

    def _add_review(self, *_: Any) -> None:
        if self.review:
            return
        with Guard(seed=0) as guard:
            referee = Referee(self._record.game, guard)
            try:
                self.review = referee.run(review_data, self._record, seconds=MOST_SECONDS)
            except ValueError as error:
                self.review = {"words": [f"This game cannot be searched. {error}"]}
