"""The grade of one notebook, case by case. test_agreement.py holds it against a real kernel."""

import json

import pytest

from tttlib.grading import grade
from tttlib.grading.grade import grade_learners
from tttlib.grading.results import Learner
from tttlib.grading.submissions import File, scratch_path

IMPORT = "import tttlib as ttt"
RIGHT = "def is_full(board):\n    return not any(' ' in row for row in board)"
WRONG = "def is_full(board):\n    return ' ' not in board"
STUB = "def is_full(board):\n    pass"
NEEDS_BLANK = RIGHT.replace("' '", "BLANK")
CHECK = "ttt.check(is_full)"


def notebook(*cells):
    return json.dumps(
        {
            "cells": [
                cell if isinstance(cell, dict) else {"cell_type": "code", "source": cell}
                for cell in cells
            ]
        }
    )


def text_cell(source):
    return {"cell_type": "markdown", "source": source}


def graded(files, lesson="03_winner", seconds=60):
    handed_in = [
        File(tuple(name.split("/")), len(text), text.encode) for name, text in files.items()
    ]
    [grades] = grade_learners([Learner("Ana", handed_in)], [lesson], seconds, 2000)
    return grades


def is_full_in(*cells, **options):
    return graded({"03_winner.ipynb": notebook(IMPORT, *cells)}, **options).results["is_full"]


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT.replace("is_full", "mine"), "ttt.check(mine, 'is_full')"],
        ["table = ttt.tournament({'a': 'easy', 'b': 'easy'}, games=1)\ntable.totals\n" + RIGHT],
        ["name = input()\nimport a_package_of_their_own\n" + RIGHT],
        ["def f():\n    %time mark = ' '\n    return ' '\nBLANK = f()", NEEDS_BLANK],
        ["import piplite\nawait piplite.install('ipywidgets')\nBLANK = ' '", NEEDS_BLANK],
        ["from google.colab import drive\nhome = drive.mount('/x')\nprint(home)\n" + RIGHT],
        ["assert ttt.find_loss(ttt.best_move) is None\n" + RIGHT],
        ["import os", RIGHT + "\nos._exit(0)"],
        ["BLANK = 'X'", NEEDS_BLANK, CHECK, "BLANK = ' '"],
    ],
    ids=[
        "other name",
        "tournament",
        "not their fault",
        "inner magic",
        "piplite",
        "colab",
        "find_loss",
        "crash",
        "mended data",
    ],
)
def test_it_passes(cells):
    assert is_full_in(*cells).status == "passed"


def test_agreeing_with_another_function_is_not_passing_the_exercise():
    other = WRONG.replace("is_full", "other")
    result = is_full_in(WRONG, other, "assert ttt.check(is_full, against=other)", "ttt.status()")
    assert result.status == "failed"
    assert is_full_in(other, f"assert ttt.check(other, against=other)\n{RIGHT}").status == "passed"


def test_files_beside_the_notebook_and_none_of_another_notebook_are_used():
    spoiler = notebook("import builtins, data.marks\nbuiltins.any = all\ndata.marks.KEY = 0", STUB)
    reader = "from data.marks import KEY\nimport json\nBLANK = json.load(open('marks.json'))[KEY]"
    grades = graded(
        {
            "ttt/a.ipynb": spoiler,
            "ttt/03_winner.ipynb": notebook(reader, NEEDS_BLANK),
            "ttt/data/__init__.py": "",
            "ttt/data/marks.py": "KEY = 'blank'",
            "ttt/marks.json": '{"blank": " "}',
        }
    )
    assert grades.passed == ["is_full"]
    assert not any("could not be read" in note for note in grades.notes)


def test_what_stays_unrun(tmp_path):
    marker = (tmp_path / "ran").as_posix()
    touch = f"open({marker!r}, 'w')"
    cells = [f"!echo > {marker}", f"x = !echo > {marker}", f"%%bash\necho > {marker}"]
    cells += [f"%sx echo > {marker}", f"%%capture\n!echo > {marker}"]
    cells += [
        f"ttt.find_loss(lambda board: {touch})",
        f"ttt.tournament({{'a': lambda b: {touch}}})",
    ]
    others = "def check_winner(b, p):\n    return [p] * 3 in [*b, *map(list, zip(*b)), "
    others += "[b[i][i] for i in range(3)], [b[i][2 - i] for i in range(3)]]\n"
    others += "def game_result(b):\n    won = [p for p in 'XO' if check_winner(b, p)]\n"
    others += "    return won[0] if won else 'draw' if is_full(b) else None"
    checks = "for each in (check_winner, is_full, game_result):\n    assert ttt.check(each)"
    grades = graded({"03_winner.ipynb": notebook(IMPORT, *cells, RIGHT, others, checks, touch)})
    assert len(grades.passed) == 3
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "cell",
    ["while True:\n    try: pass\n    except: pass", "import time\ntime.sleep(999)"],
    ids=["spins", "sleeps"],
)
def test_a_cell_that_hangs_costs_only_itself(cell, monkeypatch):
    monkeypatch.setattr(grade, "STATEMENT_SECONDS", 1)
    grades = graded({"03_winner.ipynb": notebook(f"BLANK = ' '\n{cell}", NEEDS_BLANK)})
    assert grades.passed == ["is_full"]
    assert "\"BLANK = ' '\" was left: timed out" in grades.notes[0]


def test_unchanged_code_is_checked_once(tmp_path):
    def calls(name, *checks):
        log = tmp_path / name
        is_full_in(
            f"def is_full(b):\n    open({str(log)!r}, 'a').write('.')\n    return 1 / 0", *checks
        )
        return log.stat().st_size

    assert calls("thrice", CHECK, CHECK) == calls("once")


@pytest.mark.parametrize(
    "body",
    [
        "import tttlib\n    return tttlib.is_full(board)",
        "from tttlib.game.rules import is_full as f\n    return True if f(board) else False",
        "return getattr(__import__('tttlib'), 'is_' + 'full')(board)",
        "full = ttt.is_full(board)\n    assert full in (True, False)\n    return full",
    ],
)
def test_handing_the_work_to_tttlib_earns_nothing(body):
    assert is_full_in(f"def is_full(board):\n    {body}", CHECK).status == "not attempted"


@pytest.mark.parametrize(
    "comparison",
    ["assert mine == ttt.is_full(board)", "if mine != ttt.is_full(board): print('oh')"],
)
def test_comparing_with_tttlib_costs_nothing(comparison):
    source = RIGHT.replace("return", "mine =") + f"\n    {comparison}\n    return mine"
    assert is_full_in(source).status == "passed"


def test_a_player_of_ours_mends_no_bot(our_course):
    cells = [
        "def mended_a(board):\n    return ttt.best_move(board)",
        "hard = ttt.opponent('hard')",
        "def mended_b(board):\n    row, col = hard(board)\n    return row, col",
        "def mended_c(board):\n    return ttt.solve(board, player='O').move",
    ]
    results = graded({"06_minimax.ipynb": notebook(IMPORT, *cells)}, "06_minimax").results
    assert [results[f"mended_{bot}"].status for bot in "abc"] == ["not attempted"] * 3


@pytest.mark.parametrize(
    "current, kept, status",
    [(RIGHT, WRONG, "passed"), (STUB, RIGHT, "passed"), (WRONG, RIGHT, "failed")],
    ids=["solved after", "solved before", "spoilt after"],
)
def test_the_copies_that_reset_keeps(current, kept, status):
    files = {"03_winner_mine_1.ipynb": kept, "03_winner_mine_2.ipynb": WRONG}
    files["03_winner.ipynb"] = current
    grades = graded({name: notebook(cell) for name, cell in files.items()})
    assert (grades.results["is_full"].status, grades.notes) == (status, [])


@pytest.mark.parametrize(
    "cells, status, words",
    [
        ([text_cell(RIGHT)], "missing", "in a text cell"),
        (["from pandas_2 import BLANK", NEEDS_BLANK], "could not be checked", "needs a module"),
        ([RIGHT.replace("return", "import pandas_2; return")], "could not be checked", "a module"),
        (["1 / 0\n" + RIGHT], "error in its definition", "ZeroDivisionError"),
        (["BLANK = 1 / 0", NEEDS_BLANK], "failed", "makes `BLANK` did not finish"),
    ],
    ids=["markdown", "no package", "no package inside", "raises first", "needs a broken cell"],
)
def test_the_feedback_says_what_became_of_the_code(cells, status, words):
    result = is_full_in(*cells)
    assert result.status == status
    assert words in " ".join(result.sentences)
    assert "def is_full(board):" in result.source


def test_a_notebook_under_the_name_of_another_lesson_leaves_that_one_absent():
    assert (
        graded({"01_board.ipynb": notebook(RIGHT)}, "01_board").results["new_board"].status
        == "missing"
    )


def test_the_source_is_the_version_that_was_graded():
    assert is_full_in(WRONG, CHECK, f"x = 1\n{RIGHT}\ny = 2", CHECK, STUB).source == RIGHT


def test_a_failing_challenge_does_not_take_the_place_of_the_exercise():
    challenge = ["def quick(board):\n    return False", "ttt.check(quick, 'is_full')"]
    assert is_full_in(WRONG, CHECK, *challenge).source == WRONG
    assert is_full_in(STUB, CHECK, *challenge).source == challenge[0]


@pytest.mark.parametrize("part", ["..", "", "C:", "/etc", "a\\..\\..", ". "])
def test_no_name_leads_out_of_the_scratch_folder(part, tmp_path):
    path = (tmp_path / scratch_path((part, "a.py"))).resolve()
    assert path.parent.parent == tmp_path.resolve()


@pytest.mark.parametrize("name", ["aux.py", "CON", "com1.tar.gz", "nul .txt"])
def test_no_name_is_a_device_of_windows(name):
    assert scratch_path((name, "auxiliary.py")) == f"_{name}/auxiliary.py"


@pytest.mark.parametrize(
    "name", ["03_winner", "03_winner.txt", "03_winner.json", "03_winner.ipynb-2.txt", "mine.json"]
)
def test_a_notebook_that_the_browser_renamed(name):
    assert graded({name: notebook(RIGHT)}).passed == ["is_full"]


def test_the_feedback_names_the_function_that_earned_the_mark():
    result = is_full_in(
        WRONG, CHECK, RIGHT.replace("is_full", "mine"), "ttt.check(mine, 'is_full')"
    )
    assert result.source.startswith("def mine") and "for `mine`" in result.sentences[0]


def test_a_cell_that_no_longer_runs_earns_nothing_for_its_earlier_code():
    assert is_full_in(RIGHT, RIGHT + " = 1", CHECK).status == "syntax error"


def test_a_slip_in_a_helper_of_a_helper_costs_one_mark():
    marks = "def marks(board)\n    return board"
    is_full = "def is_full(board):\n    return not any(' ' in row for row in marks(board))"
    game_result = (
        "def game_result(board):\n"
        "    winners = [mark for mark in 'XO' if ttt.check_winner(board, mark)]\n"
        "    return winners[0] if winners else 'draw' if is_full(board) else None"
    )
    results = graded({"03_winner.ipynb": notebook(IMPORT, marks, is_full, game_result)}).results
    assert not results["is_full"].earns_points and results["game_result"].earns_points
    broken = is_full.replace(":", "", 1)
    results = graded({"03_winner.ipynb": notebook(IMPORT, broken, game_result)}).results
    assert results["game_result"].earns_points
    assert "Write the body" not in repr(results["game_result"].verdict)
