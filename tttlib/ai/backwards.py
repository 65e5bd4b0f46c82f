"""Exact values for a game that can go round in circles, or that is too long for recursion."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable

from tttlib.ai.minimax_3x3 import later
from tttlib.game.game import Game, Position


def work_backwards(
    game: Game, board: Position, player: str, won: int, key_of: Callable[[Position, str], Hashable]
) -> dict[Hashable, int]:
    """List every position that can follow, and pass the wins back. What none reaches is a draw."""
    values, sides = {key_of(board, player): 0}, {}
    parents: dict[Hashable, list[Hashable]] = defaultdict(list)
    moves_left: Counter[Hashable] = Counter()  # those not yet known to lose
    unlisted, decided = deque([(board, player)]), deque[Hashable]()
    while unlisted:
        board, player = unlisted.popleft()
        key, (result, moves) = key_of(board, player), game.situation(board, player)
        sides[key], moves_left[key] = player, len(moves)
        if result in ("X", "O"):
            values[key] = won if result == "O" else -won
            decided.append(key)
        for move in moves:
            child = game.take_move(board, move, player)
            parents[child_key := key_of(*child)].append(key)
            if child_key not in values:
                values[child_key] = 0
                unlisted.append(child)
    while decided:  # the shortest wins come first
        key = decided.popleft()
        winner = "O" if values[key] > 0 else "X"
        for parent in parents[key]:
            moves_left[parent] -= 1
            if values[parent] == 0 and (sides[parent] == winner or moves_left[parent] == 0):
                values[parent] = later(values[key], 1)
                decided.append(parent)
    return values
