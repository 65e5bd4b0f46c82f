"""How good the players of lessons 14 and 15 are, and how long the networks train."""

import contextlib
import re
import tempfile
import time
from functools import partial

import numpy as np
import support
from exercises.evaluations import CARELESS, SENSIBLE, my_rating

import tttlib as ttt


def score(rating: object) -> str:
    return re.findall(r"Its score is ([\d.]+\d)", repr(ttt.check(rating, "my_rating")))[0]


def points(table: object, name: str) -> str:
    wins, draws, losses = table.totals[name]
    return f"{(wins + draws / 2) / (wins + draws + losses):.1%}"


def evaluations() -> None:
    for idea, worth in (SENSIBLE | CARELESS).items():
        print(f"{idea}: {score(my_rating(worth))}")
    lesson = support.solved(14)
    print(f"The solved lesson: {score(lesson['my_rating'])}")
    players = {"ours": partial(lesson["league_move"], seconds=0.2), "it": ttt.LADDER["planner"]}
    table = ttt.tournament(players, games=100, game=ttt.CONNECT_FOUR)
    print(f"With 0.2 s a move, it takes {points(table, 'ours')} of 100 games from planner")


def networks() -> None:
    lesson = support.solved(15)
    for seed in range(1, 11):
        start = time.perf_counter()
        *_, (games, _) = lesson["learn_three"](seed)
        print(f"3x3, seed {seed}: {games:,} games, {time.perf_counter() - start:.1f} s")
    for seed in range(1, 6):
        start = time.perf_counter()
        list(lesson["learn_four"](seed))
        seconds, lesson["saved"] = time.perf_counter() - start, dict(np.load("network.npz"))
        judges = lesson["judged_by"](lesson["saved"], lesson["four_inputs"]), lesson["table_value"]
        table = lesson["match"](*map(lesson["deeper"], judges), 200)
        strength = f"{points(table, 'network')}, score {score(lesson['network_rating'])}"
        print(f"Connect Four, seed {seed}: {seconds:.0f} s, {strength}")


def measure() -> None:
    evaluations()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        networks()
