"""Patterns in the wins that a function misses or invents. Several lessons look for them."""

from collections.abc import Callable
from typing import Any

from tttlib import Board, Move
from tttlib.judging import Like, Mistake, Trial

from .judges import listing
from .oracle import LINES, RIVAL, SQUARES, lines_of, position_in

Line = tuple[int, int, int]
GROUPS = {"in a row": [*LINES][:3], "in a column": [*LINES][3:6], "on a diagonal": [*LINES][6:]}


def missed_lines(overlooked: list[list[Line]]) -> Mistake | None:
    """Given the winning lines of each failure: are they all among a few?"""
    missed = {lines[0] for lines in overlooked if len(lines) == 1}
    if len(missed) > 5 or not all(lines and missed.issuperset(lines) for lines in overlooked):
        return None
    whole = {name: lines for name, lines in GROUPS.items() if missed.issuperset(lines)}
    rest = missed.difference(*whole.values())
    places = [*whole, *(f"on {name}" for line, name in LINES.items() if line in rest)]
    return Mistake("missing_line", f"Every win that it misses is {listing(places)}.", is_vague=True)


def false_line(invented: list[tuple[Trial, str]]) -> Mistake | None:
    """The squares that the player holds in every position that was wrongly taken for a win."""
    shared = sorted(set.intersection(*(owned(position, t.args.player) for t, position in invented)))
    if len(shared) not in (2, 3):
        return None
    advice = f"In each win that it invents, the player holds {listing(shared, 'and')}: no line."
    return Mistake("mistyped_line", advice, invented[0][0], shared)


def for_the_wrong_side(answer: Callable[[Board, str], Any]) -> list[Like]:
    programs: dict[str, Callable[[Board, str], Any]] = {
        "X, whoever `player` is": lambda board, _: answer(board, "X"),
        "O, whoever `player` is": lambda board, _: answer(board, "O"),
        "either player": lambda board, _: answer(board, "X") + answer(board, "O"),
        "the other player": lambda board, player: answer(board, RIVAL[player]),
    }
    return [Like("ignores_player", f"It always answers for {w}.", programs[w]) for w in programs]


def winning_lines(trial: Trial) -> list[Line]:
    return lines_of(position_in(trial), "X") + lines_of(position_in(trial), "O")


def owned(position: str, mark: str) -> set[Move]:
    return {square for square, held in zip(SQUARES, position, strict=True) if held == mark}
