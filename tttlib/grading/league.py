"""`tttlib league`: everybody's `league_move` against everybody's, at Connect Four."""

import itertools
import math
import random
import time
from pathlib import Path
from typing import NamedTuple

from tttlib.ai.ladder import LADDER
from tttlib.arena.standings import Played, standings
from tttlib.drawing.progress import Progress
from tttlib.game.game import CONNECT_FOUR
from tttlib.game.rules import OTHER, Move, seen_by
from tttlib.grading.owners import find_learners
from tttlib.grading.pool import CORES, Pool
from tttlib.grading.report import TEMPLATES, say
from tttlib.grading.results import Learner
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.seat import PLAYER, Seat
from tttlib.grading.spreadsheets import as_text, csv_bytes
from tttlib.grading.submissions import scratch_path
from tttlib.grading.works import read_works

SECONDS, LEAST_SECONDS, BANK = 0.2, 0.1, 1.0  # for a move; and for a game, to pay for overruns
MOVES = 38  # nearly all games are shorter, after their opening
MOST_OPENINGS, LEAST_ROUNDS = 2, 3
MOST_PROCESSES = 40  # with more players, each one's process ends after its match
COLUMNS = ["rank", "learner", "points", "won", "drawn", "lost", "forfeits"]


class Plan(NamedTuple):
    seconds: float
    openings: int
    swiss_rounds: int  # 0 for all against all


class Record(NamedTuple):
    played: Played
    moves: list[Move]
    reason: str = ""  # for a forfeit


def plan_for(players: int, minutes: float, cores: int) -> Plan:
    """As much as fits, even if every player takes all its time."""
    thinking = 60 * minutes * min(cores, players // 2) / MOVES
    seconds = thinking / (players * (players - 1))
    if seconds >= LEAST_SECONDS or players <= LEAST_ROUNDS + 1:
        openings = max(1, min(MOST_OPENINGS, int(seconds / SECONDS)))
        return Plan(min(SECONDS, max(LEAST_SECONDS, math.floor(100 * seconds) / 100)), openings, 0)
    return Plan(LEAST_SECONDS, 1, max(LEAST_ROUNDS, int(thinking / LEAST_SECONDS / players)))


def league(
    submissions: Path,
    out: Path,
    minutes: int,
    memory_limit: int,
    ladder: bool,
    top: int | None,
    seed: int,
) -> None:
    with Pool(memory_limit) as pool:
        with find_learners(submissions, out) as (learners, _):
            found = {learner.name: _seat(learner, pool) for learner in learners}
        absent = {name: why for name, why in found.items() if isinstance(why, str)}
        theirs = {name: seat for name, seat in found.items() if isinstance(seat, Seat)}
        ours = {
            f"{name} (ladder)": Seat(
                pool, [f"import tttlib\n{PLAYER} = tttlib.LADDER[{name!r}]"], {}
            )
            for name in (LADDER if ladder else ())
        }
        run = _League(theirs | ours, pool, random.Random(seed), absent)
        plan = run.play(minutes)
    borrowers = {name for name, seat in theirs.items() if seat.has_borrowed}
    absent |= dict.fromkeys(sorted(borrowers), "hands its move to a player of the course.")
    records = [record for record in run.records if borrowers.isdisjoint(record.played[:2])]
    _write(out, records, absent, plan, top)


def _seat(learner: Learner, pool: Pool) -> Seat | str:
    """Or why there is none."""
    works, files, _ = read_works(learner.files)
    found = [(w, w.program) for w in works if w.program and w.program.defines(PLAYER)]
    found = [each for each in found if not each[0].is_set_aside] or found[-1:]
    if len(found) > 1:
        return f"has `{PLAYER}` in several files: {', '.join(work.name for work, _ in found)}."
    for work, program in found:
        return Seat(pool, program.cells, files, scratch_path(work.parts[:-1]))
    return f"handed in no `{PLAYER}`."


class _League:
    def __init__(
        self, seats: dict[str, Seat], pool: Pool, chance: random.Random, absent: dict[str, str]
    ) -> None:
        self.records: list[Record] = []
        self._seats = dict(chance.sample(list(seats.items()), len(seats)))
        self._pool, self._chance, self._absent = pool, chance, absent

    def play(self, minutes: float) -> Plan:
        with Progress("Loading the players") as progress:
            self._pool.map(self._admit, self._seats, lambda n: progress.update(n, len(self._seats)))
        names = [name for name in self._seats if name not in self._absent]
        if len(names) < 2:
            reasons = "".join(f"\n  {name!r} {why}" for name, why in self._absent.items())
            raise ValueError(f"A league needs two players. --ladder adds ours.{reasons}")
        plan = self._plan = plan_for(len(names), minutes, CORES)
        say(f"{len(names)} players. {_in_words(plan)}")
        # Two random moves, which every pairing plays from both sides.
        columns = self._chance.sample(range(CONNECT_FOUR.cols**2), plan.openings)
        self._openings = [divmod(each, CONNECT_FOUR.cols) for each in columns]
        rounds = plan.swiss_rounds or len(names) - 1 + len(names) % 2
        total, counted, start = rounds * (len(names) // 2), itertools.count(1), time.monotonic()

        def show(_: int) -> None:
            done = next(counted)
            left = math.ceil((time.monotonic() - start) * (total / done - 1) / 60)
            progress.say(f"Match {done} of {total}. Minutes left: about {left}")

        with Progress("") as progress:
            for number in range(rounds):
                pairs = self._swiss(names) if plan.swiss_rounds else _circle(names, number)
                self.records += itertools.chain(*self._pool.map(self._match, pairs, show))
        return plan

    def _admit(self, name: str) -> None:
        if problem := self._seats[name].start():
            self._absent[name] = problem
        if len(self._seats) > MOST_PROCESSES:
            self._seats[name].close()

    def _swiss(self, names: list[str]) -> list[tuple[str, str]]:
        """Neighbours in the table meet, if they have not yet. An odd one out wins two games."""
        played = [record.played for record in self.records]
        waiting = [each.name for each in standings(played)] or list(names)
        met = {(game.x, game.o) for game in played}
        if len(waiting) % 2:
            bye = max(reversed(waiting), key=lambda name: (name, "") not in met)
            waiting.remove(bye)
            self.records += [Record(Played(bye, "", "X"), [])] * 2
        pairs = []
        while waiting:
            first = waiting.pop(0)
            pairs.append((first, max(waiting, key=lambda name: (first, name) not in met)))
            waiting.remove(pairs[-1][1])
        return pairs

    def _match(self, pair: tuple[str, str]) -> list[Record]:
        sides = itertools.product(self._openings, [pair, pair[::-1]])
        records = [self._game(*names, opening) for opening, names in sides]
        for name in pair if len(self._seats) > MOST_PROCESSES else ():
            self._seats[name].close()
        return records

    def _game(self, x: str, o: str, opening: tuple[int, ...]) -> Record:
        game, seconds = CONNECT_FOUR, self._plan.seconds
        board, moves, bank = game.start(), list[Move](), {"X": BANK, "O": BANK}
        while not (result := game.result(board)):
            side, name = [("X", x), ("O", o)][len(moves) % 2]
            move, problem = game.clicked(board, (0, opening[len(moves) % 2])), ""
            if len(moves) >= len(opening):
                allowed, seed = seconds + bank[side], str((x, o, moves))
                reply = self._seats[name].ask(seen_by(board, side), seconds, allowed, seed)
                bank[side] -= max(0, reply.seconds - seconds)
                move, problem = reply.move, reply.problem or "ran out of time." * (bank[side] < 0)
            if problem or move is None or move not in game.moves(board):
                reason = f"{name} {problem or f'played {move}, where no piece can land.'}"
                return Record(Played(x, o, OTHER[side], is_forfeit=True), moves, reason)
            board = game.after(board, move, side)
            moves.append(move)
        return Record(Played(x, o, result), moves)


def _circle(names: list[str], number: int) -> list[tuple[str, str]]:
    """One round of all against all: the first stays, and the others move round it."""
    first, *others = names + [""] * (len(names) % 2)
    ring = [first, *others[number:], *others[:number]]
    pairs = [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
    return [pair for pair in pairs if all(pair)]


def _in_words(plan: Plan) -> str:
    system = "Everybody plays everybody"
    if plan.swiss_rounds:
        system = (
            f"All against all would take too long, so there are {plan.swiss_rounds} Swiss rounds"
        )
    return f"{system}: {2 * plan.openings} games a match, with {plan.seconds:g} seconds a move."


def _write(
    out: Path, records: list[Record], absent: dict[str, str], plan: Plan, top: int | None
) -> None:
    table, folder = standings(record.played for record in records), ResultsFolder(out)
    rows = [[str(rank), as_text(name), *(f"{n:g}" for n in rest)] for rank, name, *rest in table]
    rows += [["", as_text(name), *[""] * len(COLUMNS[2:])] for name in sorted(absent)]
    folder.add("league.csv", csv_bytes([COLUMNS, *rows]))
    shown = [each for each in table if each.rank <= (top or len(table))]
    places = {each.name: place for place, each in enumerate(shown)}
    games = [
        [places[x], places[o], result, moves, reason.replace("`", "")]
        for (x, o, result, _), moves, reason in records
        if x in places and o in places
    ]
    page = TEMPLATES.get_template("league.html").render(
        table=shown, games=games, absent={} if top else absent, rules=_in_words(plan)
    )
    path = out / folder.add("league.html", page.encode(errors="replace"))
    folder.save()
    for line in [*(f"Not ranked: {name} {why}" for name, why in absent.items()), *folder.warnings]:
        say(line)
    forfeits = sum(each.forfeits for each in table)
    say(f"Ranked {len(table)} players after {len(records)} games, {forfeits} of them forfeited.")
    say(f"Open {path}")
