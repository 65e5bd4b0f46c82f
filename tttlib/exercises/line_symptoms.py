"""Patterns in the wins that a function misses or invents. Several lessons look for them."""

from collections.abc import Callable

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Trial
from tttlib.exercises import oracle
from tttlib.exercises.oracle import LINES, lines_of
from tttlib.exercises.vocabulary import listing
from tttlib.game.rules import Move

Line = tuple[int, int, int]
GROUPS = {"in a row": [*LINES][:3], "in a column": [*LINES][3:6], "on a diagonal": [*LINES][6:]}


def missed_lines(seen: Evidence, wins: Callable[[Trial], list[Line]]) -> Mistake | None:
    """Some lines are missed whenever they are the only win, and every failure is such a miss."""
    alone = [(lines[0], trial) for trial in seen.trials if len(lines := wins(trial)) == 1]
    found = {line for line, trial in alone if not trial.problem}
    missed = {line for line, _ in alone} - found
    if found and seen.all_failures(lambda t: wins(t) and set(wins(t)) <= missed):
        return missing_line(missed)
    return None


def missing_line(missed: set[Line]) -> Mistake:
    whole = {name: lines for name, lines in GROUPS.items() if missed >= set(lines)}
    rest = missed.difference(*whole.values())
    places = [*whole, *(f"on {name}" for line, name in LINES.items() if line in rest)]
    advice = f"Every win that it misses is {listing(places)}."
    return Mistake("missing_line", advice, is_vague=True)


def false_line(invented: list[tuple[Trial, str]]) -> Mistake | None:
    """The squares that the player holds in every position that was wrongly taken for a win."""
    shared = sorted(set.intersection(*(owned(position, t.args.player) for t, position in invented)))
    if len(shared) not in (2, 3):
        return None
    advice = (
        f"In each win that it invents, the player holds {listing(shared, 'and')}. That is no line."
    )
    return Mistake("mistyped_line", advice, invented[0][0], shared)


def for_the_wrong_side(
    seen: Evidence, is_right_for: Callable[[Trial, str], bool]
) -> Mistake | None:
    sides = {"X, whoever `player` is": "X", "O, whoever `player` is": "O", "either player": "XO"}
    for words, marks in sides.items():
        if all(is_right_for(trial, marks) for trial in seen.trials):
            return Mistake("ignores_player", f"It always answers for {words}.")
    if seen.always(lambda t: is_right_for(t, oracle.RIVAL[t.args.player])):
        return Mistake("ignores_player", "It always answers for the other player.")
    return None


def winning_lines(trial: Trial) -> list[Line]:
    return lines_of(trial.position, "X") + lines_of(trial.position, "O")


def owned(position: str, mark: str) -> set[Move]:
    return {square for square, held in zip(oracle.SQUARES, position, strict=True) if held == mark}
