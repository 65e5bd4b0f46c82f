"""Lesson 6: minimax with one known flaw. A function that always agrees with one is said to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from tttlib.checker.exercise import Mistake
from tttlib.exercises import oracle

Choose = Callable[[Sequence[float], bool], float]
SAME = "Its scores are always those of a search in which"


@dataclass(frozen=True)
class FlawedSearch:
    """The flaw is on the turns of `sides` only, since learners often write a branch for each."""

    sides: str
    choose: Choose | None = None
    switches_turn: bool = True
    places_own_mark: bool = True
    depth_step: int = 1
    horizon: int = 99

    def scorer(self) -> Callable[[str, int, str], float]:
        @cache
        def score(position: str, depth: int, mark: str) -> float:
            if oracle.result(position):
                return oracle.score(position, mark, depth)
            if depth >= self.horizon:
                return 0
            rules = self if mark in self.sides else FlawedSearch("")
            placed = mark if rules.places_own_mark else oracle.RIVAL[mark]
            next_mark = oracle.RIVAL[mark] if rules.switches_turn else mark
            children = oracle.moves(position, placed).values()
            scores = [score(child, depth + rules.depth_step, next_mark) for child in children]
            return (rules.choose or _best)(scores, mark == "O")

        return score


def flawed_searches() -> Iterator[tuple[Mistake, FlawedSearch]]:
    for sides, who in [("XO", "each side"), ("O", "O"), ("X", "X")]:
        flaws: list[tuple[str | None, str, dict[str, Any]]] = [
            ("starts_at_zero", "never accepts a score worse than 0", {"choose": _best_or_zero}),
            ("min_max_swapped", "picks its worst score", {"choose": _worst}),
            (None, "takes its first move", {"choose": lambda scores, _: scores[0]}),
            ("last_only", "takes its last move", {"choose": lambda scores, _: scores[-1]}),
            ("zero_falsy", 'takes a best score of 0 for "none yet"', {"choose": _forgetting_zero}),
            ("turn_not_switched", "moves again after its move", {"switches_turn": False}),
            ("wrong_mark", "places the other side's mark", {"places_own_mark": False}),
            ("ignores_depth", "moves without adding to the depth", {"depth_step": 0}),
            ("ignores_depth", "takes 1 off the depth when it moves", {"depth_step": -1}),
        ]
        for name, words, flaw in flaws:
            yield Mistake(name, f"{SAME} {who} {words}."), FlawedSearch(sides, **flaw)
    for horizon in range(1, 9):
        mistake = Mistake("cut_off", f"{SAME} a game still open at depth {horizon} is a draw.")
        yield mistake, FlawedSearch("", horizon=horizon)


def _best(scores: Sequence[float], is_maximizing: bool) -> float:
    return max(scores) if is_maximizing else min(scores)


def _worst(scores: Sequence[float], is_maximizing: bool) -> float:
    return _best(scores, not is_maximizing)


def _best_or_zero(scores: Sequence[float], is_maximizing: bool) -> float:
    return _best([0, *scores], is_maximizing)


def _forgetting_zero(scores: Sequence[float], is_maximizing: bool) -> float:
    """Where `if not best or score > best` ends."""
    best = scores[0]
    for score in scores:
        best = _best([best, score], is_maximizing) if best else score
    return best
