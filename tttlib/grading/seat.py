"""One learner's `league_move`, in a process of its own."""

import random
import time
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from tttlib.checker.borrowing import Answers
from tttlib.drawing.markup import brief
from tttlib.exercises.catalogue import EXERCISES
from tttlib.game.rules import Board, Move, as_move
from tttlib.grading.pool import STARTING_SECONDS, Pool, Stopped, Worker
from tttlib.grading.shell import GradingShell
from tttlib.grading.submissions import Files, scratch_copy
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import accepts, is_from_a_library, is_stub
from tttlib.learner_code.source import defines

PLAYER = "league_move"
CELL_SECONDS = 10
GRACE = 0.5  # seconds in which a process can still say for itself that it was stopped


class Reply(NamedTuple):
    move: Move | None = None
    problem: str = ""  # follows "It"
    seconds: float = 0
    is_borrowed: bool = False


class Seat:
    """Its process starts when it is needed, and again after it has been closed."""

    def __init__(self, pool: Pool, cells: list[str], files: Files, folder: str = "") -> None:
        """`folder` is that of the notebook, among the files."""
        self.has_borrowed = False
        self._pool, self._notebook = pool, (folder, cells)
        self._scratch = pool.enter_context(scratch_copy(files))
        self._worker: Worker | None = None

    def start(self) -> str:
        """Run the notebook. Returns why it has no player, or else nothing."""
        if self._worker:
            return ""
        self._worker = Worker(self._pool, self._scratch, [], _play, *self._notebook)
        return self._wait(self._worker, STARTING_SECONDS).problem

    def ask(self, board: Board, seconds: float, allowed: float, seed: str) -> Reply:
        """It is told `seconds`, and may take `allowed`."""
        if (problem := self.start()) or not self._worker:
            return Reply(problem=problem)
        self._worker.send(board, seconds, allowed, seed)
        return self._wait(self._worker, allowed + GRACE)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _wait(self, worker: Worker, allowed: float) -> Reply:
        reply: Reply
        try:
            reply, seconds = worker.receive(allowed)
        except Stopped as stopped:
            reply, seconds = Reply(problem=stopped.args[1]), 0
        if reply.problem:
            self.close()  # the next game starts afresh
        self.has_borrowed |= reply.is_borrowed
        return reply._replace(seconds=max(reply.seconds, seconds))


def _play(line: Connection, shell: GradingShell, folder: str, cells: list[str]) -> None:
    """The learner's side: run the notebook, and then answer each board."""
    with shell.as_a_new_kernel(folder, lambda: True), Guard() as guard:
        problem = f"has no `{PLAYER}` that is written."
        for cell in cells:
            ran, _, _ = guard.call(shell.run_cell, [cell, True], CELL_SECONDS)
            if defines(cell, PLAYER) and not (ran and ran.success):
                error = ran and (ran.error_before_exec or ran.error_in_exec)
                problem = f"has a `{PLAYER}` whose cell does not run: {error or 'it hangs'}"
        player: Any = shell.user_ns.get(PLAYER)
        line.send(Reply(problem="" if callable(player) and not is_stub(player) else problem))
        answers = Answers(EXERCISES[PLAYER], guard)
        with answers.watched():
            while True:
                reply = _reply(guard, player, *line.recv())
                is_borrowed = answers.were_called or is_from_a_library(player)
                line.send(reply._replace(is_borrowed=is_borrowed))


def _reply(
    guard: Guard, player: Any, board: Board, seconds: float, allowed: float, seed: str
) -> Reply:
    random.seed(seed)
    args, start = [board, seconds] if accepts(player, 2) else [board], time.process_time()
    value, _, fault = guard.call(player, args, allowed)
    if fault:
        return Reply(problem="ran out of time." if fault.was_stopped else fault.account)
    if not as_move(value):
        return Reply(problem=f"returned {brief(value)}, which is no (row, col).")
    return Reply(as_move(value), seconds=time.process_time() - start)
