"""The helpers of the Tic Tac Toe course: they draw, play and check."""

import importlib
from typing import TYPE_CHECKING, Any

from tttlib.arena import tournament
from tttlib.checker.run import check
from tttlib.checker.verdict import Verdict
from tttlib.losses import find_loss
from tttlib.notation import parse_board, print_board
from tttlib.picture import show
from tttlib.players import ai_move, ai_smart_move, best_move, find_winning_move, minimax, opponent
from tttlib.recording import count_calls
from tttlib.rules import (
    Board,
    Move,
    Player,
    check_winner,
    empty_cells,
    game_result,
    is_full,
    is_valid_move,
    make_move,
    new_board,
)
from tttlib.solver import solve

if TYPE_CHECKING:
    from tttlib.plots import plot_tree
    from tttlib.widgets.explorer import explore
    from tttlib.widgets.game import play
    from tttlib.widgets.stepper import step_through

__all__ = [
    "Board",
    "Move",
    "Player",
    "Verdict",
    "ai_move",
    "ai_smart_move",
    "best_move",
    "check",
    "check_winner",
    "count_calls",
    "empty_cells",
    "explore",
    "find_loss",
    "find_winning_move",
    "game_result",
    "is_full",
    "is_valid_move",
    "make_move",
    "minimax",
    "new_board",
    "opponent",
    "parse_board",
    "play",
    "plot_tree",
    "print_board",
    "show",
    "solve",
    "step_through",
    "tournament",
]

# These need matplotlib or ipywidgets, which are slow to import.
_LAZY = {
    "plot_tree": "plots",
    "explore": "widgets.explorer",
    "play": "widgets.game",
    "step_through": "widgets.stepper",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'tttlib' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tttlib.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
