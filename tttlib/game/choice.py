"""Which game a tool was asked for, and whether the position is one of that game."""

import reprlib
from typing import Any

from tttlib.game import rules
from tttlib.game.game import BrokenRule, Game, Position, key_of


def game_of(game: Game | None, board: Position = None, /, **short: Any) -> Game:
    """The game that a tool was given: as `game=`, or by a board and keywords such as `k=`."""
    if game is None:
        if board is not None:
            rules.require_board(board)
            short["rows"], short["cols"] = rules.size_of(board)
        return Game(**short)
    if not isinstance(game, Game):
        advice = " Put brackets after a class's name." if isinstance(game, type) else ""
        raise ValueError(f"game must be like ttt.Game(4, 4, 3), not {reprlib.repr(game)}.{advice}")
    for name, value in short.items():
        if value not in (getattr(Game, name), getattr(game, name)):
            raise ValueError(f"Give game= or {name}=, but not both.")
    start = game.by_rule("start")
    if not rules.is_board(start):
        if not game.keeps_turn:
            raise BrokenRule(
                f"The game's `start` gave {reprlib.repr(start)}, which is no board of marks. "
                "Such a game needs `to_move`, to say whose turn it is."
            )
        key_of(start if board is None else board)
    elif board is not None:
        rules.require_board(board)
        if rules.size_of(board) != rules.size_of(start):
            sizes = ["{}x{}".format(*rules.size_of(each)) for each in (start, board)]
            raise ValueError(f"This game's board is {sizes[0]}, and not {sizes[1]}.")
    return game
