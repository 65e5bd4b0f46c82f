"""Tournaments between players."""

import itertools
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from tttlib.arena.referee import Contestant, Referee, as_player
from tttlib.arena.standings import Played, Standing, standings
from tttlib.drawing.markup import paragraphs
from tttlib.drawing.progress import Progress
from tttlib.drawing.tournament_chart import plot_results
from tttlib.game.choice import game_of
from tttlib.game.game import Game, Rule
from tttlib.game.notation import board_text
from tttlib.game.rules import OTHER, Board, Player, is_whole, seen_by
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Counts = tuple[int, int, int]
MOST_PAIRS = 12  # with more, each player gets one row
LONGEST_GAME = 10  # times the number of squares. By rules that let it go on, it is then a draw


@dataclass(frozen=True, repr=False)
class Table:
    """`results[x_name, o_name]` is (X wins, draws, O wins). `notes` tells of forfeits."""

    results: dict[tuple[str, str], Counts]
    notes: list[str]
    standings: list[Standing]
    _forfeits: list[str]  # a chart would show these as games that were played and lost

    @property
    def totals(self) -> dict[str, Counts]:
        """Each player's (wins, draws, losses), over both sides, the best first."""
        return {each.name: (each.won, each.drawn, each.lost) for each in self.standings}

    def plot(self) -> "Figure":
        """Draw one bar for each pairing or, if there are many, for each player."""
        if len(self.results) > MOST_PAIRS:
            return plot_results(self.totals, ["wins", "draws", "losses"], self._forfeits)
        bars = {f"X: {x}, O: {o}": counts for (x, o), counts in self.results.items()}
        return plot_results(bars, ["X wins", "draws", "O wins"], self._forfeits)

    def _grids(self) -> list[list[list[str]]]:
        games = [["Plays X", "Plays O", "X wins", "Draws", "O wins"]]
        for (x_name, o_name), counts in self.results.items():
            games.append([str(x_name), str(o_name), *map(str, counts)])
        ranks = [["Rank", "Player", "Points", "Wins", "Draws", "Losses"]]
        for rank, name, *numbers, _ in self.standings:
            ranks.append([str(rank), str(name), *(f"{count:.10g}" for count in numbers)])
        return [ranks] if len(self.results) > MOST_PAIRS else [games, ranks]

    def __repr__(self) -> str:
        lines = []
        for grid in self._grids():
            widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
            for row in grid:
                cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
                lines.append("  ".join(cells))
            lines.append("")
        return "\n".join(lines + self.notes).rstrip()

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
        return f'<div style="{layout}">{tables}</div>' + paragraphs(*self.notes)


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
) -> Table:
    """Play `games` games between each pair of players, who take turns to be X.

    The same seed gives the same games. A player that gives no legal move loses that game.
    """
    if not isinstance(players, Mapping) or len(players) < 2:
        raise ValueError(
            "A tournament needs a dictionary of two or more players, "
            'such as {"mine": ai_move, "ours": "hard"}.'
        )
    if not is_whole(games) or games < 1:
        raise ValueError(f"games must be a whole number above 0, not {games!r}.")
    game = game_of(game, rows=rows, cols=cols, k=k, make_move=make_move, check_winner=check_winner)
    contestants = {name: Contestant(as_player(player, game)) for name, player in players.items()}
    pairs = list(itertools.combinations(contestants, 2))
    tallies = {order: Counter[str]() for pair in pairs for order in (pair, pair[::-1])}
    forfeits: dict[str, list[tuple[Board, Fault]]] = {name: [] for name in contestants}

    played: list[Played] = []

    def play_game(names: dict[str, str]) -> Played:
        board, side = game.start(), "X"
        for _ in range(LONGEST_GAME * game.rows * game.cols):
            if (result := referee.result(board)) or not referee.run(game.moves, board):
                break
            move, _, fault = contestants[names[side]].ask(referee, board, side)
            if fault:
                forfeits[names[side]].append((seen_by(board, side), fault))
            if move is None:
                return Played(names["X"], names["O"], OTHER[side], is_forfeit=True)
            board, side = referee.run(game.after, board, move, side), OTHER[side]
        return Played(names["X"], names["O"], result or "draw")

    if seed is None:
        seed = random.SystemRandom().getrandbits(64)
    seed = int(seed) if is_whole(seed) else seed  # `random` refuses NumPy's whole numbers
    with Guard(seed) as guard, Progress("Playing games") as progress:
        seeds, referee = random.Random(seed), Referee(game, guard)
        for done, (pair, number) in enumerate(itertools.product(pairs, range(games))):
            progress.update(done, games * len(pairs))
            x_name, o_name = pair[::-1] if number % 2 else pair
            random.seed(seeds.getrandbits(64))
            played.append(play_game({"X": x_name, "O": o_name}))
            tallies[x_name, o_name][played[-1].result] += 1

    results = {
        order: (tally["X"], tally["draw"], tally["O"])
        for order, tally in tallies.items()
        if tally  # with games=1, only one of the two orders is played
    }
    notes, warnings = [], []
    for name, lost in forfeits.items():
        for board, fault in lost[:1]:
            lost_games = f"{len(lost)} games, and lost them" if lost[1:] else "1 game, and lost it"
            warning = f"{name} gave no legal move in {lost_games}."
            why = f" On {board_text(board)} it {fault.what}. {fault.where}".rstrip()
            why += " It was not asked again." if fault.was_stopped else ""
            if fault == NOT_WRITTEN:
                warning, why = f"{warning} It is not written yet.", ""
            warnings.append(warning)
            notes.append(warning + why)
    return Table(results, notes, standings(played), warnings)
