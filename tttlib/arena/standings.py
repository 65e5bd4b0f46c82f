"""A ranked table that says how sure it is, for a tournament and for the class's league."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log10
from typing import NamedTuple

from tttlib.arena.rating import FEW_PLAYERS, strengths, sure_gaps
from tttlib.arena.record import Record


class Standing(NamedTuple):
    rank: int
    name: str
    points: float  # 1 for a win, and a half for a draw
    won: int
    drawn: int
    lost: int
    forfeits: int  # they are among the lost
    rating: int  # as in chess: 1500 is average, and 400 more scores ten points to one
    best_rank: int  # the games leave open the ranks from this to the next
    worst_rank: int


class Standings(NamedTuple):
    rows: list[Standing]  # the best first. Equal ratings share a rank
    verdict: list[str]  # sentences: how sure the order is, and whether games repeat


def standings(games: Sequence[Record]) -> Standings:
    strength, rows = strengths(games), []
    gaps = sure_gaps(games, strength)
    above, below = Counter(low for _, low in gaps), Counter(high for high, _ in gaps)
    scores, forfeits = defaultdict(list), Counter(game.loser for game in games if game.forfeit)
    for game in games:
        scores[game.x].append(game.points("X"))
        scores[game.o].append(game.points("O"))
    for name, own in strength.items():
        rank = 1 + len([other for other in strength.values() if other > own * 1.00001])
        won, drawn, lost = map(scores[name].count, (1, 0.5, 0))
        tally = sum(scores[name]), won, drawn, lost, forfeits[name]
        ranks = 1 + above[name], len(strength) - below[name]
        rows.append(Standing(rank, name, *tally, round(1500 + 400 * log10(own)), *ranks))
    rows.sort(key=lambda row: row.rank)
    return Standings(rows, _how_sure(rows, gaps) + _repeats(games))


def _how_sure(rows: list[Standing], gaps: set[tuple[str, str]]) -> list[str]:
    if len(rows) > FEW_PLAYERS:
        if not gaps:
            return ["Every gap in this table could be chance."]
        first = f"{rows[0].name} is stronger than all the others."
        if rows[0].worst_rank > 1:
            first = f"First place could be chance: {rows[0].name} may not be the strongest."
        return [first, "A range of ranks shows what the games leave open."]
    sentences = []
    for row, following in itertools.pairwise(rows):
        if weaker := [str(other.name) for other in rows if (row.name, other.name) in gaps]:
            *rest, last = weaker
            listed = f"{', '.join(rest)} and {last}" if rest else last
            sentences.append(f"{row.name} is stronger than {listed}.")
        if row.rank == following.rank:
            sentences.append(f"These games do not tell {row.name} and {following.name} apart.")
        elif (row.name, following.name) not in gaps:
            sentences.append(f"The gap between {row.name} and {following.name} could be chance.")
    return sentences


def _repeats(games: Sequence[Record]) -> list[str]:
    """Random players too play a short game twice now and then. That is not worth a word."""
    whole, by_pairing = [tuple(game.moves) for game in games], defaultdict(list)
    for game, moves in zip(games, whole, strict=True):
        by_pairing[game.x, game.o].append(moves)
    if all(len(set(some)) >= 0.8 * len(some) for some in [whole, *by_pairing.values()]):
        return []
    return [
        f"Games repeat: {len(whole) - len(set(whole)):,} of the {len(whole):,} had been played "
        "before, move for move. A repeat is no new evidence."
    ]
