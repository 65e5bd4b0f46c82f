"""A player that is asked very often, with ways to spare a slow one from repeating its work."""

import random
import sys
import time
from collections.abc import Callable

from tttlib.arena.referee import Reply, ask
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, Move, Player, seen_by
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.shortcut import Shortcut, has_own_chance

SLOW_SECONDS = 0.02
# Reuse distorts the odds of a player that uses chance, so it first gets this long in all.
SECONDS_FOR_CHANCE = 60
STEADY_ANSWERS, SAMPLE_ANSWERS = 2, 5


class Contestant:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.repeated_answers = 0  # reused where it seemed to have only one answer
        self.sampled_answers = 0  # picked from a few of the answers that it may give
        self.drew_chance = False  # from `random`
        self.has_own_chance = has_own_chance(player)
        self.varied_unseen = False  # it changed an answer, and `random` was not the cause
        self._shortcut = Shortcut(player)
        self._seconds_used = 0.0
        self._moves_without_chance: dict[str, Move | None] = {}
        self._slow_replies: dict[str, list[Reply]] = {}
        self._stopped: Reply | None = None

    @property
    def remembers_search(self) -> bool:
        return self._shortcut.function is not None

    @property
    def may_vary(self) -> bool:
        return self.drew_chance or self.has_own_chance or self.varied_unseen

    def is_reusing(self, board: Board) -> bool:
        """True once a position has been slow often enough to stop asking about it."""
        if not self._slow_replies:
            return False
        position = board_text(board)
        answers = len(self._slow_replies.get(position, []))
        if self._seems_steady(position):
            return answers >= STEADY_ANSWERS
        return answers >= SAMPLE_ANSWERS and self._seconds_used > SECONDS_FOR_CHANCE

    def ask(self, guard: Guard, board: Board, side: str) -> Reply:
        if self._stopped:  # waiting for it again in every game would take hours
            return self._stopped
        board = seen_by(board, side)
        position = board_text(board)
        if self.is_reusing(board):
            return self._reuse(position)

        # Watching `random` costs more than a quick move, so do it only while it can tell us more.
        is_watched = not self.drew_chance or position in self._slow_replies
        chance_before = random.getstate() if is_watched else None
        start = time.perf_counter()
        reply = self._ask_afresh(guard, board)
        seconds = time.perf_counter() - start
        self._seconds_used += seconds
        if not is_watched or random.getstate() != chance_before:
            self.drew_chance = True
        elif self._moves_without_chance.setdefault(position, reply.move) != reply.move:
            self.varied_unseen = True
        if reply.fault and reply.fault.was_stopped:
            self._stopped = reply
        # One slow call may be a hiccup of the machine, so it takes slow calls in a row.
        if seconds < SLOW_SECONDS:
            self._slow_replies.pop(position, None)
        else:
            self._slow_replies.setdefault(position, []).append(reply)
        return reply

    def _seems_steady(self, position: str) -> bool:
        if self.has_own_chance or self.varied_unseen or position not in self._moves_without_chance:
            return False
        move = self._moves_without_chance[position]
        return all(reply.move == move for reply in self._slow_replies.get(position, []))

    def _reuse(self, position: str) -> Reply:
        replies = self._slow_replies[position]
        if self._seems_steady(position):
            self.repeated_answers += 1
            return replies[0]
        self.sampled_answers += 1
        return random.choice(replies)

    def _ask_afresh(self, guard: Guard, board: Board) -> Reply:
        if self._shortcut.function:
            rewind_chance = _bookmark_chance()
            reply = ask(guard, self._shortcut.function, board, "O")
            if self._shortcut.is_sound():
                return reply
            self._shortcut.function = None
            rewind_chance()  # the discarded answer must not change the games of this seed
        return ask(guard, self.player, board, "O")


def _bookmark_chance() -> Callable[[], None]:
    """Return a function that puts `random` and `numpy.random` back to where they are now."""
    numpy_random = sys.modules.get("numpy.random")
    state, numpy_state = random.getstate(), numpy_random and numpy_random.get_state()

    def rewind() -> None:
        random.setstate(state)
        if numpy_random:
            numpy_random.set_state(numpy_state)

    return rewind
