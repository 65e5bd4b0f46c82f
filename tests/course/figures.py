"""Reads figures from the lessons, and holds what several pages need to work them out."""

import re
import statistics
from fractions import Fraction
from functools import cache

from support import NOTEBOOKS, cells, oracle

import tttlib as ttt

PAGES = {
    path.stem.split("_")[0]: path
    for path in [
        NOTEBOOKS / "00_welcome.ipynb",
        NOTEBOOKS / "play.ipynb",
        *sorted((NOTEBOOKS / "solutions").glob("*.ipynb")),
    ]
}
SMALL_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
WORDS = {word: value for value, word in enumerate(SMALL_WORDS)}
WORDS |= {"twice": 2, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
NUMBER = rf"(?<!\w)(?:[-+]?\d+(?:[,./]\d+)*|(?:{'|'.join(WORDS)})\b)"
LARGE = 100
CORNER, CENTRE, EDGE = (0, 0), (1, 1), (0, 1)


def source(page, kind):
    """All of a page's cells of one kind, with single spaces between the words."""
    return " ".join(" ".join(c.source for c in cells(PAGES[page]) if c.cell_type == kind).split())


def value_of(number):
    number = number.lower()
    return WORDS[number] if number in WORDS else Fraction(number.replace(",", ""))


def find(phrase, text):
    pattern = f"({NUMBER})".join(map(re.escape, phrase.split("{}")))
    return list(re.finditer(pattern, text, re.IGNORECASE))


def drawn(page, text):
    """The board that the text speaks of, which a cell of that page has to hold."""
    assert f'"{text}"' in source(page, "code")
    return ttt.parse_board(text)


def position(page, text):
    return "".join(mark for row in drawn(page, text) for mark in row)


def opening(move):
    return oracle.moves(oracle.START, "X")[move]


def children(position, mark):
    return list(oracle.moves(position, mark).values())


def scores(page, text, mark):
    return list(oracle.move_scores(position(page, text), mark).values())


@cache
def chance(position, mark, winner="X", expert=""):
    """The winner's exact chance. An expert takes its best safe move, and others play at random."""
    if oracle.result(position):
        return Fraction(1 if oracle.result(position) == winner else 0)
    options, rival = children(position, mark), oracle.RIVAL[mark]
    if mark == expert:
        options = [child for child in options if oracle.score(child, rival) <= 0] or options
        return max(chance(child, rival, winner, expert) for child in options)
    return statistics.mean(chance(child, rival, winner, expert) for child in options)


def corner_score_and_depth(page):
    score = oracle.move_scores(position(page, "X../.O./..X"))[0, 2]
    return score, 10 + score
