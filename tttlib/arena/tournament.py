"""Tournaments between players."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from tttlib.arena.loop import Forfeit, play_game, random_opening, usual_opening_length
from tttlib.arena.rating import FEW_PLAYERS
from tttlib.arena.record import Record
from tttlib.arena.referee import Referee, admit
from tttlib.arena.schedule import rounds
from tttlib.arena.standings import Standing, standings
from tttlib.drawing.markup import paragraphs
from tttlib.drawing.progress import Progress
from tttlib.drawing.tournament_chart import plot_results
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position, Rule
from tttlib.game.notation import position_text
from tttlib.game.rules import Player, is_whole
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Counts = tuple[int, int, int]


@dataclass(frozen=True, repr=False)
class Table:
    """`verdict` says how sure the order is, and `notes` tells of forfeits."""

    games: list[Record]
    results: dict[tuple[str, str], Counts]  # by X's name and O's: X wins, draws, O wins
    standings: list[Standing]
    verdict: list[str]
    notes: list[str]
    _forfeits: list[str]  # a chart would show these as games that were played and lost

    @property
    def totals(self) -> dict[str, Counts]:
        """Each player's (wins, draws, losses), over both sides, the best first."""
        return {each.name: (each.won, each.drawn, each.lost) for each in self.standings}

    def losses(self, name: str) -> list[Record]:
        """The games that this player lost. `ttt.replay` shows one."""
        if name not in list(self.totals):
            raise ValueError(f"No player is called {name!r}. The names are {list(self.totals)}.")
        return [game for game in self.games if game.loser == name]

    def plot(self) -> "Figure":
        """Draw one bar for each pairing or, if there are many players, for each player."""
        if len(self.standings) > FEW_PLAYERS:
            return plot_results(self.totals, ["wins", "draws", "losses"], self._forfeits)
        bars = {f"X: {x}, O: {o}": counts for (x, o), counts in self.results.items()}
        return plot_results(bars, ["X wins", "draws", "O wins"], self._forfeits)

    def _grids(self) -> list[list[list[str]]]:
        games = [["Plays X", "Plays O", "X wins", "Draws", "O wins"]]
        games += [list(map(str, names + counts)) for names, counts in self.results.items()]
        ranks = [["Rank", "Player", "Points", "Wins", "Draws", "Losses", "Possible ranks"]]
        for row in self.standings:
            cells = row.rank, row.name, f"{row.points:.10g}", row.won, row.drawn, row.lost
            possible = " to ".join(map(str, sorted({row.best_rank, row.worst_rank})))
            ranks.append([*map(str, cells), possible])
        if len(self.standings) > FEW_PLAYERS:
            return [ranks]
        return [games, [row[:-1] for row in ranks]]

    def __repr__(self) -> str:
        lines = []
        for grid in self._grids():
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            for row in grid:
                cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
                lines.append("  ".join(cells))
            lines.append("")
        return "\n".join(lines + self.verdict + self.notes).rstrip()

    def _repr_html_(self) -> str:
        tables = ""
        for heading, *rows in self._grids():
            head = _html_row(heading, "th")
            body = "".join(_html_row(row, "td") for row in rows)
            tables += (
                '<table style="font-size:1em;margin:0 3em 1em 0">'
                f"<thead>{head}</thead><tbody>{body}</tbody></table>"
            )
        layout = "display:flex;flex-wrap:wrap;align-items:flex-start"
        words = paragraphs(*self.verdict, *self.notes)
        return f'<div style="{layout}">{tables}</div>{words}'


def _html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def tournament(
    players: Mapping[str, Player | str],
    *,
    games: int = 100,
    seed: int | None = 0,
    rows: int = 3,
    cols: int = 3,
    k: int | None = None,
    make_move: Rule | None = None,
    check_winner: Rule | None = None,
    game: Game | None = None,
    openings: int | None = None,
) -> Table:
    """Play `games` games between each pair of players, who take turns to be X.

    Each pair of games starts with the same random moves. `openings` says how many: by default
    none in Tic Tac Toe, and up to four in other games. The same seed gives the same games.
    A player that gives no legal move loses that game.
    """
    if not isinstance(players, Mapping) or len(players) < 2:
        raise ValueError(
            "A tournament needs a dictionary of two or more players, "
            'such as {"mine": ai_move, "ours": "hard"}.'
        )
    if not is_whole(games) or games < 1:
        raise ValueError(f"games must be a whole number above 0, not {games!r}.")
    if openings is not None and (not is_whole(openings) or openings < 0):
        raise ValueError(f"openings must be a number of moves, 0 or more, not {openings!r}.")
    game = game_of(game, rows=rows, cols=cols, k=k, make_move=make_move, check_winner=check_winner)
    if seed is None:
        seed = random.SystemRandom().getrandbits(64)
    seed = int(seed) if is_whole(seed) else seed  # `random` refuses NumPy's whole numbers
    pairs, played = list(itertools.combinations(players, 2)), list[Record]()
    first_faults: dict[str, tuple[Position, Fault]] = {}

    def ask(name: str, board: Position, side: str) -> AnyMove:
        move, _, fault = contestants[name].ask(referee, board, side)
        if fault:
            first_faults.setdefault(name, (referee.game.as_seen_by(board, side), fault))
            raise Forfeit(f"{name} {fault.what}.")
        return move

    with Guard(seed) as guard, Progress("Playing games") as progress:
        referee = Referee(game, guard)
        contestants = dict(zip(players, admit(players.values(), referee), strict=True))
        length = usual_opening_length(referee) if openings is None else openings
        for x, o, opening in _fixtures(list(players), games, referee, length, random.Random(seed)):
            progress.update(len(played), games * len(pairs))
            played.append(play_game(referee, x, o, ask, opening))

    tally = Counter((each.x, each.o, each.result) for each in played)
    results = {}
    for pair in pairs:
        for x, o in [pair, pair[::-1]] if games > 1 else [pair]:
            results[x, o] = (tally[x, o, "X"], tally[x, o, "draw"], tally[x, o, "O"])
    ranked, verdict = standings(played)
    if any(each.opening for each in played):
        verdict.append(f"Each pair of games had a random opening (`openings={length}`).")
    forfeits = [_forfeits_of(row, *first_faults[row.name]) for row in ranked if row.forfeits]
    notes = [warning + why for warning, why in forfeits]
    return Table(played, results, ranked, verdict, notes, [warning for warning, _ in forfeits])


def _fixtures(
    names: list[str], games: int, referee: Referee, length: int, chance: random.Random
) -> Iterator[tuple[str, str, list[AnyMove]]]:
    """X, O and the opening of each game. Each is seeded, so that no other changes its course."""
    pairs = itertools.combinations(names, 2)
    seeds = {pair: [chance.getrandbits(64) for _ in range(games)][::-1] for pair in pairs}
    for pair in itertools.chain.from_iterable(rounds(names)):
        if not seeds[pair]:
            return
        opening = random_opening(referee, length, chance)
        for x, o in [pair, pair[::-1]]:
            if seeds[pair]:
                random.seed(seeds[pair].pop())
                yield x, o, opening


def _forfeits_of(row: Standing, seen: Position, fault: Fault) -> tuple[str, str]:
    """A warning, and the details that can follow it."""
    lost = "1 game, and lost it" if row.forfeits == 1 else f"{row.forfeits} games, and lost them"
    warning = f"{row.name} gave no legal move in {lost}."
    if fault == NOT_WRITTEN:
        return f"{warning} It is not written yet.", ""
    why = f" On {position_text(seen)} it {fault.what}. {fault.where}".rstrip()
    return warning, f"{why} It was not asked again." if fault.was_stopped else why
