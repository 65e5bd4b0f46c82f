"""`tttlib league`: everybody's `league_move` against everybody's."""

import contextlib
import functools
import random
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import psutil

from tttlib.ai.ladder import LADDER
from tttlib.arena.loop import Forfeit, play_game, random_opening, usual_opening_length
from tttlib.arena.record import Record
from tttlib.arena.referee import Referee
from tttlib.arena.schedule import rounds
from tttlib.checker.course import current
from tttlib.drawing.progress import Progress
from tttlib.game.game import AnyMove, Position
from tttlib.grading.grade import Grader, settle
from tttlib.grading.league_report import write_league
from tttlib.grading.notebook_run import Job, run_notebooks
from tttlib.grading.owners import find_learners
from tttlib.grading.pool import CORES, Pool
from tttlib.grading.report import say
from tttlib.grading.results import Learner
from tttlib.grading.results_folder import require_writable
from tttlib.grading.seat import PLAYER, Seat, audition, league_game
from tttlib.grading.works import lookalikes, read_works

CHECK_SECONDS = 180
ENOUGH_GAMES = 200  # for each player
LEAST_FREE_MB = 200
OURS = "import tttlib\ndef league_move(*args): return tttlib.LADDER[{!r}](*args)"


def league(
    submissions: Path,
    out: Path,
    minutes: int,
    memory_limit: int,
    game: str | None,
    ladder: bool,
    top: int | None,
    seed: int,
) -> None:
    if ladder and game:
        raise ValueError("The players of --ladder know only Connect Four. Leave out --game.")
    run = _League(game, seed)
    try:
        with Pool(memory_limit) as pool:
            with find_learners(submissions, out) as (learners, _):
                require_writable(out)
                with Progress("Checking the players") as progress:
                    show = functools.partial(progress.update, total=len(learners))
                    pool.map(functools.partial(run.admit, pool), learners, show)
            if ladder:
                for name in LADDER:
                    job = Job("", [OURS.format(name)], [PLAYER])
                    run.seats[f"{name} (ladder)"] = Seat(pool, job, {}, None)
            run.play(pool, minutes)
    except KeyboardInterrupt:
        if not run.matches:
            raise
        say("\nStopped early. The table holds the games so far.")
        run.write(out, top)
        raise SystemExit(130) from None
    run.write(out, top)


class _League:
    def __init__(self, game: str | None, seed: int) -> None:
        self.seats: dict[str, Seat] = {}
        self.matches: dict[int, list[Record]] = {}
        self._absent: dict[str, str] = {}  # why, by name
        self._notes: dict[str, str] = {}  # on those who play
        self._file = Path(game).absolute() if game else None
        self._lesson = next(
            (each for each, names in current().lessons.items() if PLAYER in names), ""
        )
        if not (game or self._lesson):
            raise ValueError(f"This course has no exercise {PLAYER}. Give --game.")
        self._referee, self._seed = Referee(league_game(self._file)), seed
        self._opening_length = usual_opening_length(self._referee)

    def admit(self, pool: Pool, learner: Learner) -> None:
        works, files, _ = read_works(learner.files)
        works += lookalikes(learner.files, works)
        runner = functools.partial(audition, self._file) if self._file else run_notebooks
        grader = Grader(pool, {PLAYER: self._lesson}, CHECK_SECONDS, runner, goes_on=True)
        candidates = grader.candidates(works, files)[PLAYER]
        if self._file:  # lesson 14's player must not hide the one for this game
            candidates = [each for each in candidates if each.result.earns_points] or candidates
        result = settle(candidates, self._lesson)
        if not result.passed:
            self._absent[learner.name] = f"`{PLAYER}`: {result.why}"
            return
        if result.sentences:
            self._notes[learner.name] = " ".join(result.sentences)
        if psutil.virtual_memory().available < LEAST_FREE_MB * 2**20:
            raise OSError(f"The memory is full after {len(self.seats)} players. Split the class.")
        job = next(each.job for each in candidates if each.job and each.result is result)
        # Its next run ends at the one check whose result is not known, and plays.
        del job.known[max(step for step, found in job.known.items() if found.passed)]
        seat = self.seats[learner.name] = Seat(pool, job, files, self._file)
        with contextlib.suppress(Forfeit):  # its first game tries again
            seat.start()

    def play(self, pool: Pool, minutes: int) -> None:
        if len(self.seats) < 2:
            reasons = "".join(f"\n  {name!r}, {why}" for name, why in sorted(self._absent.items()))
            raise ValueError(f"A league needs two players. --ladder adds ours.{reasons}")
        for name, note in sorted(self._notes.items()):
            say(f"{name}: {note}")
        say(f"{len(self.seats)} players. Ctrl+C ends the league early, with the table so far.")
        waiting = enumerate(list(self._pairs()))  # the threads share it
        start = time.monotonic()

        def keep_a_core_busy(_: int) -> None:
            for number, pair in waiting:
                if (elapsed := time.monotonic() - start) > 60 * minutes:
                    return
                progress.update(int(elapsed), 60 * minutes)
                self.matches[number] = self._match(number, *sorted(pair))

        with Progress("Playing. Seconds:") as progress:
            pool.map(keep_a_core_busy, range(CORES), lambda _: None)

    def _pairs(self) -> Iterator[tuple[str, str]]:
        games = Counter(dict.fromkeys(sorted(self.seats), 0))
        for pairs in rounds(random.Random(self._seed).sample(list(games), len(games))):
            if min(games.values()) >= ENOUGH_GAMES:
                return
            for pair in pairs:
                games.update(dict.fromkeys(pair, 2))
                yield pair

    def _match(self, number: int, one: str, other: str) -> list[Record]:
        seats = self.seats
        records = []
        chance = random.Random(f"{self._seed} {number}")
        opening = random_opening(self._referee, self._opening_length, chance)

        def ask(name: str, board: Position, side: str) -> AnyMove:
            try:
                return seats[name].ask(board, side)
            except Forfeit as why:
                raise Forfeit(f"{name} {why}") from None

        with seats[one].lock, seats[other].lock:
            for x, o in [(one, other), (other, one)]:
                with seats[x].playing(chance), seats[o].playing(chance):
                    records.append(play_game(self._referee, x, o, ask, opening))
        return records

    def write(self, out: Path, top: int | None) -> None:
        games = [game for number in sorted(self.matches) for game in self.matches[number]]
        idle = self.seats.keys() - {game.x for game in games}
        absent = self._absent | dict.fromkeys(idle, "No time was left.")
        write_league(out, games, absent, self._notes, top)
