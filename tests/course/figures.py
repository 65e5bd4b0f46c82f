"""Reads figures from the lessons, and works out what they should be."""

import math
import re
import statistics
from fractions import Fraction
from functools import cache

from support import NOTEBOOKS, cells, solved

import tttlib as ttt
from tttlib.exercises import oracle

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
HORIZON = "..O.X/.X.X./.O.../...O./XOX.."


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


def x_wins_to_o_wins():
    return round(chance(oracle.START, "X") / chance(oracle.START, "X", winner="O"))


def blocker_loses_a_few_in():
    players = {"blocker": solved(5)["ai_smart_move"], "random": "easy"}
    _, _, losses = ttt.tournament(players, games=1000).totals["blocker"]
    return next(games for games in (10, 100, 1000) if 2 <= losses * games / 1000 < 10)


def corner_score_and_depth(page):
    score = oracle.move_scores(position(page, "X../.O./..X"))[0, 2]
    return score, 10 + score


def games_under_the_small_tree():
    counts = [oracle.games(child, "O") for child in children(position("06", "XOX/OO./.X."), "X")]
    return counts[0], *counts, sum(counts)


def quick_and_slow_win():
    return sorted(scores("06", "XO./XOX/...", "O"), reverse=True)[:2]


def safe_replies(move):
    return [reply for reply, score in oracle.move_scores(opening(move)).items() if score >= 0]


def safe_corners_and_losing_edges():
    corners, edges = {(0, 0), (0, 2), (2, 0), (2, 2)}, {(0, 1), (1, 0), (1, 2), (2, 1)}
    return len(corners & set(safe_replies(CENTRE))), len(edges - set(safe_replies(CENTRE)))


def trap_replies():
    return [after for move, after in oracle.moves(opening(CORNER), "O").items() if move != CENTRE]


def corner_trap():
    """How often the trap wins, out of how many, how often it draws, and how often it is blocked."""
    results = [oracle.move_scores(reply, "X").get((2, 2)) for reply in trap_replies()]
    wins = [score for score in results if score is not None and score < 0]
    return len(wins), len(results), results.count(0), results.count(None)


def odds_in_the_small_tree():
    root = position("08", "XOX/OO./.X.")
    counts, chances = [], []
    for child in children(root, "X"):
        games = oracle.games(child, "O")
        counts += [chance(child, "O") * games, games]
        chances.append(chance(child, "O"))
    return *counts, *chances, chance(root, "X")


def expert_misses():
    corner, centre = (1 - chance(opening(move), "O", expert="X") for move in (CORNER, CENTRE))
    return corner.numerator, corner.denominator, centre / corner


def lines_through(move):
    return len([line for line in oracle.LINES if oracle.SQUARES.index(move) in line])


def calls_in_lesson_9(search, order):
    lesson = solved(9)
    lesson["order"] = lesson[order]
    return ttt.count_calls(lesson[search], ttt.new_board(), 0, False)


def window_in_the_small_tree():
    first, second, _ = scores("09", "XOX/OO./.X.", "X")
    return first, first, second, second


def moves_out_of_reach(speed_up):
    """The first gain in depth that costs more than this, from the deepest search in the table."""
    return next(gain for gain in range(1, 13) if math.perm(25 - 12, gain) > speed_up)


def worth_of_one_line(mark):
    evaluate = solved(10)["evaluate"]
    return [evaluate([list((mark * count).ljust(4))], 4) for count in (1, 2, 3, 4)]


def evaluation_by_hand():
    board = position("10", "X../.O./...")
    held = [{board[square] for square in line} - {" "} for line in oracle.LINES]
    total = solved(10)["evaluate"](ttt.parse_board("X../.O./..."), 3)
    return held.count({"O"}), held.count({"X"}), total


@cache
def horizon_scores(depth):
    return solved(10)["move_scores"](drawn("10", HORIZON), depth, 4)


def horizon_favourite():
    return max(horizon_scores(2), key=horizon_scores(2).get)


def horizon_loss():
    assert horizon_scores(4)[horizon_favourite()] == min(horizon_scores(4).values())
    return statistics.mode(horizon_scores(4).values())


def horizon_refutation():
    board = drawn("10", HORIZON)
    ttt.make_move(board, *horizon_favourite(), "O")
    result, move = ttt.solve(board, 4)
    assert result == "win"
    return move


def horizon_rescues():
    rows = [row for (row, _), score in horizon_scores(4).items() if score > horizon_loss()]
    return len(rows), *set(rows)


@cache
def misere_worth(position, mark):
    """1, 0 or -1 for the side to move, where three in a row loses."""
    if oracle.result(position):
        return 0 if oracle.result(position) == "draw" else 1
    return max(-misere_worth(child, oracle.RIVAL[mark]) for child in children(position, mark))


def losing_misere_openings():
    assert misere_worth(opening(CENTRE), "O") == 0
    return [misere_worth(child, "O") for child in children(oracle.START, "X")].count(1)
