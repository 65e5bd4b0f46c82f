"""Finds the shortest game that a player loses."""

import random
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from tttlib.arena.contestant import Contestant
from tttlib.arena.referee import as_player
from tttlib.drawing.boards import GREY, Drawing
from tttlib.drawing.markup import panel, paragraphs
from tttlib.drawing.progress import Progress
from tttlib.game.notation import board_text
from tttlib.game.rules import (
    OTHER,
    Board,
    Move,
    Player,
    after,
    empty_cells,
    game_result,
    new_board,
    seen_by,
)
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

TRIES, TRIES_WITH_CHANCE = 5, 40


@dataclass(frozen=True, repr=False)
class Loss:
    """A lost game. X moves first, and `side` is the loser's mark."""

    moves: list[Move]
    side: str
    _name: str = field(default="", compare=False)
    _fault: Fault | None = field(default=None, compare=False)

    @property
    def boards(self) -> list[Board]:
        """The board after each move."""
        boards = [new_board()]
        for turn, move in enumerate(self.moves):
            boards.append(after(boards[-1], move, "XO"[turn % 2]))
        return boards[1:]

    def _summary(self) -> str:
        if self._fault == NOT_WRITTEN:
            return f"`{self._name}` is not written yet."
        start = f"`{self._name}`, playing {self.side}, loses"
        if self._fault:
            return f"{start} here because it {self._fault.what}. {self._fault.where}"
        return f"{start} this game in {len(self.moves)} moves."

    def __repr__(self) -> str:
        return "\n".join([self._summary(), "  ".join(map(board_text, self.boards))]).strip()

    def _repr_html_(self) -> str:
        picture = "" if self._fault == NOT_WRITTEN else replay(self).picture().svg
        return panel(paragraphs(self._summary()) + picture, GREY)


def replay(loss: Loss) -> Drawing:
    captions = [f"{i + 1}. {'XO'[i % 2]} plays {move}" for i, move in enumerate(loss.moves)]
    return Drawing(loss.boards or [new_board()], captions, [[move] for move in loss.moves])


class Forfeit(Exception):
    """A player gave no legal move."""

    def __init__(self, fault: Fault | None) -> None:
        self.fault = fault


def shortest_loss(answers: Callable[[Board], Iterable[Move]], name: str) -> Loss | None:
    """Try every reply to every move in `answers(board)`, on both sides, short games first."""
    waiting: deque[tuple[Board, str, list[Move]]] = deque((new_board(), side, []) for side in "OX")
    seen = set()
    while waiting:
        board, side, moves = waiting.popleft()
        result, mover = game_result(board), "XO"[len(moves) % 2]
        if result == OTHER[side]:
            return Loss(moves, side, name)
        if result is None:
            try:
                options = answers(seen_by(board, side)) if mover == side else empty_cells(board)
            except Forfeit as forfeit:
                return Loss(moves, side, name, forfeit.fault)
            for move in options:
                child = after(board, move, mover)
                if (key := (board_text(child), side)) not in seen:
                    seen.add(key)
                    waiting.append((child, side, [*moves, move]))
    return None


def find_loss(player: Player | str) -> Loss | None:
    """Return the shortest game that the player loses, as X or as O.

    If there is none, print what that rests on and return None.
    """
    player = as_player(player)
    contestant, name = Contestant(player), name_of(player)
    asked: list[int] = []
    uses_chance = False

    def answers(board: Board) -> list[Move]:
        nonlocal uses_chance
        state, moves, tries = random.getstate(), set(), 0
        # Chance from a generator of its own shows only in the answers, so always ask again.
        while tries < (TRIES_WITH_CHANCE if uses_chance else TRIES):
            if tries and contestant.is_reusing(board):
                break
            reply = contestant.ask(guard, board, "O")
            if reply.move is None:
                raise Forfeit(reply.fault)
            moves.add(reply.move)
            tries += 1
            uses_chance = uses_chance or len(moves) > 1 or random.getstate() != state
        asked.append(tries)
        progress.update(9 - len(empty_cells(board)), 9)
        return sorted(moves)

    with Guard(seed=0) as guard, Progress("Looking for a loss, move") as progress:
        loss = shortest_loss(answers, name)
        if uses_chance and asked[:1] == [TRIES]:  # noticed late: the first ones need more tries
            asked.clear()
            loss = shortest_loss(answers, name)
    if loss is None and uses_chance:
        times = " to ".join(map(str, sorted({min(asked), max(asked)})))
        print(
            f"No loss found. {name} uses chance, so this is evidence and not proof: it was asked "
            f"{times} times in each of {len(asked):,} positions, and every reply was tried "
            "against every move that it gave."
        )
    elif loss is None:
        print(
            f"{name} never loses, as X or as O. Every reply to its moves was tried, "
            f"in all {len(asked):,} positions that it can meet."
        )
    return loss
