"""`load_player`, as a learner uses it."""

import json
import os
import random
import sys

import pytest
from support import NOTEBOOKS

import tttlib as ttt

IMPORT = "import tttlib as ttt"


def answers(value):
    return f"def league_move(board=None):\n    return {value}"


def save(path, *cells):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]}))
    return path


def test_solved_lessons_give_their_players_and_show_nothing(capsys):
    player = ttt.load_player(NOTEBOOKS / "solutions/14_connect_four.ipynb")
    assert player(ttt.CONNECT_FOUR.start(), 0) == (5, 3)
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
def test_in_a_kernel_it_shows_nothing_and_leaves_the_learners_names(kernel, tmp_path):
    noisy = (
        "import matplotlib.pyplot as plt\nplt.plot([1])\ndisplay(1)\nprint(2)\n%reset -f\nexit()"
    )
    file = save(tmp_path / "a.ipynb", IMPORT, "ttt.play()", noisy, "MINE = 2", answers("MINE"))
    load = f"theirs = ttt.load_player({str(file)!r})"
    cells = kernel.run([f"{IMPORT}\nMINE = 1", load, load, "MINE, theirs(), ttt.play.__name__"])
    assert [cell.outputs for cell in cells[:3]] == [[], [], []]
    assert cells[3].outputs[0].data["text/plain"] == "(1, 2, 'play')"


def test_a_second_argument_names_another_function(tmp_path):
    (tmp_path / "bot.py").write_text("def best_move(board):\n    return 1, 1\n")
    assert ttt.load_player(tmp_path / "bot.py", "best_move")(None) == (1, 1)


def test_nothing_of_the_learners_changes(tmp_path, monkeypatch):
    for folder in (tmp_path, tmp_path / "friend"):
        folder.mkdir(exist_ok=True)
        (folder / "bot_tables.py").write_text(f"NAME = {folder.name!r}")
    monkeypatch.syspath_prepend(tmp_path)
    meddler = "import os, random, sys\nrandom.seed(1)\nos.chdir('..')\nsys.path.append('x')"
    cells = [IMPORT, "import bot_tables", meddler, "ttt.check = None", answers("bot_tables.NAME")]
    drawer = "import matplotlib.pyplot as plt\nplt.figure('theirs')"
    file = save(tmp_path / "friend/a.ipynb", *cells, drawer)

    def mine():
        modules = __import__("bot_tables")
        return modules, random.getstate(), os.getcwd(), list(sys.path), ttt.check, ttt.load_player

    before = mine()
    assert ttt.load_player(file)() == "friend"
    assert mine() == before
    assert "theirs" not in sys.modules["matplotlib.pyplot"].get_figlabels()


def test_it_sees_a_changed_file_and_the_earlier_player_stays(tmp_path):
    players = [
        ttt.load_player(save(tmp_path / "a.ipynb", f"DAY = {day}", answers("DAY")))
        for day in (1, 2)
    ]
    assert [player() for player in players] == [1, 2]


@pytest.mark.parametrize(
    "cells",
    [
        ["name = input()\nimport nothing_of_ours\nexit()\n" + answers(1)],
        ["import time\ntime.sleep(9999)\n%pip install x\n!ls\nawait x()\n" + answers(1)],
        ["%%time\nA = 0", "%%capture\nB = 0", "%time C = 1", answers("A + B + C")],
        ["def (", answers(0), answers(1), "def league_move(board):\n    pass"],
        [IMPORT, answers(1), "league_move = ttt.LADDER['planner']"],
        [
            IMPORT,
            "RAN = []",
            "ttt.tournament({'a': RAN.append, 'b': 'easy'})",
            answers("len(RAN) + 1"),
        ],
        [IMPORT, answers(1), "ttt.load_player('a.ipynb')()", "ttt.load_player('friend.ipynb')()"],
    ],
    ids=["asks", "sleeps", "magics", "unfinished", "ours later", "tournament", "loads itself"],
)
def test_it_gives_the_last_written_version(tmp_path, cells):
    save(tmp_path / "friend.ipynb", IMPORT, "ttt.load_player('a.ipynb')()", answers(2))
    assert ttt.load_player(save(tmp_path / "a.ipynb", *cells))() == 1


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["x = 1"], "no finished `league_move`"),
        ([answers("(")], "Python cannot read"),
        (["def league_move(board: Bord):\n    return 1"], "NameError"),
        (["def helper():\n    pass", answers("helper()")], "`helper` is not written yet"),
        ([IMPORT, "league_move = ttt.load_player('a.ipynb')"], "of its own"),
    ],
)
def test_an_unfinished_file_is_refused(tmp_path, cells, words):
    with pytest.raises(ValueError, match=words):
        ttt.load_player(save(tmp_path / "a.ipynb", *cells))


def test_a_missing_or_damaged_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="There is no file"):
        ttt.load_player(tmp_path / "a.ipynb")
    (tmp_path / "a.ipynb").write_text('{"cells": [')
    with pytest.raises(ValueError, match="a.ipynb could not be read: it is truncated"):
        ttt.load_player(tmp_path / "a.ipynb")


def test_a_player_written_for_the_league_plays_in_a_tournament(tmp_path):
    source = "def league_move(board, seconds):\n    return ttt.ai_move(board)"
    player = ttt.load_player(save(tmp_path / "a.ipynb", IMPORT, source))
    assert ttt.tournament({"theirs": player, "easy": "easy"}, games=2).notes == []
