"""One learner's `league_move`, in a process of its own, and the clock that it plays against."""

import contextlib
import json
import os
import pickle
import random
import secrets
import tempfile
import threading
import time
from dataclasses import dataclass
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any, NamedTuple

import psutil

import tttlib
from tttlib.checker.borrowing import Answers
from tttlib.drawing.markup import brief
from tttlib.exercises.catalogue import EXERCISES
from tttlib.game.rules import Board, Move, as_move
from tttlib.grading import worker
from tttlib.grading.shell import Postponed
from tttlib.grading.stopwatch import Stopwatch
from tttlib.grading.submissions import Files, write_files
from tttlib.grading.supervisor import STARTING_SECONDS, SURVEY_SECONDS, Launcher, end
from tttlib.grading.works import defines
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import accepts, is_from_a_library, is_stub

PLAYER = "league_move"
CELL_SECONDS = 10
GRACE = 0.5  # seconds in which a process can still say for itself that it was stopped
ASLEEP_SECONDS = 5


@dataclass(frozen=True)
class Entrant:
    name: str
    cells: list[str]
    files: Files
    folder: str = ""  # of its notebook, among the files
    is_ours: bool = False


class Reply(NamedTuple):
    move: Move | None = None
    problem: str = ""  # follows "It"
    seconds: float = 0
    is_borrowed: bool = False


class Seat:
    """Its process starts when it is needed, and again after it has been closed."""

    def __init__(
        self, entrant: Entrant, launcher: Launcher, megabytes: int, cancelled: threading.Event
    ) -> None:
        self.entrant, self.has_borrowed = entrant, False
        self._launcher, self._megabytes, self._cancelled = launcher, megabytes, cancelled
        self._open: contextlib.ExitStack | None = None

    def start(self) -> str:
        """Run the notebook. Returns why it has no player, or else nothing."""
        if self._open:
            return ""
        self._open, key = contextlib.ExitStack(), secrets.token_bytes()
        scratch = tempfile.TemporaryDirectory(prefix="tttlib-", ignore_cleanup_errors=True)
        folder = Path(self._open.enter_context(scratch)).resolve()
        write_files(folder / "work", self.entrant.files)
        with Listener(authkey=key) as listener:
            plan = (listener.address, key, self.entrant.folder, self.entrant.cells)
            (folder / "plan").write_bytes(pickle.dumps((plan, self._megabytes, os.getpid())))
            self._process = self._launcher.start(folder, [], f"{__name__}:serve")
            self._open.callback(end, self._process, set())
            self._line = self._open.enter_context(listener.accept())
        return self._wait(STARTING_SECONDS).problem

    def ask(self, board: Board, seconds: float, allowed: float, seed: str) -> Reply:
        """It is told `seconds`, and may take `allowed`."""
        if problem := self.start():
            return Reply(problem=problem)
        with contextlib.suppress(OSError):  # waiting shows that the process has ended
            self._line.send((board, seconds, allowed, seed))
        reply = self._wait(allowed + GRACE)
        self.has_borrowed |= reply.is_borrowed and not self.entrant.is_ours
        return reply

    def close(self) -> None:
        if self._open:
            self._open.close()
        self._open = None

    def _wait(self, allowed: float) -> Reply:
        try:
            reply = self._listen(allowed)
        except (OSError, EOFError, ValueError, TypeError, psutil.Error):
            reply = Reply(problem="ended or crashed Python itself.")
        if reply.problem:
            self.close()  # the next game starts afresh
        return reply

    def _listen(self, allowed: float) -> Reply:
        watch = Stopwatch()
        watch.read([self._process])
        watch.restart()
        while not self._line.poll(SURVEY_SECONDS):
            if self._cancelled.is_set():
                raise KeyboardInterrupt
            family = [self._process, *self._process.children(recursive=True)]
            watch.read(family)
            if sum(each.memory_info().rss for each in family) > self._megabytes * 2**20:
                return Reply(problem=f"used more than {self._megabytes} MB.")
            if watch.used > allowed or watch.silent > ASLEEP_SECONDS:
                return Reply(problem="ran out of time.")
        reply = Reply(*json.loads(self._line.recv_bytes()))
        return reply._replace(move=as_move(reply.move), seconds=max(reply.seconds, watch.used))


def serve() -> None:
    """The learner's side: run the notebook, and then answer each board."""
    # Connect before a limit can end this process, or the league would wait for ever.
    (address, key, place, cells), *_ = pickle.loads(Path("plan").read_bytes())
    line = Client(address, authkey=key)
    _, shell = worker.prepare()
    shell.may_run_statement, shell.lacking = lambda: True, set()
    check = tttlib.check
    vars(tttlib)["check"] = lambda *args, **options: Postponed(lambda: check(*args, **options))
    with worker.as_in_a_new_kernel(shell, Path.cwd() / "work", place), Guard() as guard:
        problem = f"has no `{PLAYER}` that is written."
        for cell in cells:
            ran, _, _ = guard.call(shell.run_cell, [cell, True], CELL_SECONDS)
            if defines(cell, PLAYER) and not (ran and ran.success):
                error = ran and (ran.error_before_exec or ran.error_in_exec)
                problem = f"has a `{PLAYER}` whose cell does not run: {error or 'it hangs'}"
        player: Any = shell.user_ns.get(PLAYER)
        is_there = callable(player) and not is_stub(player)
        reply = Reply(problem="" if is_there else problem)
        answers = Answers(EXERCISES[PLAYER], guard)
        with answers.watched():
            while True:
                line.send_bytes(json.dumps(reply).encode())
                reply = _reply(guard, player, *line.recv())
                reply = reply._replace(is_borrowed=answers.were_called or is_from_a_library(player))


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
