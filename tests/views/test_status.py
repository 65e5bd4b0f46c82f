"""`status` says what the checks would say."""

import json
import random
import zipfile

import pytest
from support import EXERCISES, LESSONS, SAMPLES, SOLVED, exercises, run_source, sample, solved

import tttlib as ttt
from tttlib.checker.examination import examine


def status_after(source, names=None):
    names = run_source(f"import tttlib as ttt\n{source}\nshown = ttt.status()", names=names)
    return repr(names["shown"])


def test_the_catalogue_has_each_exercise_under_its_lesson():
    assert {path.stem: exercises(path) for path in SOLVED} == LESSONS


def test_it_follows_the_work():
    names = solved(3)
    assert status_after("", names).startswith("Lesson 3: 3 of 3 exercises pass.")
    text = status_after("def is_full(board):\n    return False", names)
    assert "1 of 3" in text and "`is_full` does not pass yet" in text
    assert "`is_full` is not written yet" in status_after("def is_full(board):\n    pass", names)
    text = status_after("from tttlib import is_full", names)
    assert "2 of 3" in text and "`is_full` takes its answer from `tttlib`" in text
    text = status_after("del is_full", names)
    assert "`is_full` is not known to Python" in text and "Run All Above" in text


def test_a_pasted_function_of_another_lesson_does_not_mislead():
    pasted = "def check_winner(board, player):\n    return ttt.check_winner(board, player)\n"
    pasted += "def minimax(board):\n    return 0"
    assert status_after(pasted, solved(5)).startswith("Lesson 5: 2 of 2")


def test_in_a_new_kernel_it_claims_nothing():
    text = status_after("from tttlib import check_winner")
    assert "knows none" in text and "Run All Above" in text and "File > Download" in text


@pytest.mark.parametrize(
    "notebook, said, advises",
    [
        ("/class/02_reading.ipynb", "Lesson 2 has no exercises.", False),
        ("/class/01_writing.ipynb", "functions yet.\nChoose Run", True),
        ("", "If this lesson has exercises: Choose Run", True),
    ],
)
def test_a_lesson_without_exercises_needs_no_running(
    notebook, said, advises, tmp_path, monkeypatch
):
    about = {"name": "Mine", "lessons": {"01_writing": ["mine"], "02_reading": []}}
    with zipfile.ZipFile(tmp_path / "course.checks", "w") as checks:
        checks.writestr("course.json", json.dumps(about))
    monkeypatch.chdir(tmp_path)
    text = status_after(f"__session__ = {notebook!r}")
    assert said in text and ("Run All" in text) == advises


@pytest.mark.parametrize(
    "path", random.Random(0).sample(sorted(SAMPLES.glob("*/*.py")), 12), ids=lambda path: path.stem
)
def test_the_quick_answer_is_the_checks_answer(path, no_line_search, request):
    if "endless" in path.stem:
        request.getfixturevalue("impatient")
    function, name = sample(path)
    assert (
        examine(function, EXERCISES[name], explains=False).passed
        == ttt.check(function, name).passed
    )


def test_right_answers_by_the_wrong_method_do_not_pass():
    loop = run_source("import math\ndef count_orders(squares):\n    return math.factorial(squares)")
    assert not examine(loop["count_orders"], EXERCISES["count_orders"], explains=False)


def test_practice_that_is_left_out_does_not_count():
    untouched = "def mended_a(board): pass\ndel mended_b, mended_c"
    assert status_after(untouched, solved(6)).startswith("Lesson 6: 4 of 4")
