"""The walk over all the positions of a game."""

from collections import deque
from collections.abc import Iterator

from tttlib.game.game import Game, Position, key_of


def every_turn(game: Game, board: Position, mark: str) -> Iterator[tuple[Position, str]]:
    """This position and each that can follow, with its side to move. Early ones first."""
    yield board, mark
    seen, waiting = {(key_of(board), mark)}, deque([(board, mark)])
    while waiting:
        board, mark = waiting.popleft()
        for move in game.situation(board, mark).moves:
            child, following = game.take_move(board, move, mark)
            if (key := (key_of(child), following)) not in seen:
                seen.add(key)
                waiting.append((child, following))
                yield child, following
