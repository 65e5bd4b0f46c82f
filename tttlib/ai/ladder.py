"""Five Connect Four players, from weak to strong. Each knows one thing more than the last."""

import random
from collections.abc import Callable

from tttlib.ai.connect_four import bits_of, strongest_move
from tttlib.ai.players import level_move
from tttlib.game.choice import game_of
from tttlib.game.game import CONNECT_FOUR, AnyMove
from tttlib.game.rules import Board


def dropper(board: Board, seconds: float = 0.2) -> AnyMove:
    """Plays at random."""
    _require_a_move(board)
    return level_move(board, "easy", CONNECT_FOUR, {})


def greedy(board: Board, seconds: float = 0.2) -> AnyMove:
    """Wins if it can, and else plays near the centre. It never blocks."""
    _require_a_move(board)
    children = CONNECT_FOUR.children(board, "O")
    wins = [move for move in children if CONNECT_FOUR.result(children[move]) == "O"]
    return min(wins or children, key=lambda move: abs(move[1] - 3) + 2 * random.random())


def blocker(board: Board, seconds: float = 0.2) -> AnyMove:
    """Sees its own move and the reply, and else plays at random. Two threats beat it."""
    _require_a_move(board)
    return level_move(board, "medium", CONNECT_FOUR, {})


def planner(board: Board, seconds: float = 0.2) -> AnyMove:
    """Judges positions well, but looks only a few moves ahead."""
    _require_a_move(board)
    if not any("O" in row for row in board):  # or every game against it would be the same
        return dropper(board)
    return strongest_move(board, seconds, deepest=2)


def champion(board: Board, seconds: float = 0.2) -> AnyMove:
    """Searches for as long as it may. It is not perfect."""
    _require_a_move(board)
    return strongest_move(board, seconds)


def _require_a_move(board: Board) -> None:
    game_of(CONNECT_FOUR, board).require_unfinished(board, "O")
    bits_of(board)  # it refuses a floating piece


LADDER: dict[str, Callable[..., AnyMove]] = {
    each.__name__: each for each in (dropper, greedy, blocker, planner, champion)
}
