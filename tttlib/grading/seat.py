"""One learner's `league_move`, in a process that lasts for the whole league."""

import contextlib
import os
import pickle
import random
import sys
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import tttlib
from tttlib.arena.loop import Forfeit
from tttlib.arena.referee import Referee
from tttlib.checker.borrowing import Answers
from tttlib.checker.exercise import Exercise
from tttlib.course.games import load_game
from tttlib.game.game import CONNECT_FOUR, AnyMove, Game, Position
from tttlib.grading.notebook_run import Job, run_notebooks
from tttlib.grading.pool import STARTING_SECONDS, Pool, Stopped, Worker
from tttlib.grading.results import Grade, Result
from tttlib.grading.shell import GradingShell
from tttlib.grading.submissions import Files, scratch_copy
from tttlib.learner_code.clock import ProcessorClock
from tttlib.learner_code.faults import FaultKind
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts
from tttlib.learner_code.state import Snapshot, own_methods

PLAYER = "league_move"
SECONDS = 0.1  # what a player is told, as in its check
# What it may use: so much in a game, and more for each move. A slow computer needs the room.
RESERVE, PER_MOVE = 2.0, 0.5
GRACE = 1.0  # in which a process can still say for itself that it was stopped
TOO_SLOW = "ran out of time."


class Reply(NamedTuple):
    move: AnyMove = None
    problem: str = ""  # follows the player's name
    seconds: float = 0


class Seat:
    def __init__(self, pool: Pool, job: Job, files: Files, game: Path | None) -> None:
        self.lock = threading.Lock()  # it plays one game at a time
        self._pool, self._job, self._files = pool, job, files
        self._game, self._process = game, pool.enter_context(contextlib.ExitStack())
        self._worker: Worker | None = None

    def start(self) -> None:
        folder = self._process.enter_context(scratch_copy(self._files))
        self._worker = Worker(self._pool, folder, [], _sit_down, self._job, self._game)
        self._process.callback(self._worker.close)
        while not isinstance(self._receive(STARTING_SECONDS)[0], Reply):
            pass  # the notebook tells of each of its steps

    @contextlib.contextmanager
    def playing(self, chance: random.Random) -> Iterator[None]:
        self._seconds_left = RESERVE
        with contextlib.suppress(Forfeit):  # `ask` will tell
            if not self._worker:
                self.start()
            self._send(chance.getrandbits(32))
            self._receive(STARTING_SECONDS)
        yield
        self._send()

    def ask(self, board: Position, side: str) -> AnyMove:
        self._seconds_left += PER_MOVE
        self._send(board, side, self._seconds_left)
        reply, waited = self._receive(self._seconds_left + GRACE)
        self._seconds_left -= max(reply.seconds, waited)
        if reply.problem or self._seconds_left < 0:
            raise Forfeit(reply.problem or TOO_SLOW)
        return reply.move

    def _send(self, *message: Any) -> None:
        if self._worker:
            self._worker.send(*message)

    def _receive(self, seconds: float) -> tuple[Any, float]:
        try:
            if self._worker:
                return self._worker.receive(seconds)
        except Stopped as stopped:
            self._process.close()
            self._worker, self._last_words = None, stopped.what
        raise Forfeit(self._last_words)


def league_game(file: Path | None) -> Game:
    """Its file becomes a module, so that its own classes can be sent to another process."""
    if file is None:
        return CONNECT_FOUR
    with contextlib.chdir(file.parent):  # a plain name may mean a file in the teacher's `games`
        game = load_game(file.name)
    for rule in own_methods(type(game)):
        if rule.__module__ not in sys.stdlib_module_names:
            sys.modules[rule.__module__] = SimpleNamespace(**rule.__globals__)  # type: ignore[assignment]
    try:
        pickle.dumps(game.children(*Referee(game).start()))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(f"The positions of {file.name} cannot be pickled: {error}") from error
    return game


# The rest runs in the learner's process.


def audition(file: Path, line: Connection, shell: GradingShell, jobs: list[Job]) -> None:
    """Another game has no check, so one legal move of its own admits a player."""
    referee = _referee(file)
    any_player = Exercise(PLAYER, _reply, [], borrows=["opponent", "LADDER", "solve"])

    def judge(player: Function, _: str) -> Result:
        with Guard(seed=0) as guard, (ours := Answers(any_player, guard)).watched():
            clock = ProcessorClock(guard, player)
            problem = _reply(referee, guard, clock, player, *referee.start(), RESERVE).problem
        if ours.were_called:
            problem = "asks one of our players for its move."
        return Result(Grade.FAILED, [f"It {problem}"]) if problem else Result(Grade.PASSED)

    run_notebooks(line, shell, jobs, judge)


def _referee(file: Path | None) -> Referee:
    game = league_game(file)

    def load(name: str | Path) -> Game:
        """A notebook need not bring the league's game with it."""
        is_ours = file and Path(name).stem.lower() == file.stem.lower()
        return game if is_ours else load_game(name)

    tttlib.load_game = load
    return Referee(game)


def _sit_down(line: Connection, shell: GradingShell, job: Job, file: Path | None) -> None:
    referee = _referee(file)

    def play(player: Function, _: str) -> NoReturn:
        try:
            _play(line, referee, player)
        finally:
            os._exit(1)

    run_notebooks(line, shell, [job], play)
    os._exit(1)  # this time it made no player


def _play(line: Connection, referee: Referee, player: Function) -> None:
    variables = Snapshot(player)
    line.send(Reply())
    while True:
        variables.restore()  # or a cache would grow for 200 games
        with Guard(*line.recv()) as guard:
            clock = ProcessorClock(guard, player)
            line.send(Reply())
            while question := line.recv():
                line.send(_reply(referee, guard, clock, player, *question))


def _reply(
    referee: Referee,
    guard: Guard,
    clock: ProcessorClock,
    player: Function,
    board: Position,
    side: str,
    allowed: float,
) -> Reply:
    seen = referee.game.as_seen_by(board, side)
    args = [seen, SECONDS] if accepts(player, 2) else [seen]
    start = clock.now()
    move, _, fault = guard.call(player, args, allowed)
    seconds = clock.now() - start
    if not fault:
        move, _, fault = referee.judge(move, board, side)
    if fault and fault.kind == FaultKind.ENDLESS_LOOP:
        return Reply(problem=TOO_SLOW)
    return Reply(move, f"{fault.what}. {fault.where}".strip() if fault else "", seconds)
