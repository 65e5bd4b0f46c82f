"""The other tools that users wait for, each at a small size and at ten times that."""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import support

import tttlib as ttt
from tttlib.checker.learner_record import CHECK, RECORD, Entry

Job = Callable[[], object]


def _scratch() -> Path:
    os.chdir(tempfile.mkdtemp(prefix="tttlib-benchmark-"))
    sys.stdout = io.StringIO()
    return Path.cwd()


def tournament(games: int) -> Job:
    """A tournament of Connect Four, by its games"""
    players = {"a": ttt.LADDER["blocker"], "b": ttt.LADDER["greedy"]}
    return partial(ttt.tournament, players, games=games, game=ttt.CONNECT_FOUR)


def blunders(count: int) -> Job:
    """find_blunders, by its positions"""
    boards = [board for (board,) in ttt.positions_of(ttt.Game(), finished=False)()]
    return partial(ttt.find_blunders, ttt.ai_smart_move, boards[-count:])


def flood(width: int) -> Job:
    """Checking a minimax that floods the output, by the length of a line"""
    loop = f"while True: print('x' * {width})"
    return partial(ttt.check, support.with_a_slip("minimax", "### BEGIN SOLUTION", loop)["minimax"])


def loading(copies: int) -> Job:
    """load_player, by the copies of lesson 14 in the notebook"""
    notebook = json.loads(support.SOLVED[13].read_bytes())
    notebook["cells"] *= copies
    (path := _scratch() / "friend.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    return partial(ttt.load_player, path)


def overview(entries: int) -> Job:
    """overview, by the entries of the record"""
    lines = [json.dumps(Entry(CHECK, "minimax", str(n), False)._asdict()) for n in range(entries)]
    (_scratch() / RECORD).write_text("\n".join(lines), encoding="utf-8")
    return ttt.overview


def handing_in(notebooks: int) -> Job:
    """hand_in, by its notebooks"""
    folder = _scratch()
    for number in range(notebooks):
        (folder / f"{number}.ipynb").write_bytes(support.SOLVED[5].read_bytes())
    return ttt.hand_in


def _command(*words: str) -> None:
    with contextlib.chdir(_scratch()):
        subprocess.run([sys.executable, "-m", "tttlib", *words], check=True, capture_output=True)


def start(lessons: int) -> Job:
    """tttlib start, by its lessons"""
    return partial(_command, "start", "--no-launch", "--lessons", f"1-{lessons}")


def new(lessons: int) -> Job:
    """tttlib new, by its lessons"""
    return partial(_command, "new", "mine", "--lessons", f"1-{lessons}")


JOBS = {
    tournament: (20, 200),
    blunders: (400, 4000),
    flood: (10, 100),
    loading: (1, 10),
    overview: (300, 3000),
    handing_in: (3, 30),
    start: (1, 10),
    new: (1, 10),
}
