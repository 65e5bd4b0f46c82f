"""Exact values for a game that can go round in circles, or that is too long for recursion."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable

from tttlib.ai.minimax_3x3 import later
from tttlib.game.game import Game, Position
from tttlib.game.positions import every_turn


def work_backwards(
    game: Game, board: Position, player: str, won: int, key_of: Callable[[Position, str], Hashable]
) -> dict[Hashable, int]:
    """List every position that can follow, and pass the wins back. What none reaches is a draw."""
    values, sides = {}, {}
    moves_left = {}  # how many are not yet known to lose
    parents: dict[Hashable, list[Hashable]] = defaultdict(list)
    decided: deque[Hashable] = deque()
    for position, mark in every_turn(game, board, player):
        key = key_of(position, mark)
        result, moves = game.situation(position, mark)
        values[key], sides[key], moves_left[key] = 0, mark, len(moves)
        if result in ("X", "O"):
            values[key] = won if result == "O" else -won
            decided.append(key)
        for move in moves:
            parents[key_of(*game.take_move(position, move, mark))].append(key)
    while decided:  # the shortest wins come first
        key = decided.popleft()
        winner = "O" if values[key] > 0 else "X"
        for parent in parents[key]:
            moves_left[parent] -= 1
            if values[parent] == 0 and (sides[parent] == winner or moves_left[parent] == 0):
                values[parent] = later(values[key], 1)
                decided.append(parent)
    return values
