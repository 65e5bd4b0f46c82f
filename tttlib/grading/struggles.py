"""Where a class struggled, by its learners' records."""

import itertools
import statistics
from collections import defaultdict
from typing import NamedTuple

from tttlib.checker.learner_record import CHECK, PREDICTION, Entry, entries_in
from tttlib.grading.results import Learner

SHOWN = 8


class Struggle(NamedTuple):
    average: float  # of the failed tries before the first pass
    most: int
    exercise: str
    learners: int
    stuck: int


class Surprise(NamedTuple):
    wrong: int
    learners: int
    question: str
    guess: str  # the commonest wrong one


def _histories(everyone: list[Learner], kind: str) -> dict[str, list[list[Entry]]]:
    """For each exercise or question, the entries of each learner who has any."""
    histories: dict[str, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    for learner in everyone:
        for entry in entries_in(learner.record, kind):
            histories[entry.about][learner.name].append(entry)
    return {about: list(by_learner.values()) for about, by_learner in histories.items()}


def struggles(everyone: list[Learner], exercises: list[str]) -> list[Struggle]:
    found = []
    for exercise, histories in _histories(everyone, CHECK).items():
        failures = [itertools.takewhile(lambda each: not each.is_right, h) for h in histories]
        tries = [len({str(entry.version) for entry in each}) for each in failures]
        stuck = len([each for each in histories if not any(entry.is_right for entry in each)])
        if exercise in exercises and any(tries):
            found.append(Struggle(statistics.mean(tries), max(tries), exercise, len(tries), stuck))
    return sorted(found, reverse=True)[:SHOWN]


def surprises(everyone: list[Learner]) -> list[Surprise]:
    found = []
    for question, histories in _histories(everyone, PREDICTION).items():
        firsts = [first for first, *_ in histories if first.is_right is not None]
        if wrong := [first.guess for first in firsts if not first.is_right]:
            found.append(Surprise(len(wrong), len(firsts), question, statistics.mode(wrong)))
    return sorted(found, reverse=True)[:SHOWN]
