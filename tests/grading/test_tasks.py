"""A task says all that its answer depends on, and all that the call does."""

import random

import pytest
from support import run_source

from tttlib.checker.examination import examining
from tttlib.checker.exercise import Exercise
from tttlib.grading.tasks import tasks_about

WORDS = ["W", "LW", "WLW", "LLWW", "WWLW", "LWL", "WWW"]
COUNT = """def wins(results):
    total = 0
    for result in results:
        if result == "W":
            total = total + 1
    return total
"""


def tasks(source, right=lambda results: results.count("W"), cases=WORDS):
    with examining(run_source(source)["wins"], Exercise("wins", right, cases)) as (examiner, _):
        return tasks_about(examiner, random.Random(0))


def test_an_edit_sees_no_variable_that_the_sheet_leaves_out(monkeypatch):
    monkeypatch.setattr("tttlib.grading.tasks.ENOUGH", 100)
    bugs = tasks(f"total, result = 7, 'W'\n{COUNT}").bugs
    assert len(bugs) > 3
    for bug in bugs:
        assert bug.run.outcome.startswith(
            f"returns {run_source(bug.run.code)['wins'](**bug.run.case)!r}"
        )


def test_the_key_has_a_debugging_print():
    traces = tasks(COUNT.replace("    return", "    print('seen', total)\n    return")).traces
    assert "returns 3 and prints\nseen 3" in [run.outcome for run in traces]


def test_the_key_has_a_return_that_was_not_asked_for():
    source = "def wins(results):\n    results.append(1)\n    return len(results)"
    [run] = tasks(source, lambda results: results.append(1), [[5]]).traces
    assert run.outcome == "returns 2 and leaves results as [5, 1]"


@pytest.mark.parametrize(
    "source",
    [
        "def wins(results):\n    for r in set(results):\n        last = r\n" + COUNT[19:],
        "def wins(results):\n    for r in {*results}:\n        last = r\n" + COUNT[19:],
        "GOOD = {'W', 'V'}\n" + COUNT.replace('== "W"', "in GOOD"),
        "total = 3\n" + COUNT.replace("    total = 0", "    global total\n    total = 0"),
        "seen = []\n" + COUNT.replace("    return", "    seen.append(total)\n    return"),
    ],
    ids=["set", "set in braces", "outer set", "global", "outer list"],
)
def test_no_task_rests_on_a_sets_order_or_on_what_a_call_leaves_behind(source):
    assert run_source(source)["wins"]("WLW") == 2
    assert tasks(source) == ([], [])


def test_a_regular_expression_is_no_obstacle():
    assert tasks("import re\ndef wins(results):\n    return len(re.findall('W', results))").traces


def test_the_order_of_a_helpers_list_is_given():
    source = """import tttlib as ttt
def wins(results):
    squares = ttt.empty_cells(ttt.parse_board(results))
    first = squares[0][::-1]
    return first[1]"""
    [run] = tasks(source, lambda results: 0, ["XO./.XO/OXX"]).traces
    assert run.given["empty_cells"] == "[(0, 2), (1, 0)]"
    assert [moment.variable for moment in run.moments] == ["first"]


def test_no_task_rests_on_which_of_two_right_answers_a_helper_gives(our_course):
    source = """from tttlib import find_winning_move, parse_board
def wins(results):
    return find_winning_move(parse_board(results), "O")[0]"""
    assert tasks(source, lambda results: 0, ["OO./OXX/.X."]) == ([], [])


def test_what_is_printed_has_to_fit_beside_the_code():
    source = COUNT.replace("        if", "        print(1, 2, 3, sep='\\n')\n        if")
    assert {run.case["results"] for run in tasks(source).traces} == {"W", "LW"}


def test_a_board_that_is_put_back_is_not_worth_asking():
    source = "def wins(results):\n    results.append(1)\n    results.pop()\n    return 0"
    [run] = tasks(source, lambda results: 0, [[5]]).traces
    assert [moment.value for moment in run.moments] == ["[5, 1]"]
