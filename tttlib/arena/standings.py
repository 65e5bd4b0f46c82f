"""A ranked table, for a tournament and for the class's league."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Played(NamedTuple):
    x: str
    o: str
    result: str  # "X", "O" or "draw"
    is_forfeit: bool = False


class Standing(NamedTuple):
    rank: int
    name: str
    points: float
    won: int
    drawn: int
    lost: int
    forfeits: int  # they are among the lost


def standings(games: Iterable[Played]) -> list[Standing]:
    """A win is 1 point and a draw a half. Equal points share a rank."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for game in games:
        for name, side in [(game.x, "X"), (game.o, "O")]:
            outcome = {side: "won", "draw": "drawn"}.get(game.result, "lost")
            tallies[name].update({outcome: 1, "forfeits": outcome == "lost" and game.is_forfeit})
    tallies.pop("", None)  # the opponent of a bye
    points = {name: tally["won"] + tally["drawn"] / 2 for name, tally in tallies.items()}
    return [
        Standing(
            1 + sum(other > points[name] for other in points.values()),
            name,
            points[name],
            *(tallies[name][column] for column in Standing._fields[3:]),
        )
        for name in sorted(points, key=points.__getitem__, reverse=True)
    ]
