"""Strengths that allow for the opponents met, and the gaps that are too wide to be chance.

This is Bradley and Terry's model: strength a scores a / (a + b) of the points against strength b.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import Any

from tttlib.arena.record import Record

RISK = 0.04  # of a false claim. The test is rough, so this leaves room below 1 in 20
FEW_PLAYERS = 4
Leads = dict[str, list[float]]  # by opponent: from -1 for both games lost, to 1 for both won


def strengths(games: Sequence[Record]) -> dict[str, float]:
    """Everybody is also given a draw with a player of strength 1, so that none is infinite."""
    points: dict[Any, dict[Any, float]] = defaultdict(lambda: defaultdict(float))
    for game in games:
        points[game.x][game.o] += game.points("X")
        points[game.o][game.x] += game.points("O")
    names, average = list(points), object()
    for name in names:
        points[name][average] = points[average][name] = 0.5
    found = dict.fromkeys(points, 1.0)
    for _ in range(1000):
        before = dict(found)
        for name, own in before.items():
            gained = lost = 0.0
            for other, scored in points[name].items():
                gained += scored * found[other] / (own + found[other])
                lost += points[other][name] / (own + found[other])
            found[name] = gained / lost
        if all(abs(found[name] / before[name] - 1) < 1e-8 for name in names):
            break
    return {name: found[name] / found[average] for name in names}


def sure_gaps(games: Sequence[Record], strength: dict[str, float]) -> set[tuple[str, str]]:
    """Each (stronger, weaker) that the games show.

    All the pairs share one risk. With many players that would leave nearly every rank open. So
    once one gap has shown that the players are not all alike, each pair gets the whole risk.
    """
    leads, ranked = _leads(games), sorted(strength, key=strength.__getitem__, reverse=True)
    widths = {pair: _width(*pair, leads, strength) for pair in itertools.combinations(ranked, 2)}

    def wider_than_chance(risk: float) -> set[tuple[str, str]]:
        needed = NormalDist().inv_cdf(1 - risk / 2)
        return {pair for pair, width in widths.items() if width > needed}

    gaps = wider_than_chance(RISK / max(1, len(widths)))
    return wider_than_chance(RISK) if gaps and len(ranked) > FEW_PLAYERS else gaps


def _width(high: str, low: str, leads: dict[str, Leads], strength: dict[str, float]) -> float:
    """A gap in standard deviations. If the two were equal, the surprises would about cancel."""
    equal, surprises = sqrt(strength[high] * strength[low]), list(leads[high].get(low, []))
    for name, weight in [(high, 0.5), (low, -0.5)]:
        for other, scored in leads[name].items():
            if other not in (high, low):
                expected = (equal - strength[other]) / (equal + strength[other])
                for lead in scored:
                    surprises.append(weight * (lead - expected))
    # The largest is taken off, because a few games can mislead. So is noise from rounding.
    margin = sum(surprises) - max([0.25, *map(abs, surprises)])
    return margin / hypot(*surprises) if margin > 0 else 0


def _leads(games: Sequence[Record]) -> dict[str, Leads]:
    """An opening's two games are one piece of evidence. A player's repeats are none."""
    leads: dict[str, Leads] = defaultdict(lambda: defaultdict(list))
    waiting, seen = {}, set()
    for game in games:
        opening = tuple(game.moves[: game.opening])
        if (game.o, game.x, opening) not in waiting:
            waiting[game.x, game.o, opening] = game
            continue
        for as_x, as_o in itertools.permutations([game, waiting.pop((game.o, game.x, opening))]):
            if (key := (as_x.x, tuple(as_x.moves), tuple(as_o.moves))) not in seen:
                seen.add(key)
                leads[as_x.x][as_x.o].append(as_x.points("X") - as_o.points("X"))
    return leads
