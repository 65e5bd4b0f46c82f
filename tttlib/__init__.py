"""The helpers of the Tic Tac Toe course: they draw, play and check.

To see how the game and its players work, read the folders `game` and `ai`.
"""

import importlib
from typing import Any

from tttlib.ai.players import (
    ai_move,
    ai_smart_move,
    best_move,
    find_winning_move,
    minimax,
    opponent,
)
from tttlib.ai.solver import solve
from tttlib.game.game import CONNECT_FOUR, Game
from tttlib.game.notation import parse_board, print_board
from tttlib.game.rules import (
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

_LOADED_ON_FIRST_USE = {
    "ai.ladder": ["LADDER"],
    "arena.blunders": ["find_blunders"],
    "arena.losses": ["find_loss"],
    "arena.tournament": ["tournament"],
    "checker.check": ["check"],
    "checker.exercise": ["Like", "exercise"],
    "checker.judges": ["AnyOf", "AnyOrder", "Within", "every_position", "positions_of"],
    "checker.verdict": ["Verdict"],
    "course.games": ["load_game"],
    "course.hand_in": ["hand_in"],
    "drawing.boards": ["show"],
    "drawing.charts": ["plot_bars", "plot_curves"],
    "drawing.trees": ["plot_tree", "plot_visits"],
    "learner_code.loading": ["load_player"],
    "learner_code.recording": ["count_calls"],
    "views.explorer": ["explore"],
    "views.export": ["export_game"],
    "views.overview": ["overview"],
    "views.play": ["play"],
    "views.predict": ["predict"],
    "views.replay": ["replay"],
    "views.score_tree": ["score_tree"],
    "views.status": ["status"],
    "views.stepper": ["step_through"],
    "views.training": ["watch_training"],
}
_MODULES = {name: module for module, names in _LOADED_ON_FIRST_USE.items() for name in names}
__all__ = [
    *("CONNECT_FOUR", "Board", "Game", "Move", "Player", "new_board", "parse_board", "print_board"),
    *("check_winner", "empty_cells", "game_result", "is_full", "is_valid_move", "make_move"),
    *("ai_move", "ai_smart_move", "best_move", "find_winning_move", "minimax", "opponent", "solve"),
    *_MODULES,
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'tttlib' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tttlib.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
