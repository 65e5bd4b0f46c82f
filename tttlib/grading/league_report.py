"""A league's results: `league.csv`, and the page."""

from pathlib import Path

from tttlib.arena.record import Record
from tttlib.arena.standings import Standing, standings
from tttlib.grading.report import TEMPLATES, say
from tttlib.grading.results_folder import ResultsFolder
from tttlib.grading.spreadsheets import as_text, csv_bytes
from tttlib.views.replay_data import BOARD_STYLE, SCRIPT, STYLE, replay_data

FIGURES = Standing._fields[2:]  # after the rank and the name
MOST_REPLAYS = 3000  # all the games of 30 players


def write_league(
    out: Path, games: list[Record], absent: dict[str, str], notes: dict[str, str], top: int | None
) -> None:
    table, verdict = standings(games)
    folder = ResultsFolder(out)
    rows = [[str(rank), as_text(name), *(f"{n:g}" for n in rest)] for rank, name, *rest in table]
    blanks = [""] * len(FIGURES)
    rows += [["", as_text(name), *blanks] for name in sorted(absent)]
    folder.add("league.csv", csv_bytes([["rank", "learner", *FIGURES], *rows]))
    hidden = {row.name for row in table if top and row.rank > top}
    shown = [game for game in games if hidden.isdisjoint([game.x, game.o])]
    page = TEMPLATES.get_template("league.html").render(
        title=games[0].game.title,
        table=[row for row in table if row.name not in hidden],
        players=len(table),
        verdict=[line for line in verdict if not any(name in line for name in hidden)],
        forfeits={game.loser: game.forfeit for game in games if game.forfeit},
        absent={} if top else absent,
        notes={name: note for name, note in notes.items() if name not in hidden},
        games=len(shown),
        replays=list(map(replay_data, shown[:MOST_REPLAYS])),
        script=SCRIPT,
        style=BOARD_STYLE + STYLE,
    )
    path = out / folder.add("league.html", page.encode(errors="replace"))
    folder.save()
    for name, why in sorted(absent.items()):
        say(f"Not ranked: {name}. {why}")
    forfeits = sum(row.forfeits for row in table)
    say(f"Ranked {len(table)} players after {len(games)} games, {forfeits} of them forfeited.")
    for line in [*verdict, *folder.warnings, f"Open {path}"]:
        say(line)
