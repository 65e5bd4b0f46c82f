"""`replay`: a game that has been played, move by move."""

from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from tttlib.arena.record import Record
from tttlib.arena.referee import Referee
from tttlib.drawing.markup import brief
from tttlib.learner_code.guard import Guard
from tttlib.views.panel import Panel
from tttlib.views.replay_data import SCRIPT, STYLE, replay_data


def replay(game: Any) -> widgets.Widget:
    """Step through one game of a tournament, or the one that `find_loss` found."""
    record = getattr(game, "game", None)
    record = record if isinstance(record, Record) else game
    if not isinstance(record, Record):
        raise ValueError(
            f"replay needs one game that has been played, not {brief(game)}. "
            "Try `table.games[0]` of a tournament's table, or a loss that `find_loss` found."
        )
    return Panel("replay", Replay(record))


class Replay(anywidget.AnyWidget):
    _esm, _css = SCRIPT, STYLE
    game = traitlets.Dict().tag(sync=True)

    def __init__(self, record: Record) -> None:
        with Guard() as guard:
            super().__init__(game=Referee(record.game, guard).run(replay_data, record))
