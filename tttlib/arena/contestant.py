"""A player that is asked very often, with ways to spare a slow one from repeating its work."""

import random
import time

from tttlib.arena.referee import Reply, ask
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, Player, seen_by
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.shortcut import Shortcut

SLOW_SECONDS = 0.02
ENOUGH_ANSWERS = 5


class Contestant:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.reused_answers = 0
        self._shortcut = Shortcut(player)
        self._slow_replies: dict[str, list[Reply]] = {}
        self._steady: set[str] = set()
        self._stopped: Reply | None = None

    @property
    def remembers_search(self) -> bool:
        return self._shortcut.function is not None

    def is_reusing(self, board: Board) -> bool:
        """True once a position has been slow often enough to know the answers it gets."""
        key = board_text(board)
        return key in self._steady or len(self._slow_replies.get(key, [])) >= ENOUGH_ANSWERS

    def ask(self, guard: Guard, board: Board, side: str) -> Reply:
        if self._stopped:  # waiting for it again in every game would take hours
            return self._stopped
        board = seen_by(board, side)
        key = board_text(board)
        earlier = self._slow_replies.get(key, [])
        if earlier and self.is_reusing(board):
            self.reused_answers += 1
            return earlier[0] if key in self._steady else random.choice(earlier)

        state = random.getstate() if earlier else None
        start = time.perf_counter()
        reply = ask(guard, self._shortcut.function or self.player, board, "O")
        if self.remembers_search and not self._shortcut.is_sound():
            self._shortcut.function = None
            reply = ask(guard, self.player, board, "O")
        if reply.fault and reply.fault.was_stopped:
            self._stopped = reply
        # One slow call may be a hiccup of the machine, so it takes slow calls in a row.
        if time.perf_counter() - start < SLOW_SECONDS:
            self._slow_replies.pop(key, None)
        else:
            if earlier == [reply] and state == random.getstate():
                self._steady.add(key)
            self._slow_replies[key] = [*earlier, reply]
        return reply
